import random

import numpy as np
import pytest

from scoredle.engine import ranges
from scoredle.engine.patterns import pattern_table
from scoredle.engine.splits import measure_splits

import naive
from samples import as_array, random_words

SHAPES = [(5, 300, 40), (5, 129, 300), (2, 20, 20), (5, 1, 1), (6, 150, 30), (11, 150, 30)]


@pytest.fixture(autouse=True)
def _small_tasks(monkeypatch):
    monkeypatch.setattr(ranges, "_MIN_CELLS", 1)


@pytest.mark.parametrize(("length", "guess_count", "answer_count"), SHAPES)
def test_pattern_table_equals_its_twin(length, guess_count, answer_count):
    rng = random.Random(guess_count)
    guesses = random_words(rng, guess_count, length, "abcd")
    answers = random_words(rng, answer_count, length, "abcd") + guesses[:1]
    expected = [[naive.code(naive.score(guess, answer)) for guess in guesses] for answer in answers]
    assert pattern_table(as_array(guesses), as_array(answers), threads=3).tolist() == expected


@pytest.mark.parametrize(("length", "guess_count", "answer_count"), SHAPES)
def test_splits_equal_their_twin(length, guess_count, answer_count):
    rng = random.Random(answer_count)
    guesses = random_words(rng, guess_count, length)
    weight = {answer: rng.randint(1, 9) for answer in random_words(rng, answer_count, length)}
    weights = np.array(list(weight.values()))
    splits = measure_splits(as_array(guesses), as_array(list(weight)), weights, threads=3)
    for number, guess in enumerate(guesses):
        groups = naive.groups(guess, weight).values()
        masses = [sum(map(weight.get, group)) for group in groups]
        assert splits.bits[number] == pytest.approx(naive.entropy(masses), abs=1e-11)
        assert splits.groups[number] == len(groups)
        assert splits.largest[number] == max(map(len, groups))
        assert splits.heaviest[number] == max(masses)
