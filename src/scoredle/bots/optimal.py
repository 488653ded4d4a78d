"""The `optimal` strategy: the exact search, on a budget."""

from collections.abc import Sequence
from dataclasses import replace

from scoredle.game.position import Position
from scoredle.notices import Kind, notify
from scoredle.solver.analysis import Analysis
from scoredle.solver.limits import Limits, budget_for
from scoredle.trees.tree import Tree


class OptimalStrategy:
    """Follows one tree, and plans anew only where a game leaves it."""

    def __init__(self, start: Position, opening: Sequence[str], limits: Limits) -> None:
        limits = replace(limits, threads=1)  # so that it makes the same moves in every run
        self._limits = replace(limits, work=budget_for(start), progress=None)
        tree, bounds = Analysis(limits).strategy(start, opening)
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
            self._trees[position] = planned or Analysis(self._limits).strategy(position)[0]
        return self._trees[position]
