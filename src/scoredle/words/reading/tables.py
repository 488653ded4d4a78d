"""Rows of cells: what every layout is read into."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, zip_longest

from scoredle.rules.letters import is_word, word_length

TITLE = "title or header"
SAMPLE, MAX_COLUMNS = 2000, 200  # rows that decide what a column is, and columns that are looked at

ANSWER_NAMES = frozenset("answer answers solution solutions target targets".split())
WORD_NAMES = ANSWER_NAMES | frozenset(
    """word words wordlist guess guesses allowed valid dictionary entry entries lemma term token
    spelling wort wörter mot mots palabra palabras palavra parola woord ord kelime слово""".split()
)


@dataclass
class Table:
    """A row is one text from `join`, which takes a fraction of the memory of a list of cells.

    `lines` has each row's line in the file, or 0. `skipped` and `notes` tell what was left out.
    """

    rows: list[str]
    lines: Sequence[int]
    header: Sequence[str] = ()
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    @staticmethod
    def of(rows: Iterable[Iterable[str]], header: Sequence[str] = ()) -> "Table":
        joined = list(map(join, rows))
        return Table(joined, bytes(len(joined)), header)

    @cached_property
    def sample(self) -> list[list[str]]:
        return [split(row)[:MAX_COLUMNS] for row in self.rows[:: len(self.rows) // SAMPLE + 1]]

    @cached_property
    def columns(self) -> list[list[str]]:
        """Each column's filled cells in the sample."""
        cells = zip_longest([""] * len(self.header[:MAX_COLUMNS]), *self.sample, fillvalue="")
        return [list(filter(None, column)) for column in cells]

    @cached_property
    def names(self) -> list[str]:
        """Each column's heading, or else its number."""
        headings = zip_longest(self.header[:MAX_COLUMNS], self.columns, fillvalue="")
        return [name or str(number) for number, (name, _) in enumerate(headings, 1)]

    def column(self, at: int) -> list[str]:
        return ["".join(row.split("\0", at + 1)[at : at + 1]) for row in self.rows]

    def keeping(self, wanted: Sequence[bool]) -> "Table":
        rows, lines = list(compress(self.rows, wanted)), list(compress(self.lines, wanted))
        return replace(self, rows=rows, lines=lines)

    def below(self, top: int) -> "Table":
        """With the row `top` as the header, and no titles above it."""
        self.skipped[TITLE] += top + 1
        rows, lines = self.rows[top + 1 :], self.lines[top + 1 :]
        return replace(self, rows=rows, lines=lines, header=split(self.rows[top]))

    def place(self, row: int) -> str:
        return f"line {self.lines[row]}" if self.lines[row] else f"entry {row + 1}"


def join(cells: Iterable[str]) -> str:
    return "\0".join([cell.replace("\0", "\ufffd") for cell in cells])


def split(row: str) -> list[str]:
    return row.split("\0")


def name_parts(name: str) -> set[str]:
    """The words in a heading or an identifier: VALID_GUESSES, validGuesses, "Valid guesses"."""
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def numbers_puzzles(heading: set[str], cells: Sequence[str]) -> bool:
    """Whether a column of numbers is surely the puzzle's own, and no score, time or streak."""
    is_named = heading - {"number", "no", "nr", "num"} in ({"puzzle"}, {"wordle"})
    return is_named and 2 * sum(len(cell) > 1 for cell in cells) > len(cells)


def find_name(names: Sequence[str], wanted: str | None) -> int | None:
    """The place of what an option names or numbers."""
    spellings = [name.casefold() for name in names] + [str(at + 1) for at in range(len(names))]
    wanted = (wanted or "\0").casefold()
    return spellings.index(wanted) % len(names) if wanted in spellings else None


def one_length(cells: Sequence[str], least: float = 1.0) -> bool:
    """Whether at least this share of the filled cells are words of one length."""
    lengths = Counter(word_length(cell) for cell in cells if is_word(cell))
    return bool(lengths) and max(lengths.values()) >= least * sum(map(bool, cells))
