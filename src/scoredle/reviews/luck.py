"""Luck: how the colours that a guess showed compare with those that it could have shown."""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

from scoredle.game.position import Position, groups_after
from scoredle.rules.patterns import is_win

HIGHEST = 99  # of the scores for skill and luck

_TIE_DIGITS = 9


class Prospect(NamedTuple):
    """One pattern that a guess could show. `to_go` counts the guesses after it."""

    chance: float
    to_go: float


def prospects(
    position: Position, guess: str, outlooks: Mapping[str, float] | None = None
) -> dict[str, Prospect]:
    """Without `outlooks`, the guesses to go after each pattern are judged by its bits."""
    chances, found = position.probabilities, {}
    for pattern, words in groups_after(position, guess).items():
        chance = math.fsum(chances[word] for word in words)
        bits = math.fsum(chances[w] / chance * math.log2(chance / chances[w]) for w in words)
        # Near the exact values for groups of one word to those of thousands.
        to_go = 0 if is_win(pattern) else 1 + 0.5 * round(abs(bits), _TIE_DIGITS) ** 0.65
        if outlooks is not None:  # after the last row, a lost game counts one guess
            to_go = 0 if is_win(pattern) else outlooks.get(pattern, 1)
        found[pattern] = Prospect(chance, to_go)
    return found


def luck_score(possible: dict[str, Prospect], pattern: str) -> int:
    """The chance of a worse pattern, and half that of an equal one."""
    actual = possible[pattern].to_go
    worse = math.fsum(chance for chance, to_go in possible.values() if to_go > actual)
    equal = math.fsum(chance for chance, to_go in possible.values() if to_go == actual)
    return _score(worse + equal / 2)


def game_luck_score(luck: float, rows: Sequence[dict[str, Prospect]]) -> int:
    """The percentile of a game's luck, on a normal curve as wide as its rows' outcomes."""
    variance = 0.0
    for possible in rows:
        mean = math.fsum(chance * to_go for chance, to_go in possible.values())
        variance += math.fsum(chance * (to_go - mean) ** 2 for chance, to_go in possible.values())
    return _score(NormalDist(0, variance**0.5).cdf(luck) if variance > 1e-9 else 0.5)


def _score(share: float) -> int:
    return min(math.floor(round(100 * share, _TIE_DIGITS)), HIGHEST)
