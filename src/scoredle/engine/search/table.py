"""Everything that the workers on one position share: above all, its table of labels."""

import hashlib

import numpy as np

from scoredle.engine.arrays import Codes, Flags, Ints, Numbers, aligned
from scoredle.engine.kernels import kernel
from scoredle.engine.lanes import LANES, padded, store
from scoredle.engine.patterns import by_place, score_lanes
from scoredle.engine.ranges import over_ranges
from scoredle.engine.search.features import (
    feature_codes,
    feature_sets,
    letter_features,
    list_features,
)
from scoredle.engine.search.state import HARD, NONE, STRICT
from scoredle.engine.search.traps import new_traps

_ROOM_FOR_PARTS = 1 << 24  # cells that a worker's arena has for the views of parts


def table_bytes(answers: int, guesses: int, length: int) -> int:
    return answers * padded(guesses) * _label_type(answers, length).itemsize


def _label_type(answers: int, length: int) -> np.dtype[np.unsignedinteger]:
    """Wide enough to count a column's labels, not only to hold them."""
    return np.min_scalar_type(min(answers, 3**length))


class PatternTable:
    """A position, renumbered for the search.

    `words` are the guesses' letters, `answers` indexes them, and `weights` goes with `answers`.
    Words that `must_fit` are legal only where they may be the answer.
    `word_of` leads from the search's guess numbers back to the rows of `words`.

    Tables can share a memo. For that, `ids` has each word's number in the dictionary, and `played`
    the letters of the guesses that led to the position. `salt` keeps other words and rules apart.
    """

    def __init__(
        self,
        words: Codes,
        legal: Flags,
        answers: Ints,
        weights: Ints,
        *,
        ids: Ints,
        played: Codes,
        mode: int,
        left: int,
        fixed: int = 1,
        salt: str = "",
        must_fit: Flags,
        workers: int,
        threads: int,
    ) -> None:
        by_weight = np.argsort(-weights, kind="stable")
        answers, self.weights = answers[by_weight], weights[by_weight].astype(np.int64)
        self.mode, self.workers = mode, workers
        # Every guess but a forced one rules out a word, so further guesses would never be used.
        self.left = min(left, len(answers) + max(fixed, 1))  # a fixed guess may tell nothing
        self.stride = padded(len(words))
        self.size = len(answers) * self.stride
        self.arena_size = self.size + min(self.size, _ROOM_FOR_PARTS) + 128 * self.stride
        self.threads = threads
        dtype = _label_type(len(answers), words.shape[1])
        self.cells = aligned(self.size + workers * self.arena_size, dtype)

        merits, spans = self._label(words, words[answers])
        merits[answers] += self.weights
        self.word_of = np.argsort(-merits[: len(words)], kind="stable")
        self._sort_columns()
        self.merits, self.spans = merits[self.word_of], spans[self.word_of]
        self.legal = legal[self.word_of]
        self.must_fit = must_fit[self.word_of]
        self.guess_of = np.argsort(self.word_of)[answers].astype(np.int32)
        self.answer_of = np.full(len(words), NONE, np.int32)
        self.answer_of[self.guess_of] = np.arange(len(answers))
        self.word_ids = ids[self.word_of].astype(np.int32)
        self.guess_of_id = np.full(ids.max() + 1, NONE, np.int32)
        self.guess_of_id[self.word_ids] = np.arange(len(words))

        codes = feature_codes(words.take(self.word_of, axis=0))
        self.features, self.with_feature = list_features(codes)
        self.answer_features = feature_sets(self.features[self.guess_of], len(self.with_feature))
        in_table = np.flatnonzero(np.bincount(codes.ravel("K")))
        self.letter_features = letter_features(in_table, words.shape[1])
        rules = _restricting_features(played, words[answers[:1]], mode)
        self.known = np.isin(in_table, rules)
        self.rules_key = np.bitwise_xor.reduce(_random_keys("features", rules))
        self.answer_keys = _random_keys("answers", ids[answers])
        self.feature_keys = _random_keys("features", in_table)
        self.left_keys = _random_keys(f"left{salt}", np.arange(self.left + 1))
        self.traps = new_traps()

    @property
    def labels(self) -> Codes:
        """A row for each answer, a column for each guess."""
        return self.cells[: self.size].reshape(-1, self.stride)

    def _label(self, words: Codes, answers: Codes) -> tuple[Ints, Ints]:
        merits, spans = np.zeros((2, self.stride), np.int64)
        columns = by_place(words)

        def label(start: int, stop: int) -> None:
            block = np.empty((len(answers), LANES), words.dtype)
            by_code = np.full((2, 3 ** words.shape[1]), NONE, np.int32)
            _fill_labels(
                columns,
                answers,
                self.weights,
                start,
                stop,
                block,
                by_code,
                self.labels,
                merits,
                spans,
            )

        over_ranges(label, self.stride, len(answers), self.threads)
        return merits, spans

    def _sort_columns(self) -> None:
        def sort(start: int, stop: int) -> None:
            for row in self.labels[start:stop]:
                row[: len(self.word_of)] = row.take(self.word_of)

        over_ranges(sort, len(self.weights), self.stride, self.threads)


@kernel
def _fill_labels(
    guesses: Codes,
    answers: Codes,
    weights: Ints,
    start: int,
    stop: int,
    block: Codes,
    by_code: Numbers,
    labels: Codes,
    merits: Ints,
    spans: Ints,
) -> None:
    for first in range(start, stop, LANES):
        for row in range(len(answers)):
            store(block, row * LANES, score_lanes(guesses, first, answers, row))
        for guess in range(first, first + LANES):
            for row in range(len(answers)):
                code = block[row, guess - first]
                if by_code[0, code] != guess:
                    by_code[0, code], by_code[1, code] = guess, spans[guess]
                    spans[guess] += 1
                    merits[guess] += weights[row]
                block[row, guess - first] = by_code[1, code]
        for row in range(len(answers)):
            for lane in range(LANES):
                labels[row, first + lane] = block[row, lane]


def _restricting_features(played: Codes, answer: Codes, mode: int) -> Ints:
    """Hard mode demands the features that the answer has, and strict mode also bans the others."""
    tested = np.flatnonzero(np.bincount(feature_codes(played).ravel()))
    return tested[(mode == STRICT) | ((mode == HARD) & np.isin(tested, feature_codes(answer)))]


def _random_keys(purpose: str, numbers: Ints) -> Ints:
    """128 bits for each number, the same in every table and on every machine."""
    digest = hashlib.shake_128(purpose.encode()).digest(16 * (int(numbers.max(initial=0)) + 1))
    return np.frombuffer(digest, "<i8").reshape(-1, 2)[numbers].astype(np.int64)
