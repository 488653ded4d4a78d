"""Reading a word list, however it was saved. Nothing is dropped or guessed in silence."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from scoredle.errors import TooLargeError, WordListError
from scoredle.files import FilePath, name_of, refusing
from scoredle.files.cells import YES, is_flags
from scoredle.files.documents import parse_document, word_tables
from scoredle.files.lines import read_lines
from scoredle.files.tables import ANSWER_NAMES, Column, Table, named
from scoredle.files.text import read_text, tidy
from scoredle.notices import Kind, Notice, notice, notify
from scoredle.phrases import listing, printable, quoted
from scoredle.rules.letters import (
    MAX_LENGTH,
    MIN_LENGTH,
    PLAIN,
    USUAL_LENGTH,
    Spelling,
    is_word,
    word_length,
)
from scoredle.words.readers.hunspell import Affixes, read_hunspell
from scoredle.words.readers.words import Request, choose_list, find_words

MAX_WORDS = 200_000
MALFORMED, OTHER_LENGTH, REPEATED, NAME = "not a word", "other length", "repeated", "capitalised"
ZERO_WEIGHT, UNDATED, UNMARKED = "weight of zero", "no date", "marked no"
UNKNOWN = "not playable"

# By a list's purpose, the names of a yes-or-no column that says which rows belong to it.
PLAYABLE = frozenset("valid allowed playable include included".split())
ANSWERS = ANSWER_NAMES | {"secret", "include", "included"}
USED = frozenset("used unused played past seen previous previously appeared".split())

_EXAMPLES = 3


@dataclass(frozen=True)
class Reading:
    """The options that say how files are to be read."""

    spelling: Spelling = PLAIN
    encoding: str | None = None
    column: str | None = None
    skip_names: bool = False
    weight_column: str | None = None
    decimal: str | None = None


@dataclass
class Report:
    """What was left out of one file, by reason, and what had to be assumed."""

    name: str
    skipped: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    remarks: list[Notice] = field(default_factory=list)
    surprising: set[str] = field(
        default_factory={MALFORMED, OTHER_LENGTH, ZERO_WEIGHT, UNDATED, UNKNOWN}.copy
    )

    def skip(self, reason: str, entry: str, count: int = 1) -> None:
        self.skipped[reason] += count
        if len(self.examples[reason]) < _EXAMPLES:
            self.examples[reason].append(entry)

    def warn(self) -> None:
        """One notice with the remarks, and with what was skipped that a user may miss."""
        remarks = self.remarks + [
            notice(Kind.SKIPPED, entries=count, reason=why, example=quoted(self.examples[why][0]))
            for why, count in self.skipped.items()
            if why in self.surprising
        ]
        if remarks:
            notify(Kind.REMARKS, file=self.name, remarks=remarks)


@dataclass(frozen=True)
class WordList:
    """`word_of` has each usable entry of the table's `column`, as the word that it stands for."""

    table: Table
    column: Column
    is_flagged: bool  # whether a yes-or-no column has chosen the rows
    entries: list[str]
    word_of: dict[str, str]
    report: Report

    @property
    def words(self) -> list[str]:
        """In the file's order, repeats included."""
        return [self.word_of[entry] for entry in self.entries if entry in self.word_of]


def read_word_list(
    source: FilePath | BinaryIO,
    length: int | None,
    reading: Reading,
    purpose: frozenset[str] = PLAYABLE,
) -> WordList:
    """The words of one length in a file: `length`, or else its only length, or else five."""
    path = Path(name_of(source))
    report, affixes = Report(printable(path.name)), Affixes(path)
    request = Request(report.name, reading.column, purpose != PLAYABLE, report.remarks)
    text = tidy(read_text(source, encoding=reading.encoding or affixes.encoding))
    with refusing(WordListError, f"Cannot read {report.name}"):
        if table := read_hunspell(text, affixes):
            column = table.columns[0]
        elif tables := dict(word_tables(parse_document(text) or [])):
            table, column = choose_list(tables, request)
        else:
            table, column = find_words(read_lines(text), request)
    report.skipped = +table.skipped
    if length and purpose == PLAYABLE:
        report.surprising.remove(OTHER_LENGTH)
    flagged = _flagged_rows(table, column, purpose, report)
    entries = (table := flagged or table).cells(column)
    word_of = _sift(entries, length, reading, report)
    return WordList(table, column, bool(flagged), entries, word_of, report)


def _flagged_rows(
    table: Table, words: Column, purpose: frozenset[str], report: Report
) -> Table | None:
    """The rows that a yes-or-no column marks for this purpose, if there is such a column."""
    flags = [one for one in table.columns if one.at != words.at and is_flags(one.sample)]
    if named(table.columns, {"date"}):  # there, this marks a repeat
        flags = [one for one in flags if not one.terms & {"previous", "previously", "repeat"}]
    chosen = named(flags, purpose)
    in_words = [one for one in flags if one.sample[-1][1:].isalpha() and purpose != PLAYABLE]
    if not chosen and len(in_words) == 1 and in_words[0].terms <= ANSWERS:
        chosen = in_words
    if not chosen:
        report.remarks += (notice(Kind.COLUMN_IGNORED, column=quoted(one.name)) for one in in_words)
        return None
    flag = chosen[0]
    is_negated = bool(flag.terms & {"unused", "not", "non", "never"})
    wanted = [(cell.lower() in YES) != is_negated for cell in table.cells(flag)]
    if left_out := wanted.count(False):
        report.skipped[UNMARKED] = left_out
        report.remarks.append(notice(Kind.ROWS_RULED_OUT, column=quoted(flag.name), rows=left_out))
    return table.keeping(wanted)


def _sift(
    entries: list[str], length: int | None, reading: Reading, report: Report
) -> dict[str, str]:
    counts = Counter(entries)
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
                if len(word) == length:  # its user may count its marks as letters
                    report.surprising.add(OTHER_LENGTH)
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
        raise WordListError(f"{report.name} has no words below its header, or none is marked")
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
