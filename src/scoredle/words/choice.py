"""From the options that name word lists to a Dictionary."""

from scoredle.errors import ScoredleError, WordListError
from scoredle.files import FilePath
from scoredle.rules.letters import MAX_LENGTH, MIN_LENGTH, PLAIN, USUAL_LENGTH, Spelling
from scoredle.words.builtin import DEFAULT_LIST
from scoredle.words.dictionary import Dictionary
from scoredle.words.reader import MALFORMED, OTHER_LENGTH, Reading, read_word_list


def load_dictionary(
    words: str | None = None,
    *,
    dictionary: FilePath | None = None,
    answer_list: FilePath | None = None,
    length: int | None = None,
    encoding: str | None = None,
    column: str | None = None,
    language: str | None = None,
    fold_accents: bool = False,
    skip_names: bool = False,
) -> Dictionary:
    """The dictionary that the command line's options of the same names describe."""
    if words is not None and dictionary is not None:
        raise ScoredleError("Choose only one of --words and --dictionary")
    if length is not None and not MIN_LENGTH <= length <= MAX_LENGTH:
        raise WordListError(f"Words have {MIN_LENGTH} to {MAX_LENGTH} letters, not {length}")
    reading = Reading(Spelling(language, fold_accents), encoding, column, skip_names)
    if dictionary is not None:
        chosen = Dictionary._from_list(read_word_list(dictionary, length, reading), reading)
    else:
        chosen = Dictionary.builtin(words or DEFAULT_LIST, length or USUAL_LENGTH)
        if reading.spelling != PLAIN:
            chosen = Dictionary(
                chosen.words, chosen.answers, name=chosen.name, **vars(reading.spelling)
            )
    if answer_list is None:
        return chosen
    if answer_list == "all":
        return chosen.with_answers(chosen.words)
    answers = read_word_list(answer_list, chosen.length, reading, answers=True)
    return chosen.with_answers(answers.word_of.values())._noting(answers)


def read_targets(path: FilePath, dictionary: Dictionary, reading: Reading) -> list[str]:
    """The words in a file, in order and with repeats. Any that cannot be played get a warning."""
    found = read_word_list(path, dictionary.length, reading, answers=True)
    found.report.warn(MALFORMED, OTHER_LENGTH)
    return found.words
