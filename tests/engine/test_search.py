"""The parts of the search against their twins. The whole is tested through `solve`."""

import random

import numpy as np
import pytest

from scoredle.engine.search.costs import LOSS, least_cost, merit_to_beat
from scoredle.engine.search.features import feature_codes, list_features
from scoredle.engine.search.memo import new_memo
from scoredle.engine.search.state import HARD, NORMAL, STRICT
from scoredle.engine.search.table import PatternTable
from scoredle.engine.search.worker import Worker

import naive
from samples import as_array, random_words

MODES = {"normal": NORMAL, "hard": HARD, "strict": STRICT}


class Sample:
    """A table of random words, with the words in the search's own numbering."""

    def __init__(self, seed, mode, answers, heaviest):
        rng = random.Random(seed)
        words = [*random_words(rng, 2 * answers + 150, alphabet="abcdefghij"), "zzzzz", "azzzz"]
        self.weights = {word: rng.randint(1, heaviest) for word in words[:answers]}
        self.table = PatternTable(
            as_array(words),
            np.ones(len(words), bool),
            np.arange(answers),
            np.array(list(self.weights.values())),
            ids=np.arange(len(words)),
            must_fit=np.zeros(len(words), bool),
            played=as_array(words)[:0],
            mode=MODES[mode],
            left=6,
            workers=1,
            threads=2,
        )
        self.guesses = [words[number] for number in self.table.word_of]
        self.answers = [self.guesses[number] for number in self.table.guess_of]

    def packed_after(self, guess):
        """The largest group of a guess, and the guesses that the search keeps there."""
        pattern, group = max(naive.groups(guess, self.answers).items(), key=lambda g: len(g[1]))
        worker = Worker(self.table, 0, new_memo(1 << 16))
        path = ((self.guesses.index(guess), self.answers.index(group[0])),)
        numbers, merits = worker.packed_guesses(path)
        kept = {self.guesses[number]: merit for number, merit in zip(numbers, merits, strict=True)}
        return pattern, {word: self.weights[word] for word in group}, kept


@pytest.mark.parametrize("heaviest", [1, 5])
def test_the_table_equals_its_twin(heaviest):
    sample = Sample(0, "normal", 60, heaviest)
    for column, guess in enumerate(sample.guesses):
        patterns = [naive.score(guess, answer) for answer in sample.answers]
        order = list(dict.fromkeys(patterns))
        assert sample.table.labels[:, column].tolist() == list(map(order.index, patterns))
        assert sample.table.merits[column] == naive.merit(guess, sample.weights)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("answers", "heaviest"), [(12, 1), (40, 3), (330, 1), (330, 2)])
def test_scans_find_the_legal_guesses_and_their_merits(mode, answers, heaviest):
    sample = Sample(answers, mode, answers, heaviest)
    for guess in ("zzzzz", "azzzz"):
        pattern, group, kept = sample.packed_after(guess)
        merits = {
            word: naive.merit(word, group)
            for word in sample.guesses
            if naive.is_legal(word, guess, pattern, mode)
        }
        useful = {word: merit for word, merit in merits.items() if merit > max(group.values())}
        assert kept.items() <= useful.items()
        assert list(kept.values()) == sorted(kept.values(), reverse=True)
        assert group.keys() <= kept.keys()
        assert mode != "strict" or kept == useful


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_dropped_guess_is_covered_by_a_kept_one(mode):
    def splits_as_finely(fine, coarse):
        pairs = {(naive.score(fine, word), naive.score(coarse, word)) for word in group}
        return len(pairs) == len(naive.groups(fine, group))

    sample = Sample(4, mode, 14, 1)
    _, group, kept = sample.packed_after("zzzzz")
    for word in set(sample.guesses) - set(kept):
        assert any(splits_as_finely(other, word) for other in kept)


def test_shared_features_tell_the_pattern():
    words = random_words(random.Random(0), 80, alphabet="abc")
    features, with_feature = list_features(feature_codes(as_array(words)))
    holders = np.unpackbits(with_feature, axis=1, bitorder="little")
    for number, guess in enumerate(words):
        shared = [tuple(holders[features[number], answer]) for answer in range(len(words))]
        patterns = [naive.score(guess, answer) for answer in words]
        assert (
            len(set(shared)) == len(set(patterns)) == len(set(zip(shared, patterns, strict=True)))
        )


@pytest.mark.parametrize("left", [2, 3])
def test_merit_to_beat_inverts_least_cost(left):
    for limit in [LOSS * losses + total for losses in range(4) for total in range(10, 35)]:
        for merit in range(1, 16):
            assert (least_cost(9, left, merit) < limit) == (merit > merit_to_beat(9, left, limit))
