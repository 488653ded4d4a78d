"""From the options that name word lists and priors to a Dictionary."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from scoredle.errors import ScoredleError, WordListError
from scoredle.files import FilePath
from scoredle.phrases import quoted
from scoredle.rules.letters import MAX_LENGTH, MIN_LENGTH, USUAL_LENGTH, Spelling
from scoredle.words.builtin import DEFAULT_LIST
from scoredle.words.dictionary import Dictionary, from_list, noting, spelled_as, with_common
from scoredle.words.familiar import with_familiar_guesses
from scoredle.words.history import HISTORY
from scoredle.words.languages import LANGUAGES
from scoredle.words.priors import COMMON, FLAT
from scoredle.words.readers.columns import read_dates, read_weights
from scoredle.words.readers.lists import ANSWERS, UNKNOWN, USED, Reading, read_word_list


def load_dictionary(
    words: str | None = None,
    *,
    dictionary: FilePath | None = None,
    answer_list: FilePath | None = None,
    length: int | None = None,
    prior: FilePath | None = None,
    used: FilePath | None = None,
    guess_list: FilePath | None = None,
    encoding: str | None = None,
    column: str | None = None,
    weight_column: str | None = None,
    decimal: str | None = None,
    language: str | None = None,
    fold_accents: bool = False,
    skip_names: bool = False,
) -> Dictionary:
    """The dictionary that the command line's options of the same names describe."""
    if used is not None and prior != HISTORY:
        raise ScoredleError("Used words go with the prior history", setting="prior")
    if decimal not in (None, ".", ","):
        raise ScoredleError("The decimal mark is a dot or a comma", setting="decimal")
    spelling = spelling_for(words, language, fold_accents)
    reading = Reading(spelling, encoding, column, skip_names, weight_column, decimal)
    chosen = _playable_words(words, dictionary, length, reading)
    chosen = _with_prior(chosen, answer_list, prior, used, reading)
    return chosen if guess_list is None else _with_guess_list(chosen, guess_list, reading)


def spelling_for(words: str | None, language: str | None, fold_accents: bool) -> Spelling:
    """The list of a language has its own."""
    given = Spelling(language, fold_accents)
    if words in LANGUAGES and given.language not in (None, words):
        raise ScoredleError(f"The list {words} has its own language", setting="language")
    return LANGUAGES[words].spelling if words in LANGUAGES else given


def _with_guess_list(chosen: Dictionary, source: FilePath, reading: Reading) -> Dictionary:
    if source == "familiar":
        return with_familiar_guesses(chosen)
    if source == "all":
        return chosen._with(guess_list=None)
    if source == "answers":
        return chosen.with_guess_list(())
    found = read_word_list(source, chosen.length, reading)
    for word in (word for word in found.words if word not in chosen):
        found.report.skip(UNKNOWN, word)
    return noting(chosen.with_guess_list(filter(chosen.__contains__, found.words)), found)


def _with_prior(
    chosen: Dictionary,
    answer_list: FilePath | None,
    prior: FilePath | None,
    used: FilePath | None,
    reading: Reading,
) -> Dictionary:
    if prior is None or prior == FLAT.name:
        return _with_answer_list(chosen, answer_list, reading)
    if answer_list is not None:
        raise ScoredleError(
            "A prior names the answers, so it takes no answer list", setting="answer_list"
        )
    if prior == COMMON:
        return with_common(chosen)
    if prior == HISTORY:
        later: Iterable[tuple[str, date | None]] = ()
        if used is not None:
            later = read_dates(source := read_word_list(used, chosen.length, reading, USED))
            source.report.warn()
        return chosen.with_history(later)
    if str(prior).isalpha() and not Path(prior).exists():
        raise WordListError(
            f"Unknown prior {quoted(str(prior))}: choose flat, common, history or a file"
        )
    source = read_word_list(prior, chosen.length, reading, ANSWERS)
    weights = read_weights(source, reading.weight_column, reading.decimal)
    return noting(chosen.with_prior(weights, name=source.report.name), source)


def read_targets(path: FilePath, dictionary: Dictionary, reading: Reading) -> list[str]:
    """The words in a file, in order and with repeats."""
    found = read_word_list(path, dictionary.length, reading, ANSWERS)
    found.report.warn()
    return found.words


def _playable_words(
    name: str | None, path: FilePath | None, length: int | None, reading: Reading
) -> Dictionary:
    if name is not None and path is not None:
        raise ScoredleError("Choose only one of a built-in list and your own", setting="dictionary")
    if length is not None and not MIN_LENGTH <= length <= MAX_LENGTH:
        raise WordListError(f"Words have {MIN_LENGTH} to {MAX_LENGTH} letters, not {length}")
    if path is not None:
        return from_list(read_word_list(path, length, reading), reading)
    builtin = Dictionary.builtin(name or DEFAULT_LIST, length or USUAL_LENGTH)
    if reading.spelling == builtin.lexicon.spelling:
        return builtin
    return spelled_as(reading.spelling, builtin.words, builtin.answers, builtin.name)


def _with_answer_list(chosen: Dictionary, path: FilePath | None, reading: Reading) -> Dictionary:
    if path is None:
        return chosen
    if path == "all":
        return chosen.with_answers(chosen.words, name="all")
    answers = read_word_list(path, chosen.length, reading, ANSWERS)
    return noting(chosen.with_answers(answers.word_of.values(), name=answers.report.name), answers)
