"""Valuing one guess at a time. This is all that a thread or a cluster's worker does."""

from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from threading import TIMEOUT_MAX, Timer
from typing import NamedTuple

import numpy as np

from scoredle.bots.crew import Crew
from scoredle.engine.search.costs import LOSS, UNLIMITED
from scoredle.engine.search.worker import FULL, Worker
from scoredle.game.position import Position

_QUICK_BREADTH = 2


class Task(NamedTuple):
    """Value `guess` if it costs less than `limit`, giving up after `seconds`."""

    guess: str
    limit: int
    seconds: float | None


class Finding(NamedTuple):
    """What is known of a guess's cost. It holds for its position, whatever was asked.

    `upper` is the cost of a real strategy, with its plain `losses` and `total`; a guess that was
    only refuted has none. `gave_up_after` is the time that did not suffice.
    """

    guess: str
    lower: int
    upper: int | None = None
    losses: int | None = None
    total: int | None = None
    gave_up_after: float | None = None

    def settles(self, task: Task) -> bool:
        """Whether doing `task` would add nothing."""
        waited = self.gave_up_after
        in_vain = waited is not None and task.seconds is not None and task.seconds <= waited
        return self.lower == self.upper or self.lower >= task.limit or in_vain


class Judge:
    """A position's table and memo, kept from task to task. Up to `threads` may call it at once."""

    def __init__(self, position: Position, memory: int, threads: int | None) -> None:
        self._crew = Crew(position, memory=memory, threads=threads)
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in self._crew.workers:
            worker.go_to((), pack=bool(position.clues) and position.guesses_left > 2)
            self._idle.put(worker)
        self.threads = len(self._crew.workers)
        self._is_dismissed = False

    def __call__(self, tasks: list[Task]) -> list[Finding]:
        """A finding for each task, unless the judge is dismissed first."""
        worker = self._idle.get()
        try:
            findings = (self._judge(worker, task) for task in tasks if not self._is_dismissed)
            return [finding for finding in findings if finding]
        finally:
            self._idle.put(worker)

    def dismiss(self) -> None:
        """Stop all work, for good."""
        self._is_dismissed = True
        self._crew.halt()

    def _judge(self, worker: Worker, task: Task) -> Finding | None:
        guess = self._crew.number(task.guess)
        worker.begin(FULL)
        with _deadline(worker, task.seconds):
            lower, finished = worker.try_guess(guess, task.limit)
        if finished and lower >= task.limit:
            return Finding(task.guess, lower)
        upper = lower
        if not finished:
            worker.begin(_QUICK_BREADTH)
            upper, _ = worker.try_guess(guess, UNLIMITED)
        losses, total = divmod(upper, LOSS)
        table = self._crew.table
        if table.weights[0] > 1 and not self._is_dismissed:  # only the games tell the plain counts
            games = list(self._crew.games(worker, (), np.arange(len(table.weights)), (), guess))
            losses, total = sum(not game.won for game in games), sum(game.cost for game in games)
            worker.go_to((), pack=False)
        if self._is_dismissed:
            return None
        return Finding(task.guess, lower, upper, losses, total, None if finished else task.seconds)


@contextmanager
def _deadline(worker: Worker, seconds: float | None) -> Iterator[None]:
    if seconds is None:
        yield
        return
    timer = Timer(min(seconds, TIMEOUT_MAX), worker.interrupt)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
