"""Which words most players know, and which they would rather not be offered."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from scoredle.words.builtin import ENGLISH_LISTS, list_lengths, read_data, read_numbers, read_pairs
from scoredle.words.dictionary import Dictionary
from scoredle.words.languages import LANGUAGES

FAMILIAR_USAGE = 20  # words from about here on are known to nearly every adult

_ENDINGS = ("", "s", "es", "d", "ed", "ing")


def knows_familiarity(dictionary: Dictionary) -> bool:
    """False for a user's own list, of words or of answers, which may be in any language."""
    builtin = dictionary.lexicon.base_name
    has_own_answers = dictionary.name != builtin and dictionary.answers != dictionary.words
    is_builtin = builtin in ENGLISH_LISTS and dictionary.length in list_lengths(builtin)
    return (is_builtin or bool(dictionary.lexicon.language)) and not has_own_answers


def is_english(dictionary: Dictionary) -> bool:
    """As far as that is known."""
    return knows_familiarity(dictionary) and not dictionary.lexicon.language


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
    used = (
        usage(dictionary.lexicon.base_name, dictionary.length)
        if knows_familiarity(dictionary)
        else {}
    )
    return sorted(words, key=lambda word: (-used.get(word, 0), word))


def with_familiar_guesses(dictionary: Dictionary) -> Dictionary:
    """The bots play familiar words, and any other answer only while it fits the clues."""
    words = familiar_words(dictionary)
    must_fit = not words.issuperset(dictionary.answers)
    return dictionary._with(guess_list=words, answers_must_fit=must_fit)


@cache
def usage(name: str, length: int) -> Mapping[str, int]:
    """About how often people use a built-in list's words in 50 million. Rare ones are left out."""
    return read_numbers(f"{name}/usage" if name in LANGUAGES else f"english/{length}-usage")


def crude_words(dictionary: Dictionary) -> frozenset[str]:
    lexicon = dictionary.lexicon
    return _crude(lexicon.base_name) if lexicon.language else inflected("slurs", "profanity")


@cache
def _crude(code: str) -> frozenset[str]:
    return frozenset(read_data(f"{code}/crude"))


@cache
def inflected(*names: str) -> frozenset[str]:
    """The words of some data files, with their plurals and verb forms."""
    stems = (stem for name in names for stem in read_data(name))
    return frozenset(stem + ending for stem in stems for ending in _ENDINGS)


@lru_cache(maxsize=8)
def _familiar(dictionary: Dictionary, is_known: bool) -> frozenset[str]:
    if not is_known:
        return frozenset(dictionary.answers)
    lexicon = dictionary.lexicon
    counts = usage(lexicon.base_name, lexicon.length)
    used = (word for word, count in counts.items() if count >= FAMILIAR_USAGE)
    return frozenset(filter(lexicon.index.number_of.__contains__, used)) - crude_words(dictionary)


def like_words(dictionary: Dictionary, typed: str) -> list[str]:
    """The familiar words that are one slip of the finger away, the commonest first."""
    places = range(len(typed))
    swaps = {typed[:at] + typed[at : at + 2][::-1] + typed[at + 2 :] for at in places}
    changes = {typed[:at] + key + typed[at + 1 :] for at in places for key in dictionary.alphabet}
    near = set(map(dictionary.lexicon.as_listed, swaps | changes))
    return by_usage(dictionary, near & familiar_words(dictionary))


def wiktionary(dictionary: Dictionary) -> str:
    """The address of a word's meaning, with {} for the word as it is `written`."""
    code = dictionary.lexicon.base_name if dictionary.lexicon.language else "en"
    return f"https://{code}.wiktionary.org/wiki/{{}}" + "#English" * is_english(dictionary)


def written(dictionary: Dictionary, word: str) -> str:
    """With the accents and the capital that the game leaves out."""
    lexicon = dictionary.lexicon
    return _spellings(lexicon.base_name).get(word, word) if lexicon.language else word


@cache
def _spellings(code: str) -> Mapping[str, str]:
    return read_pairs(f"{code}/spellings")
