"""The `optimal` strategy: the exact search, on a budget."""

import logging
from dataclasses import replace

from scoredle.bots.evaluation import Evaluator
from scoredle.game.position import Position
from scoredle.solver.limits import Limits, budget_for


class OptimalStrategy:
    """Follows one tree, and plans anew only where a game leaves it."""

    def __init__(self, start: Position, opener: str | None, limits: Limits) -> None:
        self._limits = replace(limits, work=budget_for(start), progress=None)
        tree, bounds = Evaluator(start, limits).tree(opener)
        self._trees = {start: tree}
        if not bounds.exact:
            logging.getLogger("scoredle").warning(
                "This strategy is not proven optimal: solving the position would prove one."
            )

    def __call__(self, position: Position) -> str:
        if position not in self._trees:
            before = self._trees.get(position.with_clues(position.clues[:-1]))
            planned = before and before.branches.get(position.clues[-1].pattern)
            self._trees[position] = planned or Evaluator(position, self._limits).tree()[0]
        return self._trees[position].guess
