"""The values of guesses in the positions of one game: from a book, the store, or else a search.

Nothing here loads NumPy or Numba until a search is needed.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scoredle.errors import TooLargeError
from scoredle.game.position import Position, bot_guesses, word_sets
from scoredle.notices import Kind, notify
from scoredle.rules.patterns import score
from scoredle.solver import store
from scoredle.solver.book import find_book
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.limits import Limits, table_work
from scoredle.solver.queries import Best, Played, Query
from scoredle.trees.tree import Cost, Tree
from scoredle.words.familiar import familiar_words

if TYPE_CHECKING:
    from scoredle.solver.workers import Threads


class Analysis:
    """All its searches share one memo, so all its positions must have one dictionary and mode.

    Ask about a game's last position first: what is found there then helps the earlier ones.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._answers: dict[Query, list[Value]] = {}
        self._workers: Threads | None = None  # those of the latest search, with the memo
        self._table_for: object = None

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

    def best_among(self, position: Position, words: frozenset[str]) -> list[Value]:
        """The best of some words, unless none is of use."""
        return self._ask(Best(position, among=words))

    def played(self, position: Position, guess: str) -> Value:
        if (book := find_book(position)) and (value := book.value(guess)):
            return replace(value, rivals=None)
        if (last := _last_word(position)) and guess == last[0].guess:
            return replace(last[0], rivals=None)
        return self._ask(Played(position, guess))[0]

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
        if query in self._answers:
            return self._answers[query]
        work = None if self._limits.work is None else query.work(self._limits.work)
        if (answer := store.recall(query, work)) is None:
            self._limits.budget.spend(table_work(query.position))
            from scoredle.solver import estimates, searches

            position, limits = query.position, replace(self._limits, work=work)
            named = [query.guess] if isinstance(query, Played) else []
            if (workers := self._workers_at(position, named)) is None:
                answer = estimates.answer(query, limits)
            elif isinstance(query, Played):
                known = self._known_after(query)
                answer = searches.played(workers, limits, query.guess, known)
            else:
                answer = searches.best(workers, limits, query.top, query.among)

            if all((one.bounds if named else one.as_best).exact for one in answer):
                store.keep(query, None, answer)
            elif workers and limits.budget.left and not limits.should_stop():
                store.keep(query, work, answer)  # the search had all the work that it may have
        self._answers[query] = answer
        return answer

    def _known_after(self, query: Played) -> dict[str, Bounds]:
        """What earlier answers say of the positions that a guess leads to, by its pattern."""
        return {
            clues[-1].pattern: answer[0].as_best
            for asked, answer in self._answers.items()
            if isinstance(asked, Best) and asked.among is None and (clues := asked.position.clues)
            if (clues[:-1], clues[-1].guess) == (query.position.clues, query.guess)
        }

    def _workers_at(self, position: Position, named: Sequence[str]) -> "Threads | None":
        """None if the table would be too large. Only the latest table is kept."""
        from scoredle.solver.workers import Threads

        extra, fixed = set(named).difference(bot_guesses(position)), max(len(named), 1)
        if self._table_for != (position, extra, fixed):
            memo = self._workers.memo if self._workers else None
            try:
                self._workers = Threads(position, self._limits, extra, fixed, memo)
            except TooLargeError:
                if self._limits.work is None:
                    raise
                notify(Kind.ESTIMATES)
                return None
            self._table_for = position, extra, fixed
        return self._workers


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
    if played.guess in position.legal and played.cost <= best.cost:
        return played, replace(played, rivals=best.as_best.lower)
    return played, best
