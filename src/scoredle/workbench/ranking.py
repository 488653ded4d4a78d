"""The search that ranks many guesses, on threads or a cluster."""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import LOSS, UNLIMITED
from scoredle.engine.search.worker import FULL
from scoredle.progress import Progress, time_left
from scoredle.solver.bounds import Value
from scoredle.solver.limits import Limits
from scoredle.solver.root import may_avoid_losses, ranked_values, root_moves, sharing_batches
from scoredle.solver.workers import Task, TaskResult, Workers
from scoredle.trees.tree import Cost

if TYPE_CHECKING:
    from scoredle.workbench.checkpoints import Checkpoint


class OpenerRanking:
    """The best `top` of `guesses`. Equal costs go by the alphabet.

    Each guess is valued whole, in one task, so that any worker can take it, its games can be
    counted, and a checkpoint can record it.
    """

    def __init__(
        self,
        workers: Workers,
        limits: Limits,
        guesses: list[str],
        top: int,
        checkpoint: "Checkpoint | None" = None,
    ) -> None:
        self._workers, self._limits, self._table = workers, limits, workers.table
        self._root = root_moves(self._table, guesses, top, self._table.word_ids.astype(np.int64))
        self._checkpoint = checkpoint
        self.counts: dict[str, Cost] = {}  # of each guess's strategy, with each game counting once
        for outcome in checkpoint.outcomes(self._table, limits.seconds_each) if checkpoint else ():
            if outcome.guesses[0] in self._root:
                self._learn(outcome)
        self._started, self._settled_before = time.monotonic(), int(self._root.settled.sum())

    def run(self) -> list[Value]:
        """The best first. After a stop there may be too few."""
        for cap in (LOSS, UNLIMITED) if may_avoid_losses(self._root) else (UNLIMITED,):
            tasks = self._tasks(cap)
            self._workers.run(tasks, self._record, self._should_stop, self._limits.budget)
        return ranked_values(self._table, self._root)

    def _tasks(self, cap: int) -> Iterator[Task]:
        root, is_cluster = self._root, self._workers.family > 1
        if is_cluster and root.top >= len(root.guesses):
            batches = self._families()
        else:  # little is lost with a small batch, if a worker dies
            small = is_cluster or self._checkpoint is not None
            batches = sharing_batches(self._table, root, cap, small)
        for guesses, limits in root.open(batches, cap):
            yield Task((), guesses, limits, FULL, listed=True, seconds=self._limits.seconds_each)

    def _families(self) -> Iterator[Ints]:
        families, size = defaultdict(list), self._workers.family
        for index, guess in enumerate(self._root.guesses):
            families[frozenset(self._table.word(guess))].append(index)
        for family in families.values():
            yield from np.split(np.array(family), range(size, len(family), size))

    def _record(self, task: Task, outcome: TaskResult) -> None:
        if self._checkpoint:
            self._checkpoint.add(self._table, outcome, task.seconds)
        self._learn(outcome)

    def _learn(self, outcome: TaskResult) -> None:
        for guess in self._root.narrow(outcome.guesses, outcome.lower, outcome.upper, FULL):
            self.counts[self._table.word(guess)] = outcome.counts[guess]
        self._root.give_up(outcome.timed_out)

    def _should_stop(self) -> bool:
        if self._limits.progress:
            done, count = int(self._root.settled.sum()), len(self._root.guesses)
            pace = time_left(self._started, done - self._settled_before, count - done)
            self._limits.progress(Progress(done, count, f"guesses settled{pace}"))
        return self._limits.should_stop()
