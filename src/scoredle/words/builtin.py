"""The word lists that ship in the package."""

import re
from pathlib import Path

from scoredle.errors import WordListError
from scoredle.phrases import listing, quoted

DEFAULT_LIST = "nyt"
_DATA = Path(__file__).parent / "data"
_LISTS = {  # the dictionary's file, the answers' file, and the word lengths
    "nyt": ("nyt-words", "nyt-answers", range(5, 6)),
    "nyt-2309": ("nyt-words", "nyt-2309-answers", range(5, 6)),
    "original": ("original-words", "original-answers", range(5, 6)),
    "english": ("english/{}-words", "english/{}-answers", range(4, 12)),
}
LIST_NAMES = tuple(_LISTS)


def list_lengths(name: str) -> range:
    if name not in _LISTS:
        raise WordListError(f"Unknown word list {quoted(name)}: choose {listing(_LISTS, 'or')}")
    return _LISTS[name][2]


def read_builtin(name: str, length: int) -> tuple[list[str], list[str]]:
    """The dictionary and the answers of a built-in list, sorted."""
    if length not in list_lengths(name):
        english = list_lengths("english")
        raise WordListError(
            f"The word list {name} has no words of {length} letters: the list english has "
            f"{english[0]} to {english[-1]}, or you can bring your own",
            setting="words",
        )
    words, answers, _ = _LISTS[name]
    return read_data(words.format(length)), read_data(answers.format(length))


def read_data(name: str) -> list[str]:
    return re.sub("#.*", "", (_DATA / f"{name}.txt").read_text(encoding="utf-8")).split()
