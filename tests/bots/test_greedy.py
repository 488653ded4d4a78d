import random

import pytest

from scoredle import Dictionary, GameOverError, Position, hint
from scoredle.bots.strategies import named_strategy
from scoredle.solver.limits import Limits

import naive
from samples import MODES, random_dictionary
from sweeps import slow

ORIGINAL = Dictionary.builtin("original")


@pytest.mark.parametrize(
    ("dictionary", "guess", "bits"),
    [
        (ORIGINAL, "soare", 5.8860),
        (Dictionary.builtin("nyt"), "tarse", 5.8876),
        slow(ORIGINAL.with_answers(ORIGINAL.words), "tares", 6.1941),
    ],
)
def test_best_first_word(dictionary, guess, bits):
    best = hint(Position(dictionary), "entropy").suggestions[0]
    assert (best.guess, round(best.bits, 4)) == (guess, bits)


@pytest.mark.parametrize("strategy", ["entropy", "minimax"])
@pytest.mark.parametrize("mode", MODES)
def test_choices_equal_their_twin(strategy, mode):
    for seed in range(15):
        dictionary = random_dictionary(seed, words=80, answers=50, alphabet="abcde")
        answer = random.Random(seed).choice(dictionary.answers)
        position = Position(dictionary, mode=mode, max_guesses=seed % 4 + 1)
        while not position.over:
            guess = hint(position, strategy).suggestions[0].guess
            assert guess == naive.greedy_guess(
                strategy, position.legal, position.likely, position.guesses_left
            )
            assert named_strategy(strategy, position, None, Limits())(position) == guess
            position = position.after(guess, naive.score(guess, answer))


def test_a_hint_widens_when_no_likely_word_fits():
    result = hint(
        Position(clues=["kefir=GGGGN"], dictionary=Dictionary(["kefir", "kefis"], ["kefir"]))
    )
    assert (result.valid, result.likely, result.widened) == (1, 0, True)
    assert result.suggestions[0].guess == "kefis"


def test_no_hint_after_the_end():
    with pytest.raises(GameOverError):
        hint(Position(clues=["crane=NNNNN"], max_guesses=1))
