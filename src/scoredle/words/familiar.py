"""Which words most players know, and which they would rather not be offered."""

from functools import cache, lru_cache

from scoredle.words.builtin import LIST_NAMES, list_lengths, read_builtin, read_data
from scoredle.words.dictionary import Dictionary

_ENDINGS = ("", "s", "es", "d", "ed", "ing")


def familiar_words(dictionary: Dictionary) -> frozenset[str]:
    """A built-in list's answers and its common English words. For a user's list, its answers."""
    return _familiar(dictionary, dictionary.name)  # equal dictionaries may differ in name


def crude_words() -> frozenset[str]:
    return inflected("slurs") | inflected("profanity")


@cache
def inflected(name: str) -> frozenset[str]:
    """The words of a data file, with their plurals and verb forms."""
    return frozenset(stem + ending for stem in read_data(name) for ending in _ENDINGS)


@lru_cache(maxsize=8)
def _familiar(dictionary: Dictionary, name: str) -> frozenset[str]:
    builtin, length = dictionary._base_name, dictionary.length
    has_own_answers = name != builtin and dictionary.answers != dictionary.words
    if has_own_answers or builtin not in LIST_NAMES or length not in list_lengths(builtin):
        return frozenset(dictionary.answers)
    answers = read_builtin(builtin, length)[1] if name != builtin else dictionary.answers
    common = frozenset(read_data(f"english/{length}-answers")) - crude_words()
    return frozenset(answers) | common.intersection(dictionary.words)
