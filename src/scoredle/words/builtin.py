"""The word lists that ship in the package."""

from pathlib import Path

from scoredle.errors import WordListError
from scoredle.phrases import listing, quoted

DEFAULT_LIST = "nyt"
_DATA = Path(__file__).parent / "data"
_FILES = {
    "nyt": ("nyt-words", "nyt-answers"),
    "nyt-2309": ("nyt-words", "nyt-2309-answers"),
    "original": ("original-words", "original-answers"),
}
LIST_NAMES = tuple(_FILES)


def read_builtin(name: str) -> tuple[list[str], list[str]]:
    """The dictionary and the answers of a built-in list, sorted."""
    if name not in _FILES:
        raise WordListError(f"Unknown word list {quoted(name)}: choose {listing(_FILES, 'or')}")
    words, answers = _FILES[name]
    return _read_data(words), _read_data(answers)


def _read_data(name: str) -> list[str]:
    return (_DATA / f"{name}.txt").read_text(encoding="utf-8").split()
