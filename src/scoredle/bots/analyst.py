"""The values of guesses in one position: from the book if it has them, else by search."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from scoredle.bots.book import book_key, find_book
from scoredle.bots.crew import Crew
from scoredle.bots.encoding import encode
from scoredle.bots.games import PlayedGame, weigh
from scoredle.bots.planner import Planner
from scoredle.bots.playouts import play_out, promising_guesses
from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import LOSS
from scoredle.engine.splits import measure_splits
from scoredle.engine.threads import thread_count
from scoredle.errors import TooLargeError
from scoredle.game.position import Position
from scoredle.progress import Reporter
from scoredle.sizes import DEFAULT_MEMORY

_log = logging.getLogger("scoredle")


@dataclass(frozen=True)
class Effort:
    """How to search. With a `budget` of work the results repeat; with none they are proven."""

    budget: int | None
    threads: int | None = None
    memory: int = DEFAULT_MEMORY
    stop: Callable[[], bool] | None = None
    progress: Reporter | None = None

    def __post_init__(self) -> None:
        thread_count(self.threads)  # refuses a bad number even where nothing has to be searched


@dataclass(frozen=True)
class Value:
    """The cost of a real strategy that starts with `guess`, on answers that weigh `weight`."""

    guess: str
    cost: int
    weight: int
    proven: bool

    @property
    def expected(self) -> float:
        return self.cost % LOSS / self.weight

    @property
    def win_chance(self) -> float:
        return 1 - self.cost // LOSS / self.weight


_OPENERS: dict[tuple[object, ...], Value] = {}
_MOST_OPENERS = 50_000


class Analyst:
    """Answers questions on one position, sharing a table and a memo between them.

    `extra` is a word that may be asked about although the mode forbids it.
    """

    def __init__(
        self, position: Position, effort: Effort, extra: str | None = None, use_book: bool = True
    ) -> None:
        self.position, self.effort, self._extra = position, effort, extra
        self._weight = int(encode(position).weights.sum())
        self._book = find_book(position) if use_book else None
        self._known = [
            Value(guess, LOSS * losses + total, self._weight, True)
            for guess, losses, total in (self._book.openers if self._book else ())
        ]
        self._planners: dict[tuple[str | None, int], Planner] = {}
        self._playouts: dict[str, list[PlayedGame]] = {}

    def ranking(self, top: int) -> list[Value]:
        """The best guesses, proven only if no other can take their places.

        Ties go to the smaller largest group, then to a possible answer, then by the alphabet.
        """
        if top <= len(self._known):
            return self._known[:top]
        if self._crew is None:
            guesses = promising_guesses(self.position, top, self.effort.threads)
            found = sorted(map(self.value_of, guesses), key=lambda value: value.cost)
        else:
            (root,) = self._plan(self._crew, None, top).parts
            found = [
                Value(self._crew.word(entry.guess), entry.cost, self._weight, root.complete)
                for entry in root.standings.entries
            ]
        known = {value.guess for value in self._known}
        return [*self._known, *(value for value in found if value.guess not in known)][:top]

    def value_of(self, guess: str) -> Value:
        for value in self._known:
            if value.guess == guess:
                return value
        if self.position.clues:
            return self._search_value(guess)
        # Players keep their opener, and it is the dearest guess to value.
        key = book_key(self.position), guess, self.effort.budget, self.effort.memory
        if (found := _OPENERS.get(key)) is None:
            found = self._search_value(guess)
            if not (self.effort.stop and self.effort.stop()) and len(_OPENERS) < _MOST_OPENERS:
                _OPENERS[key] = found
        return found

    def _search_value(self, guess: str) -> Value:
        if self._crew is None:
            losses, total = weigh(self._play_out(guess), self.position)
            return Value(guess, LOSS * losses + total, self._weight, False)
        planner = self._plan(self._crew, guess, 1)
        return Value(guess, planner.upper, self._weight, planner.upper == planner.lower)

    def best_beside(self, played: Value) -> Value:
        """The best guess. A legal one that is already valued is it, unless another is better."""
        best = self.ranking(1)[0]
        return replace(played, proven=best.proven) if played.cost <= best.cost else best

    def strategy(self, opener: str | None = None) -> tuple[list[PlayedGame], bool]:
        """The games of the best strategy found, and whether it is proven."""
        if self._book and opener in (None, self._known[0].guess):
            return self._book.games(), True
        if self._crew is None:
            return self._play_out(opener or self.ranking(1)[0].guess), False
        planner = self._plan(self._crew, opener, 1)
        return planner.games(), planner.upper == planner.lower

    @cached_property
    def _crew(self) -> Crew | None:
        """None if the position is too large to search, and estimates will do."""
        effort, solo = self.effort, self.effort.budget is not None
        try:
            return Crew(
                self.position,
                memory=effort.memory,
                threads=effort.threads,
                solo=solo,
                extra=self._extra,
            )
        except TooLargeError:
            if effort.budget is None:
                raise
            _log.warning("This list is too large to search in --memory, so figures are estimates.")
            return None

    def _play_out(self, guess: str) -> list[PlayedGame]:
        if guess not in self._playouts:
            self._playouts[guess] = play_out(self.position, guess, self.effort.threads)
        return self._playouts[guess]

    def _plan(self, crew: Crew, forced: str | None, top: int) -> Planner:
        if (forced, top) not in self._planners:
            planner = Planner(crew, forced, top, self._tie_ranks(crew) if forced is None else None)
            planner.search(self.effort.budget, self.effort.stop, self.effort.progress)
            self._planners[forced, top] = planner
        return self._planners[forced, top]

    def _tie_ranks(self, crew: Crew) -> Ints:
        letters, _, answers, weights, is_candidate = encode(self.position)
        words = crew.word_numbers
        splits = measure_splits(
            letters.take(words, axis=0), letters[answers], weights, self.effort.threads
        )
        return np.argsort(np.lexsort((words, ~is_candidate[words], splits.largest)))
