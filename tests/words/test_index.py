import random
from itertools import product

import pytest

from scoredle import Dictionary
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode
from scoredle.words.index import WordIndex

import naive
from samples import random_words

PATTERNS = ["".join(tiles) for tiles in product("GYN", repeat=5)]


def assert_equals_rescoring(index, guess):
    groups = naive.groups(guess, index.words)
    for pattern in PATTERNS:
        assert index.words_in(index.fitting(Clue(guess, pattern))) == groups.get(pattern, [])


@pytest.mark.parametrize(("seed", "alphabet"), [(0, "abcd"), (1, "abcd"), (2, "abвг")])
def test_every_guess_and_pattern_equals_rescoring(seed, alphabet):
    index = WordIndex(tuple(sorted(random_words(random.Random(seed), 60, alphabet=alphabet))), 5)
    for guess in index.words:
        assert_equals_rescoring(index, guess)


@pytest.mark.parametrize("guess", ["speed", "mamma", "crane"])
def test_the_real_dictionary_equals_rescoring(guess):
    assert_equals_rescoring(Dictionary.builtin().lexicon.index, guess)


@pytest.mark.parametrize("mode", Mode)
def test_allowed_words_equal_their_twin(mode):
    rng = random.Random(1)
    words = tuple(sorted(random_words(rng, 150, alphabet="abcd")))
    index = WordIndex(words, 5)
    for guess in words[:60]:
        clue = Clue(guess, naive.score(guess, rng.choice(words)))
        legal = [word for word in words if naive.is_legal(word, *clue, mode)]
        assert index.words_in(index.allowed(clue, mode)) == legal
