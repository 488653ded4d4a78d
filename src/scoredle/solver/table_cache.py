"""The tables and the memo that searches share. Nothing here loads NumPy until one is needed."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from scoredle.errors import TooLargeError
from scoredle.game.position import Position, is_bots_guess, rules_of
from scoredle.solver.limits import Limits, table_work

if TYPE_CHECKING:
    from scoredle.engine.search.memo import Memo
    from scoredle.engine.search.worker import Path
    from scoredle.solver.workers import Threads

_MOST_TABLES = 4
_PATIENCE = 3  # tables for one list, after which that of the whole list is worth its time
_LONGEST_GAME = 20  # a table's scratch space grows with the guesses that are allowed


class TableCache:
    """For one thread at a time. Its latest table stays, and others while they fit in memory.

    A cache that `expects_many` games builds the whole list's table, which has every position.
    """

    def __init__(self, expects_many: bool = False) -> None:
        self.expects_many = expects_many
        self._memo: Memo | None = None
        self._kept: dict[tuple[Position, frozenset[str], int], Threads] = {}  # the latest last
        self._built = Counter[object]()

    def table_of(
        self, position: Position, limits: Limits, named: Sequence[str] = (), fixed: int = 1
    ) -> "Threads":
        """Workers whose root is this position. They can play `named` words, `fixed` in a row."""
        from scoredle.solver.workers import Threads

        extra = frozenset(word for word in named if not is_bots_guess(position, word))
        key = position, extra, fixed
        if (workers := self._kept.pop(key, None)) is None:
            self._make_room(limits)
            workers = Threads(position, limits, extra, fixed, self._memo)
            self._memo = workers.memo
        self._kept[key] = workers
        return workers

    def node_of(
        self, position: Position, limits: Limits, root: Position | None = None
    ) -> "tuple[Threads, Path]":
        """A position in a table that is kept. Failing that, `root` or itself gets a table."""
        for key, workers in reversed(self._kept.items()):
            if (path := workers.table.path_to(position)) is not None:
                self._kept[key] = self._kept.pop(key)
                return workers, path
        if self._is_due_whole(position, limits):
            root = position.with_clues(())
        if root and position.clues[: len(root.clues)] == root.clues:
            with suppress(TooLargeError):
                workers = self.table_of(root, limits)
                if (path := workers.table.path_to(position)) is not None:
                    return workers, path
        return self.table_of(position, limits), ()

    def _is_due_whole(self, position: Position, limits: Limits) -> bool:
        if not self.expects_many or position.max_guesses > _LONGEST_GAME or position.widened:
            return False
        if len(self._built) > _MOST_TABLES:  # each day has its own weights under `history`
            self._built.clear()
        self._built[rules_of(position)] += 1
        is_due = self._built[rules_of(position)] > _PATIENCE
        return is_due and _has_room(table_work(position.with_clues(())), limits)

    def _make_room(self, limits: Limits) -> None:
        """Tables of whole lists are the last to go."""
        for key in sorted(self._kept, key=lambda key: not key[0].clues):
            cells = sum(workers.table.size for workers in self._kept.values())
            if len(self._kept) >= _MOST_TABLES or not _has_room(cells, limits):
                del self._kept[key]


def _has_room(cells: int, limits: Limits) -> bool:
    """A cell takes up to two bytes, and each table has scratch space beside it."""
    return 3 * cells <= limits.memory
