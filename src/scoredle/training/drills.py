"""A position to practise, the grade of a try at it, and when it comes back."""

import hashlib
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from enum import StrEnum

from scoredle.errors import ScoredleError
from scoredle.game.position import Position, groups_after, unfinished
from scoredle.hints.checks import as_a_guess
from scoredle.hints.nudges import steps_towards
from scoredle.importers.shares import MAX_ROWS
from scoredle.parallel import Budget
from scoredle.phrases import listing, percent, quoted
from scoredle.reviews.grades import FINE, GradedReview, verdict
from scoredle.reviews.habits import SHOWN_RISK
from scoredle.reviews.reasons import explain, merits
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

    `own`: it is from the player's games. `extra`: it was asked for beside the day's drills.
    Its list is a built-in one, flat or with `common`.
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
    prior: str = FLAT.name  # stored drills may lack these two
    extra: bool = False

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

    Without a `guess` the player gave up, and sees the `solution`. `groups` are the likely words by
    the colours that the word gives them, the largest first: after a miss, only those it confuses.
    """

    guess: str | None
    solved: bool
    verdict: str | None
    loss: float | None
    text: str
    groups: dict[str, list[str]]
    solution: str | None = None


def drill_id(position: Position) -> str:
    facts = position.dictionary.name, position.mode, position.max_guesses, *position.clues
    return hashlib.sha256(" ".join(map(str, facts)).encode()).hexdigest()[:16]


def proving(position: Position, limits: Limits, tables: TableCache | None = None) -> Evaluator:
    """All its searches share one budget, so that any one of them can have enough for a proof."""
    budget = Budget(budget_for(position), limits.budget)
    return Evaluator(replace(limits, work=None, budget=budget), tables)


def shortfall(played: Value, best: Value) -> tuple[float, float]:
    """The guesses that it costs, and the chance of winning that it gives up."""
    return played.cost.mean - best.cost.mean, best.cost.win_chance - played.cost.win_chance


def solves(played: Value, best: Value) -> bool:
    loss, risk = shortfall(played, best)
    return round(loss, 9) <= NEAR_ENOUGH and risk <= 0


def attempt(drill: Drill, guess: str, limits: Limits) -> Attempt:
    """A guess that the mode forbids is refused, as in a game."""
    word, evaluator = (position := drill.position).check_guess(guess), proving(position, limits)
    best, played = _solution(evaluator, position), evaluator.played(position, word)
    (loss, risk), solved, name = shortfall(played, best), solves(played, best), word.upper()
    graded, about = verdict(loss, risk), "" if played.bounds.exact else "about "
    if solved:
        text = f"{name} is {as_a_guess(graded)}, and {best.guess.upper()} a little better."
        text = f"No familiar word is better than {name}." if played.cost <= best.cost else text
        text = f"Solved. {text} {_lesson(drill, word)}"
    else:
        cost = f"costs {about}{loss:.2f} guesses"
        if risk > 0 and (risk > SHOWN_RISK or loss <= NEAR_ENOUGH):
            chances = percent(best.cost.win_chance), percent(played.cost.win_chance)
            cost = "cuts your chance to win from {} to {}".format(*chances)
        text = f"Not yet. {name} is {as_a_guess(graded)}, {'but' if graded in FINE else 'and'} "
        text += f"{cost}. {(reason := explain(position, played, best)).fault}"
        largest = max(map(len, groups_after(position, word).values()))
        if largest > len(reason.evidence) > 0:
            text += f" At worst it leaves {largest:,}."
    return Attempt(word, solved, graded, loss, text, _groups(position, word, 1 if solved else 2))


def nudges(drill: Drill, limits: Limits) -> list[str]:
    """They lead to the solution, and stop short of naming it."""
    position, tables = drill.position, TableCache()
    best = _solution(proving(position, limits, tables), position)
    steps = [step.text for step in steps_towards(position, best.guess, best, limits, tables)]
    start = "".join(letters_of(best.guess)[:-2]).upper()
    return [*steps, f"One word that solves it begins with {start}."]


def give_up(drill: Drill, limits: Limits) -> Attempt:
    word = _solution(proving(position := drill.position, limits), position).guess
    text = f"The best familiar guess is {word.upper()}. {_lesson(drill, word)}"
    return Attempt(None, False, None, None, text, _groups(position, word, 1), word)


def _lesson(drill: Drill, word: str) -> str:
    """Why a word solves a drill."""
    position, letters = drill.position, letters_of(word)
    text, words = merits(position, word), position.candidates
    if drill.theme is not Theme.DOUBLE:
        return text
    if not has_double(word):
        return f"{text} It wastes no tile on a double letter."
    twice = listing(dict.fromkeys(one.upper() for one in letters if letters.count(one) > 1))
    having = sum(map(has_double, words))
    some = "every likely word" if having == len(words) else f"{having:,} of the likely words"
    return f"{text} It doubles {twice}, and there is a double letter in {some}."


def _groups(position: Position, word: str, least: int) -> dict[str, list[str]]:
    groups = sorted(groups_after(position, word).items(), key=lambda group: -len(group[1]))
    words = position.dictionary
    return {pattern: by_usage(words, group) for pattern, group in groups if len(group) >= least}


def _solution(evaluator: Evaluator, position: Position) -> Value:
    familiar = evaluator.best_among(position, familiar_words(position.dictionary))
    return (familiar or evaluator.best(position))[0]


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
