"""The built-in strategies, by name."""

from collections.abc import Callable
from functools import partial

from scoredle.bots.greedy import MEASURES, Suggestion, best_guess, rank_guesses
from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.phrases import listing, quoted

Strategy = Callable[[Position], str]


def named_strategy(name: str, threads: int | None = None) -> Strategy:
    _check_name(name)
    return partial(best_guess, measure=MEASURES[name], threads=threads)


def suggest(position: Position, name: str, top: int, threads: int | None) -> list[Suggestion]:
    _check_name(name)
    return rank_guesses(position, MEASURES[name], top, threads)


def _check_name(name: str) -> None:
    if name not in MEASURES:
        raise ScoredleError(f"Unknown strategy {quoted(name)}: choose {listing(MEASURES, 'or')}")
