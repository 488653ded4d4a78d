"""Fixed first words, which are played whatever the colours, unless one wins.

Where the mode forbids the next fixed word, the opening is over, and the best play takes its place.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scoredle.engine.arrays import Flags, Ints
from scoredle.engine.search.costs import UNLIMITED
from scoredle.engine.search.state import NONE
from scoredle.engine.search.worker import FULL, Path
from scoredle.game.position import word_sets
from scoredle.parallel import Budget
from scoredle.progress import Progress
from scoredle.rules.clues import Clue
from scoredle.solver.encoding import flags_of
from scoredle.solver.limits import Limits
from scoredle.solver.tables import PositionTable
from scoredle.solver.workers import Task, TaskResult, Threads
from scoredle.trees.tree import PlayedGame

_BATCH = 32  # next words that are valued together


class Leaf(NamedTuple):
    """Answers that an opening leaves together. `allowed` is a set of the dictionary's index."""

    path: Path
    answers: Ints
    allowed: int


class Opening:
    """`spent` is the weight of the guesses up to the `groups`, and of the games that it `wins`."""

    def __init__(self, table: PositionTable, words: Sequence[str]) -> None:
        self._table, self._words = table, words[: table.left]
        self._index = table.position.dictionary.lexicon.index
        self.spent, self.wins, self.groups = 0, list[PlayedGame](), list[Leaf]()
        everything = np.arange(len(table.weights))
        self._play(Leaf((), everything, word_sets(table.position).legal))
        self.groups.sort(key=lambda group: -len(group.answers))

    def _play(self, group: Leaf) -> None:
        table, (path, answers, allowed) = self._table, group
        word = next(iter(self._words[len(path) :]), None)
        # The first word is the caller's to check: a review values an illegal one too.
        if word is None or (path and not allowed >> self._index.number_of[word] & 1):
            self.groups.append(group)
            return
        guess = int(table.guesses([word])[0])
        self.spent += int(table.weights[answers].sum())
        if table.answer_of[guess] in answers:
            self.wins.append(PlayedGame(word, tuple(self._words[: len(path) + 1])))
        for part in table.groups(guess, answers):
            clue = Clue(word, table.pattern(guess, part[0]))
            still = allowed & self._index.allowed(clue, table.position.mode)
            self._play(Leaf((*path, (guess, int(part[0]))), part, still))


class NextWords:
    """The best words to fix after an opening. Each costs the sum of what it costs in each group."""

    def __init__(self, workers: Threads, limits: Limits, words: Sequence[str]) -> None:
        self._workers, self._limits, table = workers, limits, workers.table
        self._groups = Opening(table, words).groups
        self._fixed = len(words)

    def best(self, guesses: list[str], top: int) -> list[str]:
        """Equal costs go by the alphabet. After a stop, the best of those that were valued."""
        table, guesses = self._workers.table, sorted(guesses)
        self._numbers = numbers = table.guesses(guesses)
        self._lower = np.zeros((len(self._groups), len(numbers)), np.int64)
        self._open: Flags = np.array([self._allowed(group) for group in self._groups], np.bool_)
        self._open.shape = self._lower.shape

        # No fixed word beats a group's best play, which also stands in where the word is illegal.
        anything, unlimited = np.array([NONE]), np.array([UNLIMITED])
        self._run(Task(group.path, anything, unlimited, FULL) for group in self._groups)
        # A limit that nothing meets gives the bounds that need no search.
        self._run(self._tasks(np.arange(len(numbers)), None))

        found: list[tuple[int, str]] = []
        order = np.argsort(self._lower.sum(axis=0), kind="stable")
        for start in range(0, len(order), _BATCH):
            bar = found[top - 1][0] if len(found) >= top else UNLIMITED // 2
            batch = order[start : start + _BATCH]
            if self._lower[:, batch[0]].sum() > bar:
                break
            self._run(self._tasks(batch, bar))
            if self._limits.should_stop():
                break
            costs = self._lower[:, batch].sum(axis=0).tolist()
            found = sorted(
                found
                + [
                    (cost, guesses[at])
                    for cost, at in zip(costs, batch, strict=True)
                    if cost <= bar
                ]
            )
            if self._limits.progress:
                alive = int((self._lower.sum(axis=0) <= bar)[order[start + _BATCH :]].sum())
                self._limits.progress(Progress(len(order) - alive, len(order), "words settled"))
        return [guess for _, guess in found[:top]]

    def _allowed(self, group: Leaf) -> Flags:
        table = self._workers.table
        allowed = flags_of(group.allowed, table.position.dictionary)[table.word_ids[self._numbers]]
        return allowed & (len(group.path) == self._fixed < table.left)

    def _tasks(self, batch: Ints, bar: int | None) -> Iterator[Task]:
        """Each group's limit is what the others' bounds leave of `bar`, as they stand by then."""
        for row, group in enumerate(self._groups):
            slack = (
                np.zeros(len(batch), np.int64)
                if bar is None
                else bar - self._lower[:, batch].sum(axis=0)
            )
            if (wanted := self._open[row, batch] & (slack >= 0)).any():
                limits = 1 + slack + (0 if bar is None else self._lower[row, batch])
                yield Task(
                    group.path, self._numbers[batch[wanted]], limits[wanted], FULL, whole=True
                )

    def _run(self, tasks: Iterable[Task]) -> None:
        rows = {group.path: row for row, group in enumerate(self._groups)}
        places = np.zeros(len(self._workers.table.word_of), np.int64)
        places[self._numbers] = np.arange(len(self._numbers))

        def record(task: Task, outcome: TaskResult) -> None:
            lower = self._lower[rows[task.path]]
            some = np.s_[:] if task.guesses[0] == NONE else places[task.guesses]
            lower[some] = np.maximum(lower[some], outcome.lower)

        self._workers.run(iter(tasks), record, self._limits.should_stop, Budget())
