"""Reading word lists from files."""

from scoredle.errors import WordListError
from scoredle.files import FilePath
from scoredle.words.decoding import read_text


def read_entries(path: FilePath) -> list[str]:
    """The lines of a word-a-line file, in order."""
    entries = read_text(path).split()
    if not entries:
        raise WordListError(f"{path} is empty: it needs a word a line")
    return entries
