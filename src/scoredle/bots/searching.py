"""Root searches on one position, started from the trees that the books have for like positions."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from scoredle.bots.greedy import MEASURES, greedy_strategy, rank_guesses
from scoredle.bots.playing import play_tree
from scoredle.engine.arrays import Ints
from scoredle.errors import TooLargeError
from scoredle.game.position import Position
from scoredle.notices import Kind, notify
from scoredle.rules.modes import Mode
from scoredle.solver.book import related_books
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.encoding import crude_flags, encode, splits_of
from scoredle.solver.limits import Limits
from scoredle.solver.root import RootSearch, useful_guesses
from scoredle.solver.tables import PositionTable
from scoredle.solver.workers import Threads
from scoredle.trees.tree import Tree, cost_of

_MANY = 1000  # answers
_NEWCOMERS = 5  # openers of high merit that get a chance beside the books' own


class Searches:
    """They share a table. If that is too large, the entropy bot's games stand in."""

    def __init__(self, position: Position, limits: Limits, extra: Sequence[str]) -> None:
        self._position, self._limits = position, limits
        self._done: dict[object, tuple[RootSearch, list[Value]]] = {}
        self._books = [] if limits.work is None else related_books(position)
        self._trees: list[Tree] = [
            tree for book in self._books if (tree := book.tree_for(position)) is not None
        ]
        try:
            self._workers: Threads | None = Threads(position, limits, extra, len(extra))
        except TooLargeError:
            if limits.work is None:
                raise
            self._workers = None
            notify(Kind.ESTIMATES)

    @property
    def is_thorough(self) -> bool:
        """Whether the searches so far had all the work that they were allowed."""
        return self._workers is not None and not self._limits.should_stop()

    def best(self, top: int) -> list[Value]:
        if self._workers:
            return self._search(self._workers, None, top)[1]
        guesses = rank_guesses(self._position, MEASURES["entropy"], top, self._limits.threads)
        values = map(self.value, dict.fromkeys([*guesses, *(tree.guess for tree in self._trees)]))
        return sorted(values, key=lambda value: value.cost)[:top]

    def best_among(self, guesses: frozenset[str], work: int | None) -> list[Value]:
        """The best of some guesses, unless none of them is legal and tells anything."""
        if not self._workers:
            ranked = rank_guesses(self._position, MEASURES["entropy"], _MANY, self._limits.threads)
            return [self.value(guess) for guess in [w for w in ranked if w in guesses][:1]]
        table = self._workers.table
        useful = [
            word for word in map(table.word, useful_guesses(table).tolist()) if word in guesses
        ]
        if not useful:
            return []
        known = [self._value_of(tree) for tree in self._trees if tree.guess in useful]
        if self._is_opening(table):  # those of the books, and as many of the highest merit
            booked = {book.familiar.guess for book in self._books} & guesses
            tried = useful[:_NEWCOMERS] if self._position.mode is Mode.NORMAL else []
            useful = sorted({*booked, *tried, *(one.guess for one in known)}) or useful[:1]
        workers = self._workers.afresh() if self._done else self._workers
        ties = tie_ranks(table, self._limits.threads)
        search = RootSearch(
            workers, replace(self._limits, work=work), useful, ties=ties, known=known
        )
        (value,) = self._done.setdefault(guesses, (search, search.run()))[1]
        if self._is_opening(table):
            return [replace(value, rivals=None)]
        return [replace(value, rivals=value.cost) if len(useful) == 1 else value]

    def value(self, guess: str, work: int | None = None) -> Value:
        """`work` stands in for that of the limits."""
        if self._workers:
            (value,) = self._search(self._workers, guess, 1, work)[1]
        else:
            bot = greedy_strategy(MEASURES["entropy"], self._limits.threads)
            self._trees.append(play_tree(self._position, bot, [guess]))
            value = self._value_of(self._trees[-1])
        costs = (self._value_of(tree).cost for tree in self._trees if tree.guess == guess)
        return Value(guess, replace(value.bounds, upper=min([value.cost, *costs])))

    def tree(self, guess: str | None) -> tuple[Tree, Bounds]:
        value = self.value(guess) if guess else self.best(1)[0]
        bounds = value.bounds if guess else value.as_best
        for tree in self._trees:
            if tree.guess == value.guess and self._value_of(tree).cost == value.cost:
                return tree, bounds
        # A search that only took this value over from another comes after that one.
        done = (search for search, values in self._done.values() if _same(values[0], value))
        tree = next(done).tree()
        return tree, replace(bounds, upper=self._value_of(tree).cost)

    def opening(self, words: Sequence[str]) -> tuple[Tree, Bounds]:
        if not self._workers:
            bot = greedy_strategy(MEASURES["entropy"], self._limits.threads)
            tree = play_tree(self._position, bot, words)
            return tree, self._value_of(tree).bounds
        (value,) = (search := RootSearch(self._workers, self._limits, opening=words)).run()
        return search.tree(), value.bounds

    def _search(
        self, workers: Threads, guess: str | None, top: int, work: int | None = None
    ) -> tuple[RootSearch, list[Value]]:
        limits = replace(self._limits, work=work or self._limits.work)
        if (key := (guess, top, limits.work)) in self._done:
            return self._done[key]
        named = [guess] if guess else self._likely_openers(workers.table, top)
        known = [] if guess else list(map(self._value_of, self._trees))
        if named and not guess:  # valued group by group, one opener sets a tight limit for the rest
            leader = min(known or self._books[0].openers, key=lambda value: value.cost)
            known.append(self.value(leader.guess))
        # On a budget, what a search finds must not depend on which others the store has spared.
        workers = workers.afresh() if self._done and limits.work is not None else workers
        ties = None if guess else tie_ranks(workers.table, limits.threads)
        values = (
            search := RootSearch(workers, limits, named, top=top, ties=ties, known=known)
        ).run()
        if named:  # nothing is known of the guesses that were left out
            values = [replace(value, rivals=None) for value in values]
        return self._done.setdefault(key, (search, values))

    def _is_opening(self, table: PositionTable) -> bool:
        """No budget can value all openers, so it goes to those that are best in the books."""
        return not self._position.clues and bool(self._books) and len(table.weights) >= _MANY

    def _likely_openers(self, table: PositionTable, top: int) -> list[str] | None:
        if not self._is_opening(table):
            return None
        booked = {opener.guess for book in self._books for opener in book.openers}
        # Where the mode restricts play, most openers of high merit lose games.
        wanted = top + _NEWCOMERS if self._position.mode is Mode.NORMAL else top - len(booked)
        others = (word for word in map(table.word, range(len(table.word_of))) if word not in booked)
        return [*booked, *islice(others, max(wanted, 0))]

    def _value_of(self, tree: Tree) -> Value:
        return Value(tree.guess, Bounds.at_most(cost_of(tree, self._position.dictionary)))


def _same(one: Value, other: Value) -> bool:
    return (one.guess, one.cost) == (other.guess, other.cost)


def tie_ranks(table: PositionTable, threads: int | None) -> Ints:
    """Ties go to a decent word, the smaller largest group, a possible answer, and the alphabet."""
    words, encoded = table.word_numbers, encode(table.position)
    largest = splits_of(encoded, words, threads).largest
    crude = crude_flags(table.position.dictionary)[words]
    return np.argsort(np.lexsort((words, ~encoded.is_candidate[words], largest, crude)))
