"""The built-in strategies, by name."""

from functools import partial

from scoredle.bots.analyst import Analyst, Effort
from scoredle.bots.boards import BoardsBot
from scoredle.bots.games import Strategy
from scoredle.bots.greedy import MEASURES, Suggestion, best_guess, rank_guesses
from scoredle.bots.optimal import OptimalStrategy, describe_values
from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.game.state import State
from scoredle.phrases import listing, quoted

OPTIMAL = "optimal"


def named_strategy(name: str, start: State, opener: str | None, effort: Effort) -> Strategy:
    """A strategy for games from `start` that begin with `opener`, if that is given."""
    _check_name(name)
    if not isinstance(start, Position):
        return BoardsBot(start, MEASURES.get(name), effort.threads)
    if name == OPTIMAL:
        return OptimalStrategy(start, opener, effort)
    return partial(best_guess, measure=MEASURES[name], threads=effort.threads)


def suggest(name: str, position: State, top: int, effort: Effort) -> list[Suggestion]:
    _check_name(name)
    if not isinstance(position, Position):
        return BoardsBot(position, MEASURES.get(name), effort.threads).suggest(position, top)
    if name == OPTIMAL:
        return [*describe_values(position, Analyst(position, effort).ranking(top))]
    return rank_guesses(position, MEASURES[name], top, effort.threads)


def _check_name(name: str) -> None:
    names = (OPTIMAL, *MEASURES)
    if name not in names:
        raise ScoredleError(f"Unknown strategy {quoted(name)}: choose {listing(names, 'or')}")
