"""A closer look at one row of a review, and at what else could have been played there."""

from dataclasses import dataclass

from scoredle.analysis.reviews import Review
from scoredle.analysis.verdicts import ILLEGAL, verdict
from scoredle.bots.analyst import Analyst, Effort, Value
from scoredle.bots.optimal import ValuedSuggestion, describe_values
from scoredle.errors import ScoredleError
from scoredle.rules.patterns import partition, score

_TOP = 5
_WORDS_SHOWN = 12


@dataclass(frozen=True)
class Group:
    """`actual` marks the group that held the answer, once the game is over."""

    pattern: str
    size: int
    words: tuple[str, ...]
    actual: bool


@dataclass(frozen=True)
class Choice:
    """A guess, its grade, and the groups that it makes, the largest first."""

    guess: str
    expected: float
    win_chance: float
    proven: bool
    loss: float
    verdict: str
    groups: tuple[Group, ...]


@dataclass(frozen=True)
class Exploration:
    chosen: Choice
    best: Choice
    suggestions: tuple[ValuedSuggestion, ...]
    left: dict[str, float]  # the likely words after the row as it was played


def explore(review: Review, row: int, guess: str | None, effort: Effort) -> Exploration:
    """Compare `guess`, by default the one played, with the best at a row, counted from 0."""
    history = review._end.history
    if not 0 <= row < len(history) - 1:
        raise ScoredleError(f"This game has no row {row + 1} with a word in it")
    position, played = history[row], review._end.clues[row].guess
    word = played if guess is None else position.check_guess(guess)
    analyst = Analyst(position, effort, extra=word)
    value, is_legal = analyst.value_of(word), word in position.legal
    ranking = analyst.ranking(_TOP)
    best = value if is_legal and value.cost < ranking[0].cost else ranking[0]

    def choice(one: Value, legal: bool = True) -> Choice:
        loss = one.expected - best.expected
        known = review.over or one.guess == played
        actual = score(one.guess, review.answer) if known else None
        groups = sorted(
            partition(one.guess, position.probabilities).items(), key=lambda g: -len(g[1])
        )
        return Choice(
            guess=one.guess,
            expected=one.expected,
            win_chance=one.win_chance,
            proven=one.proven and best.proven,
            loss=loss,
            verdict=verdict(loss, best.win_chance - one.win_chance) if legal else ILLEGAL,
            groups=tuple(
                Group(pattern, len(words), tuple(words[:_WORDS_SHOWN]), pattern == actual)
                for pattern, words in groups
            ),
        )

    suggestions = tuple(describe_values(position, ranking))
    return Exploration(
        choice(value, is_legal), choice(best), suggestions, history[row + 1].probabilities
    )
