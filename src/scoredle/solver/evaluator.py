"""The values of guesses in any positions: from a book, the store, or else a search.

Nothing here loads NumPy or Numba until a search is needed.
"""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scoredle.errors import TooLargeError
from scoredle.game.position import Position, groups_after, is_legal, key_of, word_sets
from scoredle.notices import Kind, notify
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import score
from scoredle.solver import store
from scoredle.solver.book import find_book
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.limits import Limits, table_work
from scoredle.solver.queries import Best, Played, Query
from scoredle.solver.table_cache import TableCache
from scoredle.trees.tree import Cost, Tree
from scoredle.words.familiar import familiar_words

if TYPE_CHECKING:
    from scoredle.solver.workers import Threads


_ALL_WORK = 25  # times that of one search, for all the guesses of a position
_REMEMBERED = 4096  # positions


class Evaluator:
    """The one way to a value. It is for one thread at a time, and any positions.

    For one game, ask about its last position first: what is found there then helps the earlier
    ones. Small positions after a `root` are then all searched in the table of that root.
    """

    def __init__(
        self, limits: Limits, tables: TableCache | None = None, root: Position | None = None
    ) -> None:
        self._limits, self._tables, self._root = limits, tables or TableCache(), root
        # By a position's key, as the position itself would keep its whole dictionary alive.
        self._answers = OrderedDict[str, dict[tuple[object, ...], list[Value]]]()

    def best(self, position: Position, top: int = 1) -> list[Value]:
        """The best guesses, the best first."""
        booked = book.openers if (book := find_book(position)) else _last_word(position)
        if top <= len(booked):
            return booked[:top]
        found = self._ask(Best(position, top))
        others = (value for value in found if all(value.guess != one.guess for one in booked))
        return [*booked, *others][:top]

    def familiar(self, position: Position, ranked: list[Value]) -> Value:
        """The best familiar guess, given the best guesses. If none is of use, the best of all."""
        words, book = familiar_words(position.dictionary), find_book(position)
        if position.widened:
            return ranked[0]
        known = [*ranked, book.familiar] if book else ranked
        if found := [value for value in known if value.guess in words]:
            return found[0]
        return [*self.best_among(position, words), *ranked][0]

    def best_among(self, position: Position, words: frozenset[str], top: int = 1) -> list[Value]:
        """The best of some words, unless none is of use."""
        return self._ask(Best(position, top, words))

    def played(self, position: Position, guess: str, outlooks: bool = False) -> Value:
        if (book := find_book(position)) and (value := book.value(guess)):
            return replace(value, rivals=None)
        if (last := _last_word(position)) and guess == last[0].guess:
            return replace(last[0], rivals=None)
        return self._ask(Played(position, guess, outlooks))[0]

    def all_played(self, position: Position) -> list[Value]:
        """Every legal guess, the best first."""
        from scoredle.solver import searches

        book, words = find_book(position), position.legal
        known = {word: value for word in words if book and (value := book.value(word))}
        found = []
        if others := [word for word in words if word not in known]:
            limits = replace(self._limits, work=self._limits.work and _ALL_WORK * self._limits.work)
            workers = self._tables.table_of(position, limits, others)
            found = searches.all_played(workers, limits, others)
        return sorted([*known.values(), *found], key=lambda value: value.cost)

    def bots_game(self, position: Position, answer: str) -> tuple[str, ...]:
        """The guesses that the best play makes against an answer."""
        if book := find_book(position):
            return next(game.guesses for game in book.tree if game.answer == answer)
        while not position.over:
            guess = self.best(position)[0].guess
            position = position.after(guess, score(guess, answer))
        return tuple(clue.guess for clue in position.clues)

    def strategy(self, position: Position, opening: Sequence[str] = ()) -> tuple[Tree, Bounds]:
        """The best strategy found, or the best with these first words, and how good it is."""
        if (book := find_book(position)) and list(opening) in ([], [book.openers[0].guess]):
            return book.tree, book.openers[0].bounds
        from scoredle.solver import estimates, searches

        if workers := self._workers_at(position, opening):
            return searches.strategy(workers, self._limits, opening)
        return estimates.strategy(position, self._limits, opening)

    def _ask(self, query: Query) -> list[Value]:
        answers = self._answers.setdefault(key := key_of(query.position), {})
        self._answers.move_to_end(key)
        if len(self._answers) > _REMEMBERED:
            self._answers.popitem(last=False)
        if query.facts not in answers:
            answers[query.facts] = self._find(query)
        return answers[query.facts]

    def _find(self, query: Query) -> list[Value]:
        work = None if self._limits.work is None else query.work(self._limits.work)
        limits = self._limits if work == self._limits.work else replace(self._limits, work=work)
        # With the whole list's table at hand, searching again is quicker than the store.
        if self._tables.expects_many and (answer := self._at_node(query, limits)) is not None:
            return answer
        if (answer := store.recall(query, work)) is not None:
            return answer
        limits.budget.spend(table_work(query.position))
        if not self._tables.expects_many and (answer := self._at_node(query, limits)) is not None:
            store.keep(query, None, answer)
            return answer
        return self._search(query, limits)

    def _at_node(self, query: Query, limits: Limits) -> list[Value] | None:
        from scoredle.solver import nodes

        if not nodes.suits(query):
            return None
        try:
            workers, path = self._tables.node_of(query.position, limits, self._root)
        except TooLargeError:
            return None
        return nodes.answer(workers, path, query, limits)

    def _search(self, query: Query, limits: Limits) -> list[Value]:
        from scoredle.solver import estimates, searches

        named = [query.guess] if isinstance(query, Played) else []
        if (workers := self._workers_at(query.position, named)) is None:
            answer = estimates.answer(query, limits)
        elif isinstance(query, Played):
            answer = searches.played(workers, limits, query.guess, self._known_after(query))
        else:
            answer = searches.best(workers, limits, query.top, query.among)
        if all((one.bounds if named else one.as_best).exact for one in answer):
            store.keep(query, None, answer)
        elif workers and limits.budget.left and not limits.should_stop():
            store.keep(query, limits.work, answer)  # the search had all the work that it may have
        return answer

    def _known_after(self, query: Played) -> dict[str, Bounds]:
        """What earlier answers say of the positions that a guess leads to, by its pattern."""
        if query.position.widened:  # its bots may play words that those of a later one may not
            return {}
        start = key_of(query.position)
        return {
            pattern: answer[0].as_best
            for pattern in groups_after(query.position, query.guess)
            for facts, answer in self._answers.get(
                f"{start} {Clue(query.guess, pattern)}", {}
            ).items()
            if facts[:2] == ("best", None)
        }

    def _workers_at(self, position: Position, named: Sequence[str]) -> "Threads | None":
        """None if the table would be too large."""
        try:
            return self._tables.table_of(position, self._limits, named, max(len(named), 1))
        except TooLargeError:
            if self._limits.work is None:
                raise
            notify(Kind.ESTIMATES)
            return None


def _last_word(position: Position) -> list[Value]:
    """The only candidate, if there is just one. Most games end so, and it needs no table."""
    if position.over or word_sets(position).candidates.bit_count() > 1:
        return []
    (weight,) = position.dictionary.weights(position.candidates)
    cost = Cost(0, weight, weight)
    return [Value(position.candidates[0], Bounds(cost, cost), cost)]


def weigh_against(position: Position, played: Value, best: Value) -> tuple[Value, Value]:
    """A guess, and the best: that guess itself, if it is legal and none is known to beat it."""
    if played.guess == best.guess and best.cost < played.cost:  # two estimates of one guess
        played = replace(played, bounds=replace(played.bounds, upper=best.cost))
    if is_legal(position, played.guess) and played.cost <= best.cost:
        return played, replace(played, rivals=best.as_best.lower)
    return played, best
