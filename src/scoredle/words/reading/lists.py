"""Reading a word list, however it was saved. Nothing is dropped or guessed in silence."""

import csv
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from scoredle.errors import TooLargeError, WordListError
from scoredle.files import FilePath
from scoredle.notices import Kind, notify
from scoredle.phrases import listing, plural, printable, quoted
from scoredle.rules.letters import (
    MAX_LENGTH,
    MIN_LENGTH,
    PLAIN,
    USUAL_LENGTH,
    Spelling,
    is_word,
    word_length,
)
from scoredle.words.reading.cells import YES, is_flags
from scoredle.words.reading.hunspell import Affixes, read_hunspell
from scoredle.words.reading.lines import read_lines
from scoredle.words.reading.structured import parse_document, tables_in
from scoredle.words.reading.tables import ANSWER_NAMES, Table, name_parts
from scoredle.words.reading.text import read_text, tidy
from scoredle.words.reading.words import Request, choose_list, find_words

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


@dataclass
class Report:
    """What was left out of one file, by reason, and what had to be assumed."""

    name: str
    skipped: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)
    surprising: set[str] = field(
        default_factory={MALFORMED, OTHER_LENGTH, ZERO_WEIGHT, UNDATED, UNKNOWN}.copy
    )

    def skip(self, reason: str, entry: str, count: int = 1) -> None:
        self.skipped[reason] += count
        if len(self.examples[reason]) < _EXAMPLES:
            self.examples[reason].append(entry)

    def warn(self) -> None:
        """One notice with the notes, and with what was skipped that a user may miss."""
        remarks = self.notes + [
            f"skipped {plural(count, 'entry', 'entries')} ({reason}), "
            f"such as {quoted(self.examples[reason][0])}"
            for reason, count in self.skipped.items()
            if reason in self.surprising
        ]
        if remarks:
            notify(Kind.ON_READING, file=self.name, remark="; ".join(remarks))


@dataclass(frozen=True)
class WordList:
    """`word_of` has each usable entry of the table's `column`, as the word that it stands for."""

    table: Table
    column: int
    is_flagged: bool  # whether a yes-or-no column has chosen the rows
    entries: list[str]
    word_of: dict[str, str]
    report: Report

    @property
    def words(self) -> list[str]:
        """In the file's order, repeats included."""
        return [self.word_of[entry] for entry in self.entries if entry in self.word_of]


def read_word_list(
    path: FilePath, length: int | None, reading: Reading, purpose: frozenset[str] = PLAYABLE
) -> WordList:
    """The words of one length in a file: `length`, or else its only length, or else five."""
    request = Request(printable(Path(path).name), reading.column, purpose != PLAYABLE)
    affixes = Affixes(Path(path))
    text = tidy(read_text(path, encoding=reading.encoding or affixes.encoding))
    try:
        if stems := read_hunspell(text, affixes):
            table, column = stems, 0
        elif tables := dict(tables_in(parse_document(text) or [])):
            table, column = choose_list(tables, request)
        else:
            table, column = find_words(read_lines(text), request)
    except (ValueError, csv.Error) as error:
        raise WordListError(f"Cannot read {request.name}: {error}") from None
    except RecursionError:
        raise WordListError(f"Cannot read {request.name}: it is nested too deeply") from None
    flagged = _flagged_rows(table, column, purpose)
    report = Report(request.name, +table.skipped, notes=table.notes)
    if length and purpose == PLAYABLE:
        report.surprising.remove(OTHER_LENGTH)
    entries = (table := flagged or table).column(column)
    word_of = _sift(entries, length, reading, report)
    return WordList(table, column, bool(flagged), entries, word_of, report)


def _flagged_rows(table: Table, words: int, purpose: frozenset[str]) -> Table | None:
    """The rows that a yes-or-no column marks for this purpose, if there is such a column."""
    flags = [at for at, cells in enumerate(table.columns) if at != words and is_flags(cells)]
    parts = {at: name_parts(table.names[at]) for at in flags}
    if any("date" in name_parts(name) for name in table.names):  # there, this marks a repeat
        flags = [at for at in flags if not parts[at] & {"previous", "previously", "repeat"}]
    chosen = [at for at in flags if parts[at] & purpose]
    in_words = [at for at in flags if table.columns[at][-1][1:].isalpha() and purpose != PLAYABLE]
    if not chosen and len(in_words) == 1 and parts[in_words[0]] <= ANSWERS:
        chosen = in_words
    if not chosen:
        table.notes += (f"ignored the column {quoted(table.names[at])}" for at in in_words)
        return None
    is_negated = bool(parts[chosen[0]] & {"unused", "not", "non", "never"})
    wanted = [(cell.lower() in YES) != is_negated for cell in table.column(chosen[0])]
    if left_out := wanted.count(False):
        table.skipped[UNMARKED] += left_out
        table.notes.append(
            f"the column {quoted(table.names[chosen[0]])} rules out {plural(left_out, 'row')}"
        )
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
