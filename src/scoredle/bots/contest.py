"""Finding the best few guesses of a node, with the guesses shared out among the workers."""

from bisect import insort
from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

import numpy as np

from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import UNLIMITED
from scoredle.engine.search.worker import Worker

_LARGEST_BATCH = 64


class Entry(NamedTuple):
    """A cost that a guess can achieve, and the breadth of the search that found it."""

    cost: int
    tie_rank: int
    guess: int
    breadth: int


class Standings:
    """The best `top` guesses so far. Equal costs go to the lower `tie_ranks[guess]`."""

    def __init__(self, top: int, tie_ranks: Ints) -> None:
        self.top = top
        self.entries: list[Entry] = []
        self._tie_ranks = tie_ranks

    @property
    def bar(self) -> int:
        """No cost above this can enter."""
        return self.entries[-1].cost if len(self.entries) == self.top else UNLIMITED

    def limits(self, guesses: Ints) -> Ints:
        """The cost that each guess must stay below to enter, or to improve its entry."""
        limits = np.full(len(guesses), self.bar)
        if len(self.entries) == self.top:
            limits += self._tie_ranks[guesses] < self.entries[-1].tie_rank
        for entry in self.entries:
            limits[guesses == entry.guess] = entry.cost
        return limits

    def offer(self, guess: int, cost: int, breadth: int) -> None:
        entries = [entry for entry in self.entries if entry.guess != guess]
        earlier = [entry for entry in self.entries if entry.guess == guess]
        insort(entries, min([*earlier, Entry(cost, int(self._tie_ranks[guess]), guess, breadth)]))
        self.entries = entries[: self.top]


class Contest:
    """One pass over `guesses`, in their order. `least(i)` bounds the costs from the i-th on.

    Costs of `cap` or more are not looked for.
    """

    def __init__(
        self,
        standings: Standings,
        guesses: Ints,
        least: Callable[[int], int],
        breadth: int,
        cap: int,
    ) -> None:
        self.standings = standings
        self.settled = np.zeros(len(guesses), np.bool_)
        self._guesses, self._least, self._breadth = guesses, least, breadth
        self._cap = cap
        self._next = 0
        self._lock = Lock()

    def take_part(self, worker: Worker) -> None:
        """Try batches of guesses until none is left or the worker is stopped."""
        while batch := self._claim():
            start, guesses, limits = batch
            costs = worker.try_guesses(guesses, limits)
            with self._lock:
                for index in np.flatnonzero(costs < limits[: len(costs)]):
                    self.standings.offer(int(guesses[index]), int(costs[index]), self._breadth)
                self.settled[start : start + len(costs)] = True
            if len(costs) < len(guesses):
                return

    @property
    def least_unsettled(self) -> int:
        """A lower bound on the guesses that a stop left open."""
        return UNLIMITED if self.settled.all() else self._least(int(self.settled.argmin()))

    def _claim(self) -> tuple[int, Ints, Ints] | None:
        with self._lock:
            start = self._next
            if start >= len(self._guesses) or self._least(start) > min(
                self.standings.bar, self._cap
            ):
                self.settled[start:] = True
                return None
            # The first guesses are slow and tighten the limit, so they go out one by one.
            self._next += min(1 + start // 16, _LARGEST_BATCH)
            guesses = self._guesses[start : self._next]
            return start, guesses, np.minimum(self.standings.limits(guesses), self._cap)
