"""The languages other than English that have a built-in list, which is named by their code."""

from typing import NamedTuple

from scoredle.rules.keyboards import QWERTY
from scoredle.rules.letters import Spelling


class Language(NamedTuple):
    title: str
    spelling: Spelling
    keyboard: tuple[str, ...]


_UMLAUTS = ("ä", "ae"), ("ö", "oe"), ("ü", "ue"), ("ß", "ss")

LANGUAGES = {
    "es": Language("Spanish", Spelling("es", True), ("qwertyuiop", "asdfghjklñ", "zxcvbnm")),
    "pt": Language("Portuguese", Spelling("pt", True), QWERTY),
    "fr": Language(
        "French", Spelling("fr", True, (("æ", "ae"),)), ("azertyuiop", "qsdfghjklm", "wxcvbn")
    ),
    "de": Language(
        "German", Spelling("de", True, _UMLAUTS), ("qwertzuiop", "asdfghjkl", "yxcvbnm")
    ),
}
