from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoredle import Dictionary, PatternError, Position
from scoredle.rules.clues import Clue, best_colours, why_impossible
from scoredle.rules.patterns import partition, read_pattern, score

import naive

WORDS = st.text("abcd", min_size=5, max_size=5)
CASES = """
abcde fghij NNNNN, abcde afghi GNNNN, abcde faghi NYNNN, abcde aafgh GNNNN, abade aafgh GYNNN,
abade fafaa NYNYN, apple arise GNNNG, hello leaal YGNNY, abate aboat GGNYY, abate aboot GGNNY,
about aboot GGGNG, about abuxu GGYNN, about abuut GGNGG, aboot aboto GGGYY, dread added YYNYG,
skill label YNNNG
"""


@pytest.mark.parametrize(("answer", "guess", "pattern"), [c.split() for c in CASES.split(",")])
def test_known_patterns_keep_their_answer(answer, guess, pattern):
    assert score(guess, answer) == pattern
    assert Position(Dictionary([answer, guess]), [(guess, pattern)]).valid == (answer,)


@given(WORDS, WORDS)
def test_score_equals_its_twin(guess, answer):
    assert score(guess, answer) == naive.score(guess, answer)


@given(st.lists(st.tuples(*[st.sampled_from([*"abxé", "x\u0301", "b\u0301"])] * 3), min_size=1))
def test_partition_equals_its_twin(spellings):
    expected = {}
    for letters in spellings:
        expected.setdefault(naive.score(spellings[0], letters), []).append("".join(letters))
    words = list(map("".join, spellings))
    assert list(partition(words[0], words).items()) == list(expected.items())


@pytest.mark.parametrize("guess", ["abcd", "aabc", "abab", "aaab", "aaaa", "abca"])
def test_impossible_patterns_are_those_that_no_string_shows(guess):
    shown = {naive.score(guess, answer) for answer in product("abcdz", repeat=4)}
    patterns = map("".join, product("GYN", repeat=4))
    assert {p for p in patterns if not why_impossible(Clue(guess, p))} == shown


@pytest.mark.parametrize("text", ["gynbx", "21000", "🟩🟨⬛⬜️⬛", "🟧🟦_.-", "G Y N N N"])
def test_patterns_are_read_generously(text):
    assert read_pattern(text, 5) == "GYNNN"


@pytest.mark.parametrize(("text", "cause"), [("GYN", "3 tiles"), ("GYNQN", "'Q'"), ("", "0 tiles")])
def test_malformed_patterns(text, cause):
    with pytest.raises(PatternError, match=cause):
        read_pattern(text, 5)


def test_a_key_keeps_its_best_colour():
    colours = best_colours([Clue("alley", "NGNYN"), Clue("label", "YNNGN")])
    assert colours == {"a": "N", "l": "G", "e": "G", "y": "N", "b": "N"}
