"""The values of guesses in one position: from the book, else by search, else by playing out."""

import logging
from dataclasses import replace
from functools import cached_property

import numpy as np

from scoredle.bots.greedy import MEASURES, greedy_strategy, rank_guesses
from scoredle.bots.playing import play_tree
from scoredle.engine.arrays import Ints
from scoredle.errors import TooLargeError
from scoredle.game.position import Position, key_of
from scoredle.solver.book import find_book
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.encoding import encode, splits_of
from scoredle.solver.limits import Limits
from scoredle.solver.root import RootSearch
from scoredle.solver.tables import PositionTable
from scoredle.solver.workers import Threads
from scoredle.trees.tree import Tree, cost_of

_OPENERS: dict[tuple[str, str, int | None, int], Value] = {}
_MOST_OPENERS = 50_000


class Evaluator:
    """Answers questions on one position, sharing a table and a memo between them.

    `extra` is a word that may be asked about although the mode forbids it.
    """

    def __init__(self, position: Position, limits: Limits, extra: str | None = None) -> None:
        self.position, self._limits, self._extra = position, limits, extra
        self._book = find_book(position)
        self._known = {value.guess: value for value in self._book.openers} if self._book else {}
        self._searches: dict[tuple[str | None, int], tuple[RootSearch, list[Value]]] = {}

    def best(self, top: int = 1) -> list[Value]:
        """The best guesses, the best first."""
        if top <= len(self._known):
            found = []
        elif self._workers:
            found = self._search(self._workers, None, top)[1]
        else:
            guesses = rank_guesses(self.position, MEASURES["entropy"], top, self._limits.threads)
            found = sorted(map(self.value, guesses), key=lambda value: value.cost)
        others = (value for value in found if value.guess not in self._known)
        return [*self._known.values(), *others][:top]

    def value(self, guess: str) -> Value:
        if guess in self._known:
            return Value(guess, self._known[guess].bounds)
        # Players keep their opener, and it is the dearest guess to value.
        key = key_of(self.position), guess, self._limits.work, self._limits.memory
        if key in _OPENERS:
            return _OPENERS[key]
        if self._workers:
            (value,) = self._search(self._workers, guess, 1)[1]
        else:
            cost = cost_of(self._play_out(guess), self.position.dictionary)
            value = Value(guess, Bounds.at_most(cost))
        if not (self.position.clues or self._limits.should_stop() or len(_OPENERS) > _MOST_OPENERS):
            _OPENERS[key] = value
        return value

    def compare(self, guess: str, top: int = 1) -> tuple[Value, Value]:
        """A guess, and the best: that guess itself, if it is legal and none is known to beat it."""
        played, best = self.value(guess), self.best(top)[0]
        if guess not in self.position.legal:
            return played, best
        floor = best.as_best.lower
        played = Value(guess, replace(played.bounds, lower=max(played.bounds.lower, floor)), floor)
        return played, played if played.cost <= best.cost else best

    def tree(self, guess: str | None = None) -> tuple[Tree, Bounds]:
        """The best strategy found, or the best that starts with `guess`, and how good it is."""
        if self._book and guess in (None, self._book.openers[0].guess):
            return self._book.tree, self._book.openers[0].bounds
        if not self._workers:
            tree = self._play_out(guess or self.best()[0].guess)
            return tree, Bounds.at_most(cost_of(tree, self.position.dictionary))
        search, (value,) = self._search(self._workers, guess, 1)
        tree, bounds = search.tree(), value.bounds if guess else value.as_best
        return tree, replace(bounds, upper=cost_of(tree, self.position.dictionary))

    @cached_property
    def _workers(self) -> Threads | None:
        """None if the position is too large to search, and estimates will do."""
        try:
            return Threads(self.position, self._limits, self._extra)
        except TooLargeError as error:
            if self._limits.work is None:
                raise
            logging.getLogger("scoredle").warning(
                "This list is too large to search in the memory at hand, so figures are estimates",
                extra={"setting": error.setting},
            )
            return None

    def _search(
        self, workers: Threads, guess: str | None, top: int
    ) -> tuple[RootSearch, list[Value]]:
        if (guess, top) not in self._searches:
            ties = None if guess else tie_ranks(workers.table, self._limits.threads)
            search = RootSearch(
                workers, self._limits, [guess] if guess else None, top=top, ties=ties
            )
            self._searches[guess, top] = search, search.run()
        return self._searches[guess, top]

    def _play_out(self, guess: str) -> Tree:
        bot = greedy_strategy(MEASURES["entropy"], self._limits.threads)
        return play_tree(self.position, bot, guess)


def tie_ranks(table: PositionTable, threads: int | None) -> Ints:
    """Ties go to the smaller largest group, then to a possible answer, then by the alphabet."""
    words, encoded = table.word_numbers, encode(table.position)
    largest = splits_of(encoded, words, threads).largest
    return np.argsort(np.lexsort((words, ~encoded.is_candidate[words], largest)))
