"""A position to practise, the grade of a try at it, and when it comes back."""

import hashlib
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from enum import StrEnum

from scoredle.errors import ScoredleError
from scoredle.game.position import Position, unfinished
from scoredle.hints.checks import as_a_guess
from scoredle.importers.shares import MAX_ROWS
from scoredle.parallel import Budget
from scoredle.phrases import listing, quoted
from scoredle.reviews.grades import FINE, GradedReview, verdict
from scoredle.reviews.reasons import explain
from scoredle.reviews.situations import are_mostly_doubles, family_of, has_double, untried
from scoredle.rules.letters import letters_of
from scoredle.rules.modes import Mode
from scoredle.solver.bounds import Value
from scoredle.solver.evaluator import Evaluator
from scoredle.solver.limits import Limits, budget_for
from scoredle.solver.table_cache import TableCache
from scoredle.words.dictionary import Dictionary, with_common
from scoredle.words.familiar import by_usage, familiar_words, knows_familiarity
from scoredle.words.priors import COMMON, FLAT

NEAR_ENOUGH = 0.05  # guesses more than the best familiar word
_TEMPTING = 3  # the commonest likely words

_RETENTION = 0.85  # the share of drills that should be solved when they come back
_LONGEST_ID = 64


class Theme(StrEnum):
    FAMILY = "family"
    PROBE = "probe"
    DOUBLE = "double"
    ENDGAME = "endgame"
    OPENER = "opener"


TITLES = {
    Theme.FAMILY: "A family of words",
    Theme.PROBE: "Probe or go for it",
    Theme.DOUBLE: "Double letters",
    Theme.ENDGAME: "The last two rows",
    Theme.OPENER: "The second guess",
}


def read_theme(name: str) -> Theme:
    try:
        return Theme(name.lower())
    except ValueError:
        choices = listing(Theme, "or")
        raise ScoredleError(f"Unknown theme {quoted(name)}: choose {choices}") from None


def theme_of(position: Position, guess: str) -> Theme:
    """What there is to learn for one who would play this guess."""
    if family_of(position, guess):
        return Theme.FAMILY
    if position.guesses_left <= 2:
        return Theme.ENDGAME
    if len(position.clues) <= 1:
        return Theme.OPENER
    is_early = any(letters_of(guess).count(letter) > 1 for letter in untried(position, guess))
    is_late = not has_double(guess) and are_mostly_doubles(position)
    return Theme.DOUBLE if is_early or is_late else Theme.PROBE


def theme_of_lesson(review: GradedReview) -> Theme | None:
    """If the game has a lesson, and there are drills on its list."""
    if not review.lesson or not knows_familiarity(review.position.dictionary):
        return None
    row = review.lesson.row - 1
    return theme_of(review.position.history[row], review.position.clues[row].guess)


@dataclass(frozen=True)
class Drill:
    """It keeps its `id` when a new position of its kind takes the place of a solved one.

    `own`: it is from the player's games. Its list is a built-in one, flat or with `common`.
    """

    id: str
    clues: tuple[str, ...]
    mode: Mode
    theme: Theme
    own: bool
    due: date
    words: str
    length: int
    max_guesses: int
    prior: str = FLAT.name  # stored drills may lack it

    @staticmethod
    def at(position: Position, theme: Theme, own: bool, due: date) -> "Drill":
        words, clues = position.dictionary, tuple(map(str, position.clues))
        rules = words.name, words.length, position.max_guesses, words.prior.name
        return Drill(drill_id(position), clues, position.mode, theme, own, due, *rules)

    @property
    def position(self) -> Position:
        if not 0 < len(self.clues) < self.max_guesses or len(self.clues) > MAX_ROWS:
            raise ScoredleError("That is not one of Scoredle's drills")
        words = Dictionary.builtin(self.words, self.length)
        words = with_common(words) if self.prior == COMMON else words
        return unfinished(Position(words, self.clues, mode=self.mode, max_guesses=self.max_guesses))


@dataclass(frozen=True)
class Attempt:
    """`verdict` and `loss` are against the best familiar guess, which a miss does not single out.

    Without a `guess` the player gave up, and sees the `solution`.
    """

    guess: str | None
    solved: bool
    verdict: str | None
    loss: float | None
    text: str
    solution: str | None = None


def drill_id(position: Position) -> str:
    facts = position.dictionary.name, position.mode, position.max_guesses, *position.clues
    return hashlib.sha256(" ".join(map(str, facts)).encode()).hexdigest()[:16]


def proving(position: Position, limits: Limits, tables: TableCache | None = None) -> Evaluator:
    """All its searches share one budget, so that any one of them can have enough for a proof."""
    budget = Budget(budget_for(position), limits.budget)
    return Evaluator(replace(limits, work=None, budget=budget), tables)


def solution(evaluator: Evaluator, position: Position) -> Value | None:
    return next(iter(evaluator.best_among(position, familiar_words(position.dictionary))), None)


def attempt(position: Position, guess: str, limits: Limits) -> Attempt:
    """A guess that the mode forbids is refused, as in a game."""
    word, evaluator = position.check_guess(guess), proving(position, limits)
    best, played = _solution(evaluator, position), evaluator.played(position, word)
    loss, risk = played.cost.mean - best.cost.mean, best.cost.win_chance - played.cost.win_chance
    solved, name = round(loss, 9) <= NEAR_ENOUGH and risk <= 0, word.upper()
    graded, about = verdict(loss, risk), "" if played.bounds.exact else "about "
    if solved and played.cost <= best.cost:
        text = f"Solved. No familiar word is better than {name}."
    elif solved:
        text = f"Solved. {name} is {as_a_guess(graded)}, and {best.guess.upper()} a little better."
    else:
        cost = f"costs {about}{loss:.2f} guesses" if loss > NEAR_ENOUGH else "risks the game"
        text = f"Not yet. {name} is {as_a_guess(graded)}, {'but' if graded in FINE else 'and'} "
        text += f"{cost}. {explain(position, played, best).fault}"
    return Attempt(word, solved, graded, loss, text)


def give_up(position: Position, missed: str | None, limits: Limits) -> Attempt:
    """Show the solution, and what it does better than the guess that `missed` or a tempting one."""
    best = _solution(evaluator := proving(position, limits), position)
    how = "which could be the answer" if best.guess in position.candidates else "a probe"
    text = f"The best familiar guess is {best.guess.upper()}, {how}."
    common = by_usage(position.dictionary, position.candidates)[:_TEMPTING]
    for word in [position.check_guess(missed)] if missed else common:
        if (played := evaluator.played(position, word)).cost > best.cost:
            text += f" {explain(position, played, best).text}"
            break
    return Attempt(None, False, None, None, text, best.guess)


def _solution(evaluator: Evaluator, position: Position) -> Value:
    return solution(evaluator, position) or evaluator.best(position)[0]


@dataclass(frozen=True)
class KeptDrill:
    """A drill after its latest first try. `stability` and `difficulty` are FSRS's."""

    drill: Drill
    tried: date
    solved: bool
    stability: float
    difficulty: float

    def check(self) -> None:
        is_sane = 0 < self.stability < 1e6 and 1 <= self.difficulty <= 10
        if not (is_sane and self.drill.position and len(self.drill.id) <= _LONGEST_ID):
            raise ScoredleError("That is not one of Scoredle's drills")


def after_try(drill: Drill, kept: KeptDrill | None, solved: bool, today: date) -> KeptDrill:
    from fsrs import Card, Rating, Scheduler, State  # only a first try needs it

    def moment(day: date) -> datetime:
        return datetime.combine(day, time(), UTC)

    # Without steps of minutes, even a missed drill waits for the next day.
    scheduler = Scheduler(
        desired_retention=_RETENTION, learning_steps=(), relearning_steps=(), enable_fuzzing=False
    )
    card = Card(card_id=0)
    if kept:
        card = Card(
            0, State.Review, None, kept.stability, kept.difficulty, None, moment(kept.tried)
        )
    card, _ = scheduler.review_card(card, Rating.Good if solved else Rating.Again, moment(today))
    assert card.stability
    assert card.difficulty
    again = replace(drill, due=card.due.date())
    return KeptDrill(again, today, solved, card.stability, card.difficulty)
