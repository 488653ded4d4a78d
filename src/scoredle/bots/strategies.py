"""The built-in strategies, by name."""

from scoredle.bots.boards import BoardsBot
from scoredle.bots.evaluation import Evaluator
from scoredle.bots.greedy import MEASURES, greedy_strategy, rank_guesses
from scoredle.bots.optimal import OptimalStrategy
from scoredle.bots.playing import Strategy
from scoredle.bots.suggestions import Suggestion, describe, describe_value
from scoredle.errors import ScoredleError
from scoredle.game.boards import AnyPosition, Boards
from scoredle.phrases import listing, quoted
from scoredle.solver.limits import Limits

OPTIMAL = "optimal"


def named_strategy(name: str, start: AnyPosition, opener: str | None, limits: Limits) -> Strategy:
    """A strategy for games from `start` that begin with `opener`, if that is given."""
    _check_name(name)
    if isinstance(start, Boards):
        return BoardsBot(start, MEASURES.get(name), limits.threads)
    if name == OPTIMAL:
        return OptimalStrategy(start, opener, limits)
    return greedy_strategy(MEASURES[name], limits.threads)


def suggest(name: str, position: AnyPosition, top: int, limits: Limits) -> list[Suggestion]:
    _check_name(name)
    if isinstance(position, Boards):
        return BoardsBot(position, MEASURES.get(name), limits.threads).suggest(position, top)
    if name == OPTIMAL:
        return [describe_value(position, value) for value in Evaluator(position, limits).best(top)]
    guesses = rank_guesses(position, MEASURES[name], top, limits.threads)
    return [describe(position, guess) for guess in guesses]


def _check_name(name: str) -> None:
    names = (OPTIMAL, *MEASURES)
    if name not in names:
        raise ScoredleError(f"Unknown strategy {quoted(name)}: choose {listing(names, 'or')}")
