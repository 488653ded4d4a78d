"""What a letter is (a grapheme), and the one spelling in which words are compared."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from scoredle.errors import ScoredleError, WordError
from scoredle.phrases import plural, quoted

MIN_LENGTH, USUAL_LENGTH, MAX_LENGTH = 2, 5, 11

_LONGEST_TEXT = 300  # code points: no word has more
# Greek and Hebrew write some letters differently at the end of a word.
_FINAL_FORMS = dict(zip("σכמנפצ", "ςךםןףץ", strict=True))
_PLAIN_FORMS = str.maketrans({final: plain for plain, final in _FINAL_FORMS.items()})
_LAST_LETTER = re.compile(f"[{''.join(_FINAL_FORMS)}](?=[\u0591-\u05c7]*$)")
_DOTTED_I_LANGUAGES = ("tr", "az")
_FIRST_MARK = "\u0300"  # below this, no letter depends on its neighbours
_ACCENTS = re.compile("[\u0300-\u036f]")
_FIRST_JOINING_SCRIPT = "\u0900"  # below this, a letter without marks is a grapheme by itself


@dataclass(frozen=True)
class Spelling:
    """Whose rules of case apply, and whether accents tell letters apart.

    `digraphs` are letters that are written as two, such as ä as ae.
    """

    language: str | None = None
    fold_accents: bool = False
    digraphs: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        if self.language is None:
            return
        if not (code := re.fullmatch(r"([a-z]{2,3})(?:[-_].*)?", self.language.lower())):
            raise ScoredleError(f"{quoted(self.language)} is not a language code, such as tr or es")
        object.__setattr__(self, "language", code[1])

    def normalise(self, text: str) -> str:
        """`text` as words are stored: trimmed, in lower case, with accents composed."""
        word = text.strip()
        if len(word) > _LONGEST_TEXT:  # composing a long run of accents takes quadratic time
            return word
        if self.language in _DOTTED_I_LANGUAGES:
            word = unicodedata.normalize("NFC", word).replace("I", "ı").replace("İ", "i")
        word = word.lower()
        if word.isascii():
            return word
        word = unicodedata.normalize("NFC", word)
        for letter, pair in self.digraphs:
            word = word.replace(letter, pair)
        if self.fold_accents:
            word = "".join(map(self._without_accent, word))
        return _LAST_LETTER.sub(lambda last: _FINAL_FORMS[last[0]], word.translate(_PLAIN_FORMS))

    def capitals(self, word: str) -> str:
        """`word` as it is shown, letter for letter: ß does not become SS."""
        if self.language in _DOTTED_I_LANGUAGES:
            word = word.replace("i", "İ").replace("ı", "I")
        return "".join(
            sign.upper() if sign.upper().lower() == sign.replace("ς", "σ") else sign
            for sign in word
        )

    def read_word(self, text: str, length: int | None = None) -> str:
        """A typed word, normalised. Raises WordError unless it is `length` letters."""
        word = self.normalise(text)
        if not is_word(word):
            raise WordError(f"{quoted(text)} is not a word: use letters only")
        found = word_length(word)
        if length is not None and found != length:
            is_respelled = any(letter in text.lower() for letter, _ in self.digraphs)
            named = (
                f"{quoted(text)} is {self.capitals(word)} here, which"
                if is_respelled
                else quoted(word)
            )
            raise WordError(f"{named} has {plural(found, 'letter')}, but words have {length}")
        return word

    def read_words(self, texts: list[str], length: int) -> list[str]:
        """`read_word` for a whole list; quick when there is nothing to change."""
        joined = "".join(texts)
        letters = set(joined)
        plain = all(
            one < _FIRST_MARK and one.isalpha() and self.normalise(one) == one for one in letters
        )
        if plain and set(map(len, texts)) == {length}:
            return texts
        return [self.read_word(text, length) for text in texts]

    def _without_accent(self, sign: str) -> str:
        if sign == "й" or (sign == "ñ" and self.language == "es"):  # letters in their own right
            return sign
        bare = without_accents(sign)
        return unicodedata.normalize("NFC", bare).replace("œ", "oe")


PLAIN = Spelling()


def letters_of(word: str) -> Sequence[str]:
    """The letters of a normalised word."""
    return word if word.isascii() or len(word) > _LONGEST_TEXT else _graphemes(word)


def word_length(word: str) -> int:
    return len(letters_of(word))


def is_word(text: str) -> bool:
    """Whether `text` is letters only, each with any marks and joiners."""
    if text.isalpha() or text.isascii():
        return text.isalpha()
    return text[0].isalpha() and all(
        unicodedata.category(sign)[0] in "LM" or sign in "\u200c\u200d" for sign in text
    )


def needs_segmenting(word: str) -> bool:
    """Whether some of its letters may be several signs."""
    return not (word.isalpha() and max(word) < _FIRST_JOINING_SCRIPT)


@lru_cache(maxsize=1 << 16)
def _graphemes(word: str) -> Sequence[str]:
    word = word.translate(_PLAIN_FORMS)
    if not needs_segmenting(word) or sys.platform == "emscripten":  # the site has no such list
        return word
    import regex  # slow to load, and few lists need it

    return tuple(regex.findall(r"\X", word))


def without_accents(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))
