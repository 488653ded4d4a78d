"""The built-in strategies, by name."""

from collections.abc import Sequence
from dataclasses import replace

from scoredle.bots.suggestions import (
    BoardsSuggestion,
    Suggestion,
    ValuedSuggestion,
    describe,
    describe_value,
)
from scoredle.errors import ScoredleError
from scoredle.game.boards import AnyPosition, Boards
from scoredle.game.position import Position
from scoredle.notices import Kind, notify
from scoredle.phrases import listing, quoted
from scoredle.solver.bounds import Value, regret
from scoredle.solver.evaluator import Evaluator
from scoredle.solver.limits import Limits, budget_for, table_work
from scoredle.trees.games import Strategy
from scoredle.trees.tree import Tree
from scoredle.words.familiar import familiar_words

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
        return [describe_value(position, value) for value in Evaluator(limits).best(position, top)]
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
        limits.budget.spend(table_work(position))
        from scoredle.bots.boards import BoardsBot

        bot = BoardsBot(position, None, limits.threads)
        return [*bot.suggest(position, top)], bot.familiar(position)
    values = (evaluator := Evaluator(limits)).best(position, top)
    familiar = evaluator.familiar(position, values)
    if min(map(_cost, values)) < min(_cost(values[0]), _cost(familiar)):
        # A small risk saves guesses here, and so it may among the familiar words.
        others = evaluator.best_among(position, familiar_words(position.dictionary), top)
        familiar = min([familiar, *others], key=_cost)
    return [describe_value(position, one) for one in values], describe_value(position, familiar)


def _cost(value: Value) -> float:
    return regret(value.cost.mean, 1 - value.cost.win_chance)


def _check_name(name: str) -> None:
    if name == CROWD:
        raise ScoredleError("The crowd only plays in simulations: choose another strategy")
    if name not in NAMES:
        raise ScoredleError(f"Unknown strategy {quoted(name)}: choose {listing(NAMES, 'or')}")


class OptimalStrategy:
    """Follows one tree, and plans anew only where a game leaves it."""

    def __init__(self, start: Position, opening: Sequence[str], limits: Limits) -> None:
        limits = replace(limits, threads=1)  # so that it makes the same moves in every run
        self._limits = replace(limits, work=budget_for(start), progress=None)
        tree, bounds = Evaluator(limits).strategy(start, opening)
        self._trees = {start: tree}
        if not bounds.exact:
            notify(Kind.NOT_OPTIMAL)

    def __call__(self, position: Position) -> str:
        return self._tree_at(position).guess

    def _tree_at(self, position: Position) -> Tree:
        if position not in self._trees:
            before, (guess, shown) = (
                self._tree_at(position.with_clues(position.clues[:-1])),
                position.clues[-1],
            )
            planned = before.branches.get(shown) if before.guess == guess else None
            self._trees[position] = planned or Evaluator(self._limits).strategy(position)[0]
        return self._trees[position]
