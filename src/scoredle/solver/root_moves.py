"""The guesses of one node, ranked by what is known of their costs so far."""

from bisect import insort
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from scoredle.engine.arrays import Flags, Ints
from scoredle.engine.search.costs import LOSS, UNLIMITED
from scoredle.engine.search.worker import FULL, Path

_LARGEST_BATCH = 64
_BY_MERIT = 100  # guesses
_LONG_RUN = 400  # guesses that are worth a batch of their own, if they share a feature
_RUNS_EACH = 4  # for each worker, so that none is left waiting for long
_LEAD = 4  # so many more guesses go by merit for each place that the leader is down the list
_PATIENCE = 4  # merit says little about losses, so a narrow pass looks further while it has any


class _Entry(NamedTuple):
    cost: int
    tie: int
    place: int  # in `guesses`
    breadth: int


class RootMoves:
    """Packed bounds on each of `guesses`, of which the best `top` are wanted.

    They come by rising `floors`, the lower bounds that need no search. Equal costs go to the lower
    of `ties`.
    """

    def __init__(
        self, path: Path, answers: Ints, guesses: Ints, floors: Ints, top: int, ties: Ints
    ) -> None:
        self.path, self.answers, self.guesses, self.top = path, answers, guesses, top
        self._floors, self._ties = floors, ties
        self._place_of = np.zeros(guesses.max(initial=0) + 2, np.int64)  # NONE indexes the last
        self._place_of[guesses] = np.arange(len(guesses))
        self._lower = np.zeros(len(guesses), np.int64)
        self.upper = np.full(len(guesses), UNLIMITED, np.int64)
        self._given_up = np.zeros(len(guesses), np.bool_)
        self._ranked: list[_Entry] = []  # the guesses that have a strategy, the best first

    def __contains__(self, guess: int) -> bool:
        return guess in self.guesses

    @property
    def lower(self) -> Ints:
        return np.maximum(self._lower, self._floors)

    @property
    def best(self) -> tuple[int, int]:
        """The leading guess, and the breadth of the search that found its strategy."""
        return int(self.guesses[self._ranked[0].place]), self._ranked[0].breadth

    @property
    def bar(self) -> int:
        """No cost above this can enter the best `top`."""
        return self._last.cost

    @property
    def settled(self) -> Flags:
        """For each guess, whether searching it could change nothing."""
        return self.lower >= self._limits(np.arange(len(self.guesses)))

    def narrow(self, guesses: Ints, lower: Ints, upper: Ints, breadth: int) -> list[int]:
        """Join more bounds with those that are known. Gives the guesses with a better strategy."""
        places = self._place_of[guesses]
        self._lower[places] = np.maximum(self._lower[places], lower)
        is_better = upper < self.upper[places]
        for place, cost in zip(places[is_better].tolist(), upper[is_better].tolist(), strict=True):
            had_one = self.upper[place] < UNLIMITED
            ranked = (
                [one for one in self._ranked if one.place != place] if had_one else self._ranked
            )
            insort(ranked, _Entry(cost, int(self._ties[place]), place, breadth))
            self._ranked, self.upper[place] = ranked, cost
        return list(guesses[is_better].tolist())

    def give_up(self, guesses: list[int]) -> None:
        self._given_up[self._place_of[guesses]] = True

    def batches(self, breadth: int, cap: int) -> Iterator[Ints]:
        """The places of the guesses in turn, while their floors leave a chance below `cap`."""
        start, end = (
            0,
            min(
                self.top - 1 + breadth * (_PATIENCE if self.bar >= LOSS and breadth > 1 else 1),
                len(self.guesses),
            ),
        )
        while start < end and self._floors[start] <= min(self.bar, cap):
            # The first guesses are slow and tighten the limit, so they go out one by one.
            size = min(1 + max(start - 8 * (self.top - 1), 0) // 16, _LARGEST_BATCH)
            yield np.arange(start, min(start + size, end))
            start += size

    def alike_batches(self, cap: int, features: Ints, workers: int, small: bool) -> Iterator[Ints]:
        """As `batches`, but once the limit is tight, guesses with like `features` go together.

        Their runs are long, unless the batches must be `small`.
        """
        for batch in self.batches(FULL, cap):
            # Where a guess far down the list leads, others further down may well beat it.
            if self.bar < LOSS and batch[0] >= _BY_MERIT * self.top + _LEAD * self._ranked[0].place:
                rest = np.arange(batch[0], len(self.guesses))
                rest = rest[self._floors[rest] <= min(self.bar, cap)]
                largest = max(len(rest) // (_RUNS_EACH * workers), _LONG_RUN)
                largest = _LARGEST_BATCH if small else largest
                for run in _runs(rest[np.lexsort(features[rest].T[::-1])], features):
                    yield from np.array_split(run, len(run) // largest + 1)
                return
            yield batch

    def open(self, batches: Iterable[Ints], cap: int) -> Iterator[tuple[Ints, Ints]]:
        """Of each batch, the guesses that are still open, and the costs that they must beat."""
        for batch in batches:
            limits = np.minimum(self._limits(batch), cap)
            if (is_open := (self._lower[batch] < limits) & ~self._given_up[batch]).any():
                yield self.guesses[batch[is_open]], limits[is_open]

    def ranking(self) -> Iterator[tuple[int, int, int, int]]:
        """Each of the best guesses with its bounds, and a lower bound on all that follow it."""
        lower, places = self.lower, [entry.place for entry in self._ranked[: self.top]]
        # A guess that would win a tie is a rival until it is shown to cost more.
        others = np.delete(lower - (self._ties < self._last.tie), places)
        behind = np.append(lower[places[1:]], others.min(initial=UNLIMITED))
        rivals = np.minimum.accumulate(behind[::-1])[::-1]
        return zip(self.guesses[places], lower[places], self.upper[places], rivals, strict=False)

    @property
    def _last(self) -> _Entry:
        return next(iter(self._ranked[self.top - 1 : self.top]), _Entry(UNLIMITED, 0, 0, 0))

    def _limits(self, places: Ints) -> Ints:
        """The cost that each guess must stay below, to enter or to improve on itself."""
        last = self._last
        limits: Ints = np.minimum(
            self.upper[places], np.int64(last.cost) + (self._ties[places] < last.tie)
        )
        return limits


def _runs(places: Ints, features: Ints) -> Iterator[Ints]:
    """Batches of sorted places. Each shares as many first features as its size makes worthwhile."""
    rest = [places[:0]]
    for some in np.split(places, np.flatnonzero(np.diff(features[places, 0])) + 1):
        if len(some) >= _LONG_RUN and features.shape[1] > 1:
            yield from _runs(some, features[:, 1:])
        else:
            rest.append(some)
    if len(others := np.concatenate(rest)):
        yield others
