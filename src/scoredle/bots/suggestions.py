"""A guess as a hint shows it."""

import math

from scoredle.game.position import Position, groups_after
from scoredle.results import result
from scoredle.solver.bounds import Value
from scoredle.words.familiar import is_familiar


@result
class Suggestion:
    """A guess, and how it splits the answers that are left.

    `is_familiar` is None on a user's own list.
    """

    guess: str
    bits: float
    groups: int
    largest: int
    is_likely: bool
    is_familiar: bool | None


@result
class ValuedSuggestion(Suggestion):
    """`expected` counts this guess and those after it. Unless `proven`, better play may exist."""

    expected: float
    win_chance: float
    proven: bool


@result
class BoardsSuggestion(Suggestion):
    """`bits` and `groups` add up over the open boards; `largest` is the largest on any.

    `finish_chance` is that of solving a board, and `expected` estimates the guesses still to make.
    """

    finish_chance: float
    expected: float
    win_chance: None = None
    proven: bool = False


def describe(position: Position, guess: str) -> Suggestion:
    candidates = position.candidates
    groups = groups_after(position, guess).values()
    weights = [sum(position.dictionary.weights(group)) for group in groups]
    total = sum(weights)
    bits = math.fsum(weight / total * math.log2(total / weight) for weight in weights)
    figures = bits, len(groups), max(map(len, groups)), guess in candidates
    return Suggestion(guess, *figures, is_familiar=is_familiar(position.dictionary, guess))


def describe_value(position: Position, value: Value) -> ValuedSuggestion:
    return ValuedSuggestion(
        **vars(describe(position, value.guess)),
        expected=value.cost.mean,
        win_chance=value.cost.win_chance,
        proven=value.as_best.exact,
    )
