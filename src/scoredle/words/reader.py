"""Reading word lists from files."""

from pathlib import Path

from scoredle.errors import ScoredleError, WordListError
from scoredle.files import FilePath


def read_text(path: FilePath, refusal: type[ScoredleError] = WordListError) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise refusal(f"Cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise refusal(f"Cannot read {path}: save it as UTF-8 text") from None


def read_entries(path: FilePath) -> list[str]:
    """The lines of a word-a-line file, in order."""
    entries = read_text(path).split()
    if not entries:
        raise WordListError(f"{path} is empty: it needs a word a line")
    return entries
