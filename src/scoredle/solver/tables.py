"""A position as the kernels see it, and the way back from their numbers to words and costs."""

from collections.abc import Iterable

import numpy as np

from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import LOSS
from scoredle.engine.search.state import HARD, NORMAL, STRICT
from scoredle.engine.search.table import Table, table_bytes
from scoredle.errors import TooLargeError
from scoredle.game.position import Position
from scoredle.rules.modes import Mode
from scoredle.sizes import show_size
from scoredle.solver.encoding import encode, numbers_of
from scoredle.solver.limits import Limits
from scoredle.threads import thread_count
from scoredle.trees.costs import Cost

_MODES = {Mode.NORMAL: NORMAL, Mode.HARD: HARD, Mode.STRICT: STRICT}


class PositionTable(Table):
    """The words in `extra` can be tried even if the mode or the guess list forbids them.

    Up to `fixed` guesses in a row may be given from outside.
    """

    def __init__(
        self, position: Position, limits: Limits, extra: Iterable[str] = (), fixed: int = 1
    ) -> None:
        dictionary = position.dictionary
        letters, legal, answers, weights, _ = encode(position)
        playable = np.union1d(legal, numbers_of(dictionary, extra)) if extra else legal
        if (needed := table_bytes(len(answers), len(playable), dictionary.length)) > limits.memory:
            raise TooLargeError(
                f"The exact search needs a table of {show_size(needed)} here, more than the "
                f"{show_size(limits.memory)} allowed: allow more memory, or use fewer answers",
                setting="memory",
            )
        self.position, self.weight = position, int(weights.sum())
        try:
            super().__init__(
                letters.take(playable, axis=0),
                np.isin(playable, legal),
                np.searchsorted(playable, answers),
                weights,
                mode=_MODES[position.mode],
                left=position.guesses_left,
                fixed=fixed,
                workers=thread_count(limits.threads) if limits.work is None else 1,
                threads=thread_count(limits.threads),
            )
        except MemoryError:
            raise TooLargeError(
                f"The system does not grant the memory for a table of {show_size(needed)}"
            ) from None
        self.word_numbers: Ints = playable[self.word_of]  # by guess, its place in the dictionary
        self._guesses = np.zeros(len(letters), np.int64)
        self._guesses[self.word_numbers] = np.arange(len(playable))

    def word(self, guess: int) -> str:
        return self.position.dictionary.words[int(self.word_numbers[guess])]

    def guesses(self, words: list[str]) -> Ints:
        return self._guesses[numbers_of(self.position.dictionary, words)]

    def groups(self, guess: int, answers: Ints) -> list[Ints]:
        """The groups into which a guess splits some answers, less the guess's own."""
        others = answers[answers != self.answer_of[guess]]
        labels = self.labels[others, guess]
        order = np.argsort(labels, kind="stable")
        cuts = np.flatnonzero(np.diff(labels[order])) + 1
        return np.split(others[order], cuts) if len(others) else []

    def unpack(self, packed: int | np.int64) -> Cost:
        """A bound that no total can reach, just short of another loss, means that loss."""
        losses = (int(packed) + LOSS // 2) // LOSS
        return Cost(losses, max(int(packed) - LOSS * losses, 0), self.weight)


def pack(cost: Cost) -> int:
    return LOSS * cost.losses + cost.total
