"""The word lists that ship in the package."""

import re
from pathlib import Path

from scoredle.errors import WordListError
from scoredle.phrases import listing, quoted
from scoredle.words.languages import LANGUAGES

DEFAULT_LIST = "nyt"
_DATA = Path(__file__).parent / "data"
_LISTS = {  # the dictionary's file, the answers' file, and the word lengths
    "nyt": ("nyt-words", "nyt-answers", range(5, 6)),
    "nyt-2309": ("nyt-words", "nyt-2309-answers", range(5, 6)),
    "original": ("original-words", "original-answers", range(5, 6)),
    "english": ("english/{}-words", "english/{}-answers", range(4, 12)),
}
NYT_LISTS, ENGLISH_LISTS = ("nyt", "nyt-2309", "original"), tuple(_LISTS)
_LISTS |= {code: (f"{code}/words", f"{code}/answers", range(5, 6)) for code in LANGUAGES}
LIST_NAMES = tuple(_LISTS)
COMMON_LISTS = (DEFAULT_LIST, *LANGUAGES)  # those that have the prior `common`


class NotDownloadedError(Exception):
    """A browser lacks the files of the language that is named. Its page then fetches them."""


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
    if name in LANGUAGES:
        if not (_DATA / name).exists():
            raise NotDownloadedError(name)
        return read_data(words), list(read_pairs(answers))
    return read_data(words.format(length)), read_data(answers.format(length))


def read_data(name: str) -> list[str]:
    return re.sub("#.*", "", (_DATA / f"{name}.txt").read_text(encoding="utf-8")).split()


def read_pairs(name: str) -> dict[str, str]:
    entries = read_data(name)
    return dict(zip(entries[::2], entries[1::2], strict=True))


def read_numbers(name: str) -> dict[str, int]:
    return {word: int(number) for word, number in read_pairs(name).items()}
