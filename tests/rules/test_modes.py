import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode, why_illegal

import naive

WORDS = st.text("abc", min_size=4, max_size=4)


@pytest.mark.parametrize(
    ("clue", "guess", "mode", "reason"),
    [
        ("alley=NYYNN", "slows", "hard", "Guess must contain two Ls"),
        ("alley=NYYNN", "falls", "hard", None),
        ("alley=NYYNN", "slows", "strict", "Guess must contain two Ls"),
        ("alley=NYYNN", "falls", "strict", "Guess must not contain A"),
        ("crane=NGNNY", "lemon", "hard", "2nd letter must be R"),
        ("crane=NGNNY", "drift", "hard", "Guess must contain E"),
        ("crane=NGNNY", "drive", "strict", "5th letter must not be E"),
        ("speed=NNYNN", "eerie", "strict", "Guess must contain only one E"),
        ("crane=NGNNY", "lumpy", "normal", None),
    ],
)
def test_reasons(clue, guess, mode, reason):
    assert why_illegal(guess, [Clue(*clue.split("="))], Mode(mode)) == reason


@given(WORDS, st.lists(WORDS, max_size=3), WORDS, st.sampled_from(Mode))
def test_legality_equals_its_twin(word, guesses, answer, mode):
    clues = [Clue(guess, naive.score(guess, answer)) for guess in guesses]
    legal = all(naive.is_legal(word, *clue, mode) for clue in clues)
    assert (why_illegal(word, clues, mode) is None) == legal
