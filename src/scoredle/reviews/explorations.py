"""A closer look at one row of a review, and at what else could have been played there."""

from dataclasses import dataclass

from scoredle.bots.suggestions import ValuedSuggestion, describe_value
from scoredle.errors import ScoredleError
from scoredle.game.position import groups_after
from scoredle.game.state import admitting
from scoredle.notices import pass_on
from scoredle.reviews.counts import Review, notices_on_unlisted
from scoredle.reviews.grades import verdict_on
from scoredle.rules.patterns import score
from scoredle.solver.bounds import Value
from scoredle.solver.evaluator import Evaluator, weigh_against
from scoredle.solver.limits import Limits

_TOP = 5
_WORDS_SHOWN = 12


@dataclass(frozen=True)
class PatternGroup:
    """`actual` marks the group that held the answer, once the game is over."""

    pattern: str
    size: int
    words: tuple[str, ...]
    actual: bool


@dataclass(frozen=True)
class ExploredGuess:
    """A guess, its grade, and the groups that it makes, the largest first."""

    guess: str
    expected: float
    win_chance: float
    proven: bool
    loss: float
    verdict: str
    groups: tuple[PatternGroup, ...]


@dataclass(frozen=True)
class Exploration:
    chosen: ExploredGuess
    best: ExploredGuess
    suggestions: tuple[ValuedSuggestion, ...]
    left: dict[str, float]  # the likely words after the row as it was played


def explore(review: Review, row: int, guess: str | None, limits: Limits) -> Exploration:
    """Compare `guess`, by default the one played, with the best at a row, counted from 0."""
    history = review.position.history
    if not 0 <= row < len(history) - 1:
        raise ScoredleError(f"This game has no row {row + 1} with a word in it")
    position, (played, shown) = admitting(history[row], guess or ""), review.position.clues[row]
    word = played if guess is None else position.check_guess(guess)
    pass_on(notices_on_unlisted(position.dictionary, [word] if word != played else []))
    evaluator = Evaluator(limits)
    ranked = evaluator.best(position, _TOP)
    value, best = weigh_against(position, evaluator.played(position, word), ranked[0])

    def choice(one: Value) -> ExploredGuess:
        actual = shown if one.guess == played else None
        if review.over and review.answer:
            actual = score(one.guess, review.answer)
        groups = sorted(groups_after(position, one.guess).items(), key=lambda g: -len(g[1]))
        return ExploredGuess(
            guess=one.guess,
            expected=one.cost.mean,
            win_chance=one.cost.win_chance,
            proven=one.bounds.exact and best.as_best.exact,
            loss=one.cost.mean - best.cost.mean,
            verdict=verdict_on(position, one, best),
            groups=tuple(
                PatternGroup(pattern, len(words), tuple(words[:_WORDS_SHOWN]), pattern == actual)
                for pattern, words in groups
            ),
        )

    listed = {one.guess: one for one in [*ranked, evaluator.familiar(position, ranked)]}
    suggestions = tuple(describe_value(position, one) for one in listed.values())
    return Exploration(choice(value), choice(best), suggestions, history[row + 1].probabilities)
