"""The built-in strategies, by name."""

from collections.abc import Sequence

from scoredle.bots.optimal import OptimalStrategy
from scoredle.bots.suggestions import (
    BoardsSuggestion,
    Suggestion,
    ValuedSuggestion,
    describe,
    describe_value,
)
from scoredle.errors import ScoredleError
from scoredle.game.boards import AnyPosition, Boards
from scoredle.phrases import listing, quoted
from scoredle.solver.analysis import Analysis
from scoredle.solver.limits import Effort, Limits
from scoredle.trees.playing import Strategy

OPTIMAL = "optimal"
CROWD = "crowd"  # it only plays in simulations
NAMES = (OPTIMAL, "entropy", "minimax")


def named_strategy(
    name: str, start: AnyPosition, opening: Sequence[str], limits: Limits
) -> Strategy:
    """A strategy for games from `start` that begin with `opening`."""
    _check_name(name)
    if name == OPTIMAL and not isinstance(start, Boards):
        return OptimalStrategy(start, opening, limits)
    from scoredle.bots.boards import BoardsBot  # these load Numba, which a book does not need
    from scoredle.solver.greedy import MEASURES, greedy_strategy

    if isinstance(start, Boards):
        return BoardsBot(start, MEASURES.get(name), limits.threads)
    return greedy_strategy(MEASURES[name], limits.threads)


def suggest(name: str, position: AnyPosition, top: int, limits: Limits) -> list[Suggestion]:
    _check_name(name)
    if name == OPTIMAL and not isinstance(position, Boards):
        return [describe_value(position, value) for value in Analysis(limits).best(position, top)]
    from scoredle.bots.boards import BoardsBot
    from scoredle.solver.greedy import MEASURES, rank_guesses

    if isinstance(position, Boards):
        return [*BoardsBot(position, MEASURES.get(name), limits.threads).suggest(position, top)]
    guesses = rank_guesses(position, MEASURES[name], top, limits.threads)
    return [describe(position, guess) for guess in guesses]


def best_and_familiar(
    position: AnyPosition, top: int, limits: Limits
) -> tuple[list[Suggestion], ValuedSuggestion | BoardsSuggestion]:
    """The suggestions of `optimal`, and its best familiar guess."""
    if isinstance(position, Boards):
        limits.need(Effort.BRIEF)
        from scoredle.bots.boards import BoardsBot

        bot = BoardsBot(position, None, limits.threads)
        return [*bot.suggest(position, top)], bot.familiar(position)
    values = (analysis := Analysis(limits)).best(position, top)
    familiar = describe_value(position, analysis.familiar(position, values))
    return [describe_value(position, value) for value in values], familiar


def _check_name(name: str) -> None:
    if name == CROWD:
        raise ScoredleError("The crowd only plays in simulations: choose another strategy")
    if name not in NAMES:
        raise ScoredleError(f"Unknown strategy {quoted(name)}: choose {listing(NAMES, 'or')}")
