"""Which words most players know, and which they would rather not be offered."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from scoredle.words.builtin import LIST_NAMES, list_lengths, read_data
from scoredle.words.dictionary import Dictionary

FAMILIAR_USAGE = 20  # words from about here on are known to nearly every adult

_ENDINGS = ("", "s", "es", "d", "ed", "ing")


def knows_familiarity(dictionary: Dictionary) -> bool:
    """False for a user's own list, of words or of answers, which may be in any language."""
    builtin = dictionary.lexicon.base_name
    has_own_answers = dictionary.name != builtin and dictionary.answers != dictionary.words
    is_builtin = builtin in LIST_NAMES and dictionary.length in list_lengths(builtin)
    return is_builtin and not has_own_answers


def familiar_words(dictionary: Dictionary) -> frozenset[str]:
    """The playable words that nearly everyone knows. For a user's list, its answers stand in."""
    return _familiar(dictionary, knows_familiarity(dictionary))


def is_familiar(dictionary: Dictionary, word: str) -> bool | None:
    return word in familiar_words(dictionary) if knows_familiarity(dictionary) else None


def is_rare(dictionary: Dictionary, word: str) -> bool:
    """Whether a word is known not to be familiar."""
    return is_familiar(dictionary, word) is False


def by_usage(dictionary: Dictionary, words: Iterable[str]) -> list[str]:
    """The commonest first, as far as that is known, and else from A to Z."""
    used = usage(dictionary.length) if knows_familiarity(dictionary) else {}
    return sorted(words, key=lambda word: (-used.get(word, 0), word))


def with_familiar_guesses(dictionary: Dictionary) -> Dictionary:
    """The bots play familiar words, and any other answer only while it fits the clues."""
    words = familiar_words(dictionary)
    must_fit = not words.issuperset(dictionary.answers)
    return dictionary._with(guess_list=words, answers_must_fit=must_fit)


@cache
def usage(length: int) -> Mapping[str, int]:
    """About how often people use each English word in 50 million. Those never used are left out."""
    entries = read_data(f"english/{length}-usage")
    return dict(zip(entries[::2], map(int, entries[1::2]), strict=True))


@cache
def crude_words() -> frozenset[str]:
    return inflected("slurs") | inflected("profanity")


@cache
def inflected(name: str) -> frozenset[str]:
    """The words of a data file, with their plurals and verb forms."""
    return frozenset(stem + ending for stem in read_data(name) for ending in _ENDINGS)


@lru_cache(maxsize=8)
def _familiar(dictionary: Dictionary, is_known: bool) -> frozenset[str]:
    if not is_known:
        return frozenset(dictionary.answers)
    used = (word for word, count in usage(dictionary.length).items() if count >= FAMILIAR_USAGE)
    return frozenset(filter(dictionary.lexicon.index.number_of.__contains__, used)) - crude_words()


def wiktionary(dictionary: Dictionary) -> str:
    """The address of a word's meaning, with {} for the word."""
    return "https://en.wiktionary.org/wiki/{}" + "#English" * knows_familiarity(dictionary)
