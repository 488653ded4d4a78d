import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoredle import Dictionary, IllegalGuessError, Scoredle, ScoredleError
from scoredle.rules.keyboards import keyboard_rows
from scoredle.rules.letters import PLAIN, Spelling, is_word, word_length

SPELLINGS = [PLAIN, Spelling("tr"), Spelling(None, True), Spelling("es", True)]


@pytest.mark.parametrize(
    ("answer", "guess", "pattern"),
    [
        ("größe", "GRÜẞE", "GGNGG"),
        ("käfig", "ka\u0308fig", "GGGGG"),
        ("käfig", "kafig", "GNGGG"),
        ("σοφος", "ΛΟΓΟΣ", "NGNGG"),
        ("σκαλα", "λογος", "YNNNY"),
        ("ta\u0331sko", "tasko", "GNGGG"),
        ("किताब", "ताकिब", "YYG"),
        ("aaaaa", "aaaab", "GGGGN"),
    ],
)
def test_a_letter_is_a_grapheme(answer, guess, pattern):
    assert Scoredle(answer).guess_and_check_word(guess) == pattern


def test_turkish_case():
    dictionary = Dictionary(["İNSAN", "ILICA", "İLİKA"], language="tr-TR")
    game = Scoredle("insan", dictionary, mode="hard")
    game.test("İLİKA")
    with pytest.raises(IllegalGuessError, match="1st letter must be İ"):
        game.test("ILICA")
    assert dictionary.capitals("ılıca insan") == "ILICA İNSAN"


def test_folding_accents():
    assert Dictionary(["élève", "cœur", "façon"], fold_accents=True).words == (
        "coeur",
        "eleve",
        "facon",
    )
    assert Dictionary(["sueño", "árbol"], fold_accents=True, language="es").words == (
        "arbol",
        "sueño",
    )
    assert Dictionary(["élève"], fold_accents=True).lookup("ÉLEVE") == "eleve"


@given(
    st.text(st.characters(categories=("L", "Mn")), min_size=1, max_size=6),
    st.sampled_from(SPELLINGS),
)
def test_a_stored_word_is_stable_and_keeps_its_length_in_capitals(text, spelling):
    word = spelling.normalise(text)
    assert spelling.normalise(word) == word
    assert not is_word(word) or word_length(spelling.capitals(word)) == word_length(word)


def test_a_language_is_a_code():
    with pytest.raises(ScoredleError, match="such as tr"):
        Spelling("turkish")


@pytest.mark.parametrize("alphabet", ["abcxyzäöüß", "абвгдеёжі", "αβγσά", "אבגד"])
def test_a_keyboard_has_each_letter_once(alphabet):
    assert sorted(key for row in keyboard_rows(alphabet) for key in row) == sorted(alphabet)
