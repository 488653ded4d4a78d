"""A position as the kernels see it, and the way back from their numbers to words and costs."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from scoredle.engine.arrays import Flags, Ints
from scoredle.engine.search.costs import LOSS, least_cost
from scoredle.engine.search.state import HARD, NONE, NORMAL, STRICT
from scoredle.engine.search.table import PatternTable, table_bytes
from scoredle.engine.search.ties import tie_key
from scoredle.engine.search.worker import Path
from scoredle.errors import TooLargeError
from scoredle.game.position import Position, key_of, rules_of, word_sets
from scoredle.parallel import thread_count
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import score
from scoredle.sizes import show_size
from scoredle.solver.encoding import (
    crude_flags,
    encode,
    flags_of,
    numbers_of,
    rare_flags,
    splits_of,
    word_flags,
)
from scoredle.solver.limits import Limits
from scoredle.trees.tree import Cost

_MODES = {Mode.NORMAL: NORMAL, Mode.HARD: HARD, Mode.STRICT: STRICT}


class PositionTable(PatternTable):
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
        must_fit = (
            ~flags_of(dictionary.lexicon.guess_set, dictionary)
            & dictionary.lexicon.answers_must_fit
        )
        self.position, self.weight = position, int(weights.sum())
        self._ties: Ints | None = None
        # All of a widened position's candidates stay playable, so no other shares its values.
        rules = f"{dictionary.lexicon.fingerprint} {position.mode}"
        try:
            super().__init__(
                letters.take(playable, axis=0),
                np.isin(playable, legal),
                np.searchsorted(playable, answers),
                weights,
                ids=playable,
                played=letters[numbers_of(dictionary, (clue.guess for clue in position.clues))],
                mode=_MODES[position.mode],
                left=position.guesses_left,
                fixed=fixed,
                salt=key_of(position) if position.widened else rules,
                must_fit=must_fit[playable],
                workers=thread_count(limits.threads),
                threads=thread_count(limits.threads),
            )
        except MemoryError:
            raise TooLargeError(
                f"The system does not grant the memory for a table of {show_size(needed)}"
            ) from None

    def word(self, guess: int) -> str:
        return self.position.dictionary.words[int(self.word_ids[guess])]

    def words(self, guesses: Ints) -> list[str]:
        return list(
            map(self.position.dictionary.words.__getitem__, self.word_ids[guesses].tolist())
        )

    def guesses(self, words: list[str]) -> Ints:
        return self.guess_of_id[numbers_of(self.position.dictionary, words)].astype(np.int64)

    def pattern(self, guess: int, answer: int) -> str:
        return score(self.word(guess), self.word(self.guess_of[answer]))

    @cached_property
    def useful_guesses(self) -> Ints:
        """The legal guesses that tell anything, by falling merit."""
        useful = self.legal & (self.merits > self.weights[0])
        return np.flatnonzero(useful & (self.answer_of != NONE) if self.left == 1 else useful)

    @cached_property
    def own_weights(self) -> Ints:
        """Each guess's weight as an answer, or 0."""
        return np.where(self.answer_of == NONE, 0, self.weights[self.answer_of])

    @cached_property
    def is_rare(self) -> Flags:
        return rare_flags(self.position.dictionary)[self.word_ids]

    @cached_property
    def oddness(self) -> Ints:
        """For each guess: 0 if it is familiar, 1 if not, and more if it is crude."""
        crude = crude_flags(self.position.dictionary)[self.word_ids]
        oddness: Ints = (2 * crude + self.is_rare).astype(np.int64)
        return oddness

    @property
    def players_ties(self) -> Ints:
        # It may compile, and a fork would then inherit the lock of Python 3.11's cached_property.
        if self._ties is None:
            self._ties = self._rank_ties()
        return self._ties

    def _rank_ties(self) -> Ints:
        words, encoded = self.word_ids.astype(np.int64), encode(self.position)
        largest = splits_of(encoded, words, self.threads).largest.astype(np.int64)
        is_probe = (~encoded.is_candidate[words]).astype(np.int64)
        ties: Ints = tie_key(self.oddness, largest, is_probe, words)
        return ties

    def is_among(self, words: frozenset[str]) -> Flags:
        return word_flags(self.position.dictionary.lexicon.index, words)[self.word_ids]

    def path_to(self, position: Position) -> Path | None:
        """The node of a later position of the same game, if the table has all that it needs."""
        root, lexicon = self.position, position.dictionary.lexicon
        made, candidates = len(root.clues), word_sets(position).candidates
        if position.clues[:made] != root.clues or rules_of(position) != rules_of(root):
            return None
        if position.widened and position != root:
            return None
        left = self.left - len(position.clues) + made
        if left < min(position.guesses_left, candidates.bit_count() + 1):
            return None
        guesses = [
            self.number(lexicon.index.number_of[guess]) for guess, _ in position.clues[made:]
        ]
        witness = int(self.answer_of[self.number(candidates.bit_length() - 1)])
        return None if NONE in guesses else tuple((guess, witness) for guess in guesses)

    def number(self, word_id: int) -> int:
        """That of a word of the dictionary, or NONE."""
        return int(self.guess_of_id[word_id]) if word_id < len(self.guess_of_id) else NONE

    def by_features(self, guesses: Ints) -> Ints:
        """A row for each guess: its features' ranks, by how evenly they divide the answers."""
        holders = np.bincount(self.features[self.guess_of].ravel(), None, len(self.with_feature))
        ranks = np.argsort(
            np.argsort(-np.minimum(holders, len(self.weights) - holders), kind="stable")
        )
        return np.sort(ranks[self.features[guesses]])

    def floors(self, path: Path, answers: Ints, merits: Ints) -> Ints:
        """The least that guesses of these merits can cost at a node."""
        weight, left = int(self.weights[answers].sum()), self.left - len(path)
        distinct, places = np.unique(merits, return_inverse=True)
        return np.array([least_cost(weight, left, merit) for merit in distinct.tolist()], np.int64)[
            places
        ]

    def groups(self, guess: int, answers: Ints) -> list[Ints]:
        """The groups into which a guess splits some answers, less the guess's own."""
        others = answers[answers != self.answer_of[guess]]
        labels = self.labels[others, guess]
        order = np.argsort(labels, kind="stable")
        cuts = np.flatnonzero(np.diff(labels[order])) + 1
        return np.split(others[order], cuts) if len(others) else []

    def unpack(self, packed: int | np.int64, weight: int | None = None) -> Cost:
        """A cost at the root, or at a node of this `weight`.

        A bound that no total can reach, just short of another loss, means that loss.
        """
        losses = (int(packed) + LOSS // 2) // LOSS
        return Cost(losses, max(int(packed) - LOSS * losses, 0), weight or self.weight)


def pack(cost: Cost) -> int:
    return LOSS * cost.losses + cost.total
