"""From the options that name word lists to a Dictionary."""

from scoredle.errors import ScoredleError, WordListError
from scoredle.files import FilePath
from scoredle.words.builtin import DEFAULT_LIST
from scoredle.words.dictionary import Dictionary
from scoredle.words.reader import read_entries


def choose_dictionary(
    words: str | None = None,
    dictionary: FilePath | None = None,
    answer_list: FilePath | None = None,
    length: int | None = None,
) -> Dictionary:
    """A built-in list or a file, with its own answers, those of a file, or "all"."""
    if words is not None and dictionary is not None:
        raise ScoredleError("Choose only one of --words and --dictionary")
    if dictionary is None:
        chosen = Dictionary.builtin(DEFAULT_LIST if words is None else words)
    else:
        chosen = Dictionary.from_file(dictionary)
    if length not in (None, chosen.length):
        raise WordListError(f"The word list {chosen.name} has no words of {length} letters")
    if answer_list is None:
        return chosen
    return chosen.with_answers(chosen.words if answer_list == "all" else read_entries(answer_list))
