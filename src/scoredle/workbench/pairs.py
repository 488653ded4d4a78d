"""The best pairs of fixed first words, in normal mode.

A pair is valued once, in the task of its *leader*: the word that comes first in the table.
"""

import time
from collections.abc import Iterator

import numpy as np

from scoredle.engine.search.costs import UNLIMITED
from scoredle.engine.search.worker import FULL
from scoredle.progress import Progress, time_left
from scoredle.solver.limits import Limits
from scoredle.solver.partners import fixable, in_order
from scoredle.solver.workers import Task, TaskResult, Workers
from scoredle.trees.tree import Cost
from scoredle.workbench.checkpoints import Checkpoint


class BestPairs:
    """The best `top`, each in its better order. Equal costs go by the alphabet."""

    def __init__(
        self, workers: Workers, limits: Limits, top: int, checkpoint: Checkpoint | None = None
    ) -> None:
        self._workers, self._limits, self._table = workers, limits, workers.table
        self._top, self._checkpoint = top, checkpoint
        self._leaders = np.flatnonzero(fixable(self._table))[:-1]
        self._best: list[tuple[int, int, int]] = []  # the cost, and the words' ids
        # By leader: how many of its best pairs are known, and a lower bound on the others.
        self._found, self._lower = np.zeros((2, len(self._table.word_of)), np.int64)
        for leader, outcome in checkpoint.partners(self._table) if checkpoint else ():
            self._learn(leader, outcome)
        self._started, self._settled_before = time.monotonic(), self._settled()

    @property
    def is_proven(self) -> bool:
        return self._settled() == len(self._leaders)

    def run(self) -> list[tuple[tuple[str, str], Cost]]:
        """The best first. Their costs are exact even after a stop."""
        self._workers.run(self._tasks(), self._record, self._should_stop, self._limits.budget)
        words = self._table.position.dictionary.words
        return [((words[a], words[b]), self._table.unpack(cost)) for cost, a, b in self._best]

    @property
    def _limit(self) -> int:
        """What a pair must cost less than, to enter the list or to tie with its last."""
        return self._best[-1][0] + 1 if len(self._best) == self._top else UNLIMITED // 2

    def _settled(self) -> int:
        is_settled = (self._lower >= self._limit) | (self._found >= self._top)
        return int(is_settled[self._leaders].sum())

    def _tasks(self) -> Iterator[Task]:
        for leader in self._leaders:
            if self._lower[leader] < self._limit and self._found[leader] < self._top:
                yield Task((), np.array([leader]), np.array([self._limit]), FULL, pairs=self._top)

    def _record(self, task: Task, outcome: TaskResult) -> None:
        if self._checkpoint and outcome.lower[0]:
            self._checkpoint.add_partners(self._table, task.guesses[0], outcome)
        self._learn(task.guesses[0], outcome)

    def _learn(self, leader: int, outcome: TaskResult) -> None:
        if outcome.lower[0]:  # or else the task was cut short
            self._lower[leader] = max(self._lower[leader], outcome.lower[0])
            self._found[leader] = max(self._found[leader], len(outcome.guesses))
        if len(outcome.guesses):
            firsts, seconds = in_order(self._table, leader, outcome.guesses).tolist()
            found = zip(outcome.upper.tolist(), firsts, seconds, strict=True)
            self._best = sorted({*self._best, *found})[: self._top]

    def _should_stop(self) -> bool:
        if self._limits.progress:
            done, count = self._settled(), len(self._leaders)
            pace = time_left(self._started, done - self._settled_before, count - done)
            self._limits.progress(Progress(done, count, f"words settled with all partners{pace}"))
        return self._limits.should_stop()
