"""Rows of cells: what every kind of file is read into."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, zip_longest

from scoredle.files.cells import mostly
from scoredle.rules.letters import is_word, word_length

TITLE = "title or header"
SAMPLE, MAX_COLUMNS = 2000, 200  # rows that decide what a column is, and columns that are looked at

ANSWER_NAMES = frozenset("answer answers solution solutions target targets".split())
WORD_NAMES = ANSWER_NAMES | frozenset(
    """word words wordlist guess guesses allowed valid dictionary entry entries lemma term token
    spelling wort wörter mot mots palabra palabras palavra parola woord ord kelime слово""".split()
)


@dataclass(eq=False)
class Column:
    at: int
    name: str  # its heading, or else its number
    terms: set[str]  # the words in its heading
    sample: list[str]  # its filled cells, in rows from all over the table

    def mostly(self, test: Callable[[str], object], cells: int | None = None) -> bool:
        """A slow test can be limited to the first `cells`."""
        return mostly(self.sample[:cells], test)


Row = dict[Column | None, str]


@dataclass
class Table:
    """A row is one text from `join`, which takes a fraction of the memory of a list of cells."""

    rows: list[str]
    lines: Sequence[int]  # each row's line in the file, or 0
    header: Sequence[str] = ()
    skipped: Counter[str] = field(default_factory=Counter)  # rows that were left out, by reason
    above: Sequence[str] = ()  # the titles and the header, as rows

    @staticmethod
    def of(rows: Iterable[Iterable[str]], header: Sequence[str] = ()) -> "Table":
        joined = list(map(join, rows))
        return Table(joined, bytes(len(joined)), header)

    @cached_property
    def sample(self) -> list[list[str]]:
        return [split(row)[:MAX_COLUMNS] for row in self.rows[:: len(self.rows) // SAMPLE + 1]]

    @cached_property
    def columns(self) -> list[Column]:
        columns = zip_longest(self.header[:MAX_COLUMNS], *self.sample, fillvalue="")
        return [
            Column(at, name or str(at + 1), terms_in(name), list(filter(None, cells)))
            for at, (name, *cells) in enumerate(columns)
        ] or [Column(0, "1", set(), [])]

    @property
    def lower_half(self) -> "Table":
        """Rows that show what the columns hold, as no title or header is among them."""
        return Table.of(self.sample[len(self.sample) // 2 :])

    def __iter__(self) -> Iterator[Row]:
        """Each row's cells by column. A cell that is missing, or of no column, is empty."""
        for row in self.rows:
            yield defaultdict(str, zip(self.columns, split(row), strict=False))

    def cells(self, column: Column) -> list[str]:
        at = column.at
        return ["".join(row.split("\0", at + 1)[at : at + 1]) for row in self.rows]

    def keeping(self, wanted: Sequence[bool]) -> "Table":
        rows, lines = list(compress(self.rows, wanted)), list(compress(self.lines, wanted))
        return replace(self, rows=rows, lines=lines)

    def below(self, top: int) -> "Table":
        """With the row `top` as the header, and no titles above it."""
        self.skipped[TITLE] += top + 1
        rows, lines, above = self.rows[top + 1 :], self.lines[top + 1 :], self.rows[: top + 1]
        return Table(rows, lines, split(above[-1]), self.skipped, above)

    def column(self, wanted: str | None) -> Column | None:
        """The one that an option names or numbers."""
        at = find_name([column.name for column in self.columns], wanted)
        return None if at is None else self.columns[at]

    def place(self, row: int) -> str:
        return f"line {self.lines[row]}" if self.lines[row] else f"entry {row + 1}"


def join(cells: Iterable[str]) -> str:
    return "\0".join([cell.replace("\0", "\ufffd") for cell in cells])


def split(row: str) -> list[str]:
    return row.split("\0")


def terms_in(name: str) -> set[str]:
    """The words in a heading or an identifier: VALID_GUESSES, validGuesses, "Valid guesses"."""
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def named(columns: Iterable[Column], terms: Iterable[str]) -> list[Column]:
    """Those with one of `terms` in their heading."""
    return [column for column in columns if column.terms.intersection(terms)]


def find_name(names: Sequence[str], wanted: str | None) -> int | None:
    """The place of what an option names or numbers."""
    spellings = [name.casefold() for name in names] + [str(at + 1) for at in range(len(names))]
    wanted = (wanted or "\0").casefold()
    return spellings.index(wanted) % len(names) if wanted in spellings else None


def one_length(cells: Sequence[str], least: float = 1.0) -> bool:
    """Whether at least this share of the filled cells are words of one length."""
    lengths = Counter(word_length(cell) for cell in cells if is_word(cell))
    return bool(lengths) and max(lengths.values()) >= least * sum(map(bool, cells))
