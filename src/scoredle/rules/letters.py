"""What a letter is, and the one spelling in which words are compared."""

import unicodedata
from collections.abc import Sequence

from scoredle.errors import WordError
from scoredle.phrases import plural, quoted


def normalise(text: str) -> str:
    """`text` as words are stored: trimmed, in lower case, with accents composed."""
    return unicodedata.normalize("NFC", text.strip().lower())


def letters_of(word: str) -> Sequence[str]:
    """The letters of a normalised word."""
    return word


def is_word(text: str) -> bool:
    return text.isalpha()


def capitals(word: str) -> str:
    """`word` as it is shown, with as many letters as before: ß does not become SS."""
    return "".join(sign.upper() if len(sign.upper()) == 1 else sign for sign in word)


def read_word(text: str, length: int | None = None) -> str:
    """A typed word, normalised. Raises WordError unless it is `length` letters."""
    word = normalise(text)
    if not is_word(word):
        raise WordError(f"{quoted(text)} is not a word: use letters only")
    found = len(letters_of(word))
    if length is not None and found != length:
        raise WordError(f"{quoted(word)} has {plural(found, 'letter')}, but words have {length}")
    return word


def read_words(texts: list[str], length: int) -> list[str]:
    """`read_word` for a whole list; quick when there is nothing to change."""
    joined = "".join(texts)
    plain = joined.isascii() and joined.isalpha() and joined.islower()
    if plain and set(map(len, texts)) == {length}:
        return texts
    return [read_word(text, length) for text in texts]
