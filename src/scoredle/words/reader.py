"""Reading word lists from files."""

from os import PathLike
from pathlib import Path

from scoredle.errors import WordListError

FilePath = str | PathLike[str]


def read_entries(path: FilePath) -> list[str]:
    """The lines of a word-a-line file, in order."""
    try:
        entries = Path(path).read_text(encoding="utf-8-sig").split()
    except OSError as error:
        raise WordListError(f"Cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise WordListError(f"Cannot read {path}: save it as UTF-8 text") from None
    if not entries:
        raise WordListError(f"{path} is empty: it needs a word a line")
    return entries
