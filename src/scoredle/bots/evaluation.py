"""The values of guesses in one position: from a book, from the store, or else by search.

Nothing here loads NumPy or Numba until a search is needed.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from scoredle.game.position import Position, bot_guesses
from scoredle.rules.modes import Mode
from scoredle.solver import store
from scoredle.solver.book import find_book
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.limits import Limits
from scoredle.trees.costs import Cost
from scoredle.trees.tree import Tree, cost_of
from scoredle.words.familiar import familiar_words

if TYPE_CHECKING:
    from scoredle.bots.searching import Searches

# Proving an opener in hard mode takes seconds or minutes, and this much gives a close estimate.
_HARD_OPENER_WORK = 1_000_000_000
_MANY = 1000  # answers
_FAMILIAR_WORK = 500_000_000  # no grade rests on the familiar guess, so nobody should wait for it


class UnknownValueError(LookupError):
    """Only a search can tell."""


class Evaluator:
    """Answers questions on one position. Unless it `searches`, it may raise UnknownValueError.

    `extra` has words that may be asked about although the mode or the guess list forbids them.
    """

    def __init__(
        self, position: Position, limits: Limits, extra: Sequence[str] = (), searches: bool = True
    ) -> None:
        self.position, self._limits, self._extra = position, limits, extra
        self._book, self._may_search = find_book(position), searches

    def best(self, top: int = 1) -> list[Value]:
        """The best guesses, the best first."""
        known = self._book.openers if self._book else []
        if top <= len(known):
            return known[:top]
        found = self._values(f"best {top}", lambda: self._searches.best(top))
        others = (value for value in found if all(value.guess != one.guess for one in known))
        return [*known, *others][:top]

    def familiar(self, ranked: list[Value]) -> Value:
        """The best familiar guess, given the best guesses. If none is of use, the best of all."""
        words = familiar_words(self.position.dictionary)
        if self.position.widened:
            return ranked[0]
        if found := next((value for value in ranked if value.guess in words), None):
            return found
        if self._book and self._book.familiar.guess in words:
            return self._book.familiar
        work = self._limits.work and min(self._limits.work, _FAMILIAR_WORK)
        question = f"best familiar on {self.position.dictionary.name}"
        return next(
            iter(self._values(question, lambda: self._searches.best_among(words, work))), ranked[0]
        )

    def value(self, guess: str) -> Value:
        if self._book and (cost := self._book.values.get(guess)):
            return Value(guess, Bounds(cost, cost))
        work = self._limits.work
        if work and not self.position.clues and self.position.mode is not Mode.NORMAL:
            work = min(work, _HARD_OPENER_WORK)
        return self._values(f"value {guess}", lambda: [self._searches.value(guess, work)])[0]

    def compare(self, guess: str, top: int = 1) -> tuple[Value, Value]:
        """A guess, and the best: that guess itself, if it is legal and none is known to beat it."""
        played, best = self.value(guess), self.best(top)[0]
        if guess not in self.position.legal:
            return played, best
        floor = best.as_best.lower
        if guess not in bot_guesses(self.position):  # so it may beat the bot's best
            return played, replace(played, rivals=floor) if played.cost <= best.cost else best
        upper = min(played.cost, best.cost) if guess == best.guess else played.cost
        played = Value(guess, Bounds(max(played.bounds.lower, floor), upper), floor)
        return played, played if played.cost <= best.cost else best

    def tree(self, guess: str | None = None) -> tuple[Tree, Bounds]:
        """The best strategy found, or the best that starts with `guess`, and how good it is."""
        if self._book and guess in (None, self._book.openers[0].guess):
            return self._book.tree, self._book.openers[0].bounds
        return self._searches.tree(guess)

    def opening(self, words: Sequence[str]) -> tuple[Tree, Bounds]:
        """As `tree`, for any number of fixed first words."""
        return self._searches.opening(words) if words[1:] else self.tree(*words)

    def game(self, answer: str) -> tuple[str, ...]:
        """The guesses that the best strategy found makes against an answer."""
        if self._book:
            return next(game.guesses for game in self._book.tree if game.answer == answer)

        def search() -> tuple[dict[str, str], bool]:
            tree, bounds = self.tree()
            return {game.answer: " ".join(game.guesses) for game in tree}, bounds.exact

        return tuple(self._stored("tree", search)[answer].split())

    def outlooks(self, guess: str) -> dict[str, float] | None:
        """The guesses to go after each pattern that play goes on from. None for an opener."""
        if len(self.position.candidates) >= _MANY:
            return None

        def search() -> tuple[dict[str, float], bool]:
            (tree, bounds), dictionary = self.tree(guess), self.position.dictionary
            means = {shown: cost_of(part, dictionary).mean for shown, part in tree.branches.items()}
            return means, bounds.exact

        return dict(self._stored(f"outlooks {guess}", search))

    def _values(self, question: str, search: Callable[[], list[Value]]) -> list[Value]:
        def as_rows() -> tuple[list[Any], bool]:
            values = search()
            bounds = [one.as_best if question.startswith("best") else one.bounds for one in values]
            rows = [(one.guess, one.bounds.lower, one.cost, one.rivals) for one in values]
            return rows, all(one.exact for one in bounds)

        return [
            Value(guess, Bounds(Cost(*lower), Cost(*upper)), rivals and Cost(*rivals))
            for guess, lower, upper, rivals in self._stored(question, as_rows)
        ]

    def _stored(self, question: str, search: Callable[[], tuple[Any, bool]]) -> Any:
        """The store's answer, or else that of `search`, which also says whether it is final."""
        if (answer := store.recall(self.position, question, self._limits.work)) is not None:
            return answer
        if not self._may_search:
            raise UnknownValueError(question)
        answer, is_final = search()
        # What was cut short, or only played out, is less than this much work would give.
        if self._searches.is_thorough:
            store.keep(self.position, question, None if is_final else self._limits.work, answer)
        return answer

    @cached_property
    def _searches(self) -> "Searches":
        from scoredle.bots.searching import Searches

        return Searches(self.position, self._limits, self._extra)
