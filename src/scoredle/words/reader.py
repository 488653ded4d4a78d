"""Reading a word list, however it was saved. Nothing is dropped or guessed in silence."""

import logging
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from scoredle.errors import TooLargeError, WordListError
from scoredle.files import FilePath
from scoredle.phrases import listing, plural, quoted
from scoredle.rules.letters import (
    MAX_LENGTH,
    MIN_LENGTH,
    PLAIN,
    USUAL_LENGTH,
    Spelling,
    is_word,
    word_length,
)
from scoredle.words.decoding import read_bytes, unicode_form
from scoredle.words.formats.hunspell import read_hunspell, read_settings
from scoredle.words.formats.lines import read_lines
from scoredle.words.formats.listing import Listing, Request
from scoredle.words.formats.structured import read_structured
from scoredle.words.legacy import WESTERN, decode_legacy

MAX_WORDS = 200_000
MALFORMED, OTHER_LENGTH, REPEATED, NAME = "not a word", "other length", "repeated", "capitalised"
ZERO_WEIGHT = "weight of zero"

_EXAMPLES = 3
_LINE_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class Reading:
    """The options that say how files are to be read."""

    spelling: Spelling = PLAIN
    encoding: str | None = None
    column: str | None = None
    skip_names: bool = False


@dataclass
class Report:
    """What was left out of one file, by reason, and what had to be assumed."""

    name: str
    skipped: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)

    def skip(self, reason: str, entry: str, count: int = 1) -> None:
        self.skipped[reason] += count
        if len(self.examples[reason]) < _EXAMPLES:
            self.examples[reason].append(entry)

    def warn(self, *reasons: str) -> None:
        """Log one line with the notes, and with what was skipped for these reasons."""
        remarks = self.notes + [
            f"skipped {plural(count, 'entry', 'entries')} ({reason}), "
            f"such as {quoted(self.examples[reason][0])}"
            for reason in reasons
            if (count := self.skipped[reason])
        ]
        if remarks:
            logging.getLogger("scoredle").warning("%s: %s", self.name, "; ".join(remarks))


@dataclass(frozen=True)
class WordList:
    """`word_of` has each usable entry of the listing, as the word that it stands for."""

    listing: Listing
    word_of: dict[str, str]
    report: Report

    @property
    def words(self) -> list[str]:
        """In the file's order, repeats included."""
        return [self.word_of[entry] for entry in self.listing.entries if entry in self.word_of]


def read_word_list(
    path: FilePath, length: int | None, reading: Reading, *, answers: bool = False
) -> WordList:
    """The words of one length in a file: `length`, or else its only length, or else five.

    `answers` says that the file is wanted for its answers, should it hold other words too.
    """
    report = Report(Path(path).name)
    settings = read_settings(path)
    text = _decode(read_bytes(path), reading.encoding or settings.get("SET"), report)
    text = _INVISIBLE.sub("", _SPACES.sub(" ", _LINE_BREAKS.sub("\n", text)))
    request = Request(report.name, reading.column, answers)
    found = (
        read_hunspell(text, settings) or read_structured(text, request) or read_lines(text, request)
    )
    report.skipped += found.skipped
    report.notes += found.notes
    return WordList(found, _sift(found, length, reading, report), report)


def _decode(data: bytes, encoding: str | None, report: Report) -> str:
    form = unicode_form(data)
    if form == "utf-8" and encoding:  # a byte-order mark is surer than any option
        form = encoding.removeprefix("microsoft-")
    is_binary = form == "utf-8" and (b"\0" in data or data.startswith((b"%PDF", b"{\\rtf")))
    if is_binary or data.startswith((b"PK\3\4", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")):
        raise WordListError(
            f"{report.name} is not plain text: unpack it, or save it as text or CSV"
        )
    try:
        return data.decode(form)
    except LookupError:
        raise WordListError(f"Unknown encoding {quoted(form)}: try utf-8 or cp1252") from None
    except ValueError:
        if form != "utf-8" or encoding:
            raise WordListError(f"{report.name} is not valid {form}", setting="encoding") from None
    report.notes.append(f"read as {WESTERN} (if accents look wrong, name the encoding)")
    return decode_legacy(data, report.name)


def _sift(found: Listing, length: int | None, reading: Reading, report: Report) -> dict[str, str]:
    counts = Counter(found.entries)
    del counts[""]
    by_length: dict[int, dict[str, str]] = defaultdict(dict)
    for entry, count in counts.items():
        word = reading.spelling.normalise(entry)
        if not is_word(word):
            report.skip(MALFORMED, entry, count)
        elif reading.skip_names and entry[0].isupper():
            report.skip(NAME, entry, count)
        else:
            same_length = by_length[size := word_length(word)]
            same_length[entry] = word
            # Looking only now and then stops a huge list early and costs a small one nothing.
            if len(same_length) % (2 * MAX_WORDS) == 0 and size == (length or USUAL_LENGTH):
                check_size(len(set(same_length.values())), report.name)
    length = _choose_length(sorted(by_length), length, report)
    seen = set()
    for size, word_of in by_length.items():
        for entry, word in word_of.items():
            if size != length:
                report.skip(OTHER_LENGTH, entry, counts[entry])
            elif repeats := counts[entry] - (word not in seen):
                report.skip(REPEATED, entry, repeats)
            seen.add(word)
    return by_length[length]


def _choose_length(lengths: list[int], wanted: int | None, report: Report) -> int:
    if not lengths and report.skipped[NAME]:
        raise WordListError(
            f"Every word in {report.name} is capitalised, so all count as names",
            setting="skip_names",
        )
    if not lengths and report.skipped[MALFORMED]:
        example = quoted(report.examples[MALFORMED][0])
        raise WordListError(f"{report.name} holds no words: it has entries such as {example}")
    if not lengths and report.skipped:
        raise WordListError(f"{report.name} has no words below its title or header")
    if not lengths:
        raise WordListError(f"{report.name} is empty: it needs a word a line")
    length = wanted or (lengths[0] if len(lengths) == 1 else USUAL_LENGTH)
    if length not in lengths:
        playable = [size for size in lengths if MIN_LENGTH <= size <= MAX_LENGTH] or lengths[:5]
        raise WordListError(
            f"{report.name} has no words of {length} letters, only of {listing(playable)}",
            setting="length",
        )
    return length


def check_size(words: int, name: str) -> None:
    if words > MAX_WORDS:
        raise TooLargeError(
            f"{name} has over {MAX_WORDS:,} words of one length: use a shorter list"
        )
