"""What Scoredle tells a user, as data: a kind and its values, which each front end can word."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from string import Formatter
from typing import Any

from scoredle.phrases import listing, plural


class Template(Enum):
    """A kind of sentence: its words, and the setting that is the way out."""

    def __init__(self, words: str, setting: str | None = None) -> None:
        self.words, self.setting = words, setting

    def of(self, **values: object) -> "Sentence":
        return Sentence(self, values)


@dataclass(frozen=True)
class Sentence:
    kind: Template
    values: Mapping[str, object]

    def __str__(self) -> str:
        return Wording().of(self)


class Wording(Formatter):
    """The words of the library and the terminal.

    `{days:day}` reads "3 days", and `{rows:and}` "a, b and c". A front end that takes no typed
    patterns can reword `{pattern:colours}`, and leave out `{clue:example}`.
    """

    def of(self, sentence: Sentence) -> str:
        return self.format(sentence.kind.words, **sentence.values)

    def format_field(self, value: Any, form: str) -> str:
        if isinstance(value, Sentence):
            return self.of(value)
        if isinstance(value, list):
            items = [self.format_field(item, "") for item in value]
            return listing(items, form) if form in ("and", "or") else "; ".join(items)
        if form == "example":
            return f", as in {value}"
        return str(value) if form in ("", "colours") else plural(value, *form.split("/"))
