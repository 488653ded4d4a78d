import pytest

from scoredle import Dictionary, WordListError


@pytest.mark.parametrize(
    ("name", "answers", "words"),
    [("nyt", 3158, 14855), ("nyt-2309", 2309, 14855), ("original", 2315, 12972)],
)
def test_builtin_sizes(name, answers, words):
    dictionary = Dictionary.builtin(name)
    assert (len(dictionary.answers), len(dictionary), dictionary.length) == (answers, words, 5)


def test_words_are_normalised_sorted_and_include_the_answers():
    dictionary = Dictionary(["Slate ", "crane", "SLATE"], ["plumb"])
    assert dictionary.words == ("crane", "plumb", "slate")
    assert dictionary.answers == ("plumb",)
    assert "CRANE" in dictionary
    assert "brane" not in dictionary


def test_from_file(tmp_path):
    (tmp_path / "dictionary.txt").write_text("slate\ncrane\n")
    dictionary = Dictionary.from_file(tmp_path / "dictionary.txt")
    assert dictionary.words == dictionary.answers == ("crane", "slate")


@pytest.mark.parametrize("words", [[], ["crane", "cat"], ["crane", "ab-cd"]])
def test_bad_lists(words):
    with pytest.raises(WordListError):
        Dictionary(words)
