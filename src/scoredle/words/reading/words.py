"""Finding the words in a table: its header, its column of words, and a row of totals."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scoredle.errors import WordListError
from scoredle.phrases import listing, quoted
from scoredle.rules.letters import is_word, word_length
from scoredle.words.reading.cells import decimal_mark, is_figure, is_flags, mostly, read_number
from scoredle.words.reading.tables import (
    ANSWER_NAMES,
    SAMPLE,
    WORD_NAMES,
    Table,
    find_name,
    name_parts,
    one_length,
    split,
)

_SUM_NAMES = ("total", "totals", "sum", "summe", "gesamt", "totale", "итого")
_BAN_NAMES = frozenset("bad banned blocked excluded invalid stop".split())


class Request(NamedTuple):
    """The file's name for messages, the column that the user chose, and if answers are wanted."""

    name: str
    column: str | None
    answers: bool

    def doubt(self, kind: str, names: Sequence[str]) -> WordListError:
        fault = f"no {kind} {quoted(self.column)}" if self.column else f"several {kind}s of words"
        choices = listing(map(quoted, names[:6]), "or")
        return WordListError(f"{self.name} has {fault}: choose {choices}", setting="column")


def choose_list(tables: dict[str, Table], request: Request) -> tuple[Table, int]:
    """Of a document's collections, the one meant, or the union of those that are parts of one."""
    names = chosen = list(tables)
    answers = [name for name in names if name_parts(name) & ANSWER_NAMES]
    words = [name for name in names if name_parts(name) & WORD_NAMES]
    has_ban = any(name_parts(name) & _BAN_NAMES for name in words)
    if len(names) == 1:
        return find_words(tables[names[0]], request)
    if (at := find_name(names, request.column)) is not None:
        return find_words(tables[names[at]], request._replace(column=None))
    if not all(len(name) == 1 or name.isdigit() for name in names):  # by first letter, or length
        chosen = answers if request.answers and len(answers) == 1 else words
        if request.column or not chosen or (chosen[1:] and (request.answers or has_ban)):
            raise request.doubt("list", names)
    parts = [find_words(tables[name], request) for name in chosen]
    table, at = parts[0]
    if parts[1:]:
        table, at = Table.of([word] for part, at in parts for word in part.column(at)), 0
    if ignored := sorted(set(names) - set(chosen)):
        table.notes.append(f"read {listing(chosen[:6])}, not {listing(ignored[:6])}")
    return table, at


def find_words(table: Table, request: Request) -> tuple[Table, int]:
    """The table without its header and totals, and the place of its words."""
    if len(table.columns) <= 1:
        return _without_heading(table, request), 0
    if not table.header and (top := _header_row(table, request)) is not None:
        table = table.below(top)
    wordy = [at for at, cells in enumerate(table.columns) if mostly(cells, is_word)]
    wordy = [at for at in wordy if not is_flags(table.columns[at])] or [0]
    column = find_name(table.names, request.column)
    if column is None and not table.header and _is_run_of_words(table, wordy):
        cells = [
            (cell, at)
            for row, at in zip(table.rows, table.lines, strict=True)
            for cell in split(row)
        ]
        return Table([cell for cell, _ in cells], [at for _, at in cells], (), table.skipped), 0
    column = _word_column(table, wordy, request) if column is None else column
    if _ends_in_sum(table, column):
        table.skipped["row of totals"] += 1
        table = table.keeping([True] * (len(table.rows) - 1))
    return table, column


def _without_heading(table: Table, request: Request) -> Table:
    """Drop a first word that is rather the name of the list, and say so if it might be a word."""
    first = next((at for at, entry in enumerate(table.rows) if entry), len(table.rows))
    heading, *rest = [*filter(None, table.rows[first : first + SAMPLE])] or [""]
    if table.header or not rest or not (heading.lower() in WORD_NAMES or heading == request.column):
        return table
    is_sorted = len(rest) > 1 and rest == sorted(rest)
    if word_length(heading) in (lengths := set(map(word_length, rest))) or len(lengths) > 1:
        odd_case = heading.istitle() and (
            all(map(str.islower, rest)) or all(map(str.isupper, rest))
        )
        is_table = request.name.lower().endswith((".csv", ".tsv"))
        in_place = is_sorted and heading < rest[0]
        if not (odd_case or (not in_place and (is_table or (is_sorted and len(rest) > 5)))):
            return table
        table.notes.append(f"took the first line, {quoted(heading)}, for a header")
    return table.below(first)


def _header_row(table: Table, request: Request) -> int | None:
    """The first row that names the columns, if only titles stand above it."""
    rows, body = list(map(split, table.rows[:12])), Table.of(table.sample[len(table.sample) // 2 :])
    figures = [
        at for at, cells in enumerate(body.columns) if mostly(cells, is_figure) or is_flags(cells)
    ]
    for top, row in enumerate(rows[:10]):
        if any(
            is_figure(cell) or is_flags([cell]) for cell in row if len(cell) > 1 or cell.isdigit()
        ):
            return None
        if sum(map(bool, row)) < 2 and top + 2 < len(rows) and len(rows[top + 1]) > 1:
            if figures or not is_word(row[0]):
                continue  # a title
            return None
        first_cells = [cell for one in rows[: top + 2] for cell in one]
        is_named = any(name_parts(cell) & WORD_NAMES for cell in row) and not one_length(
            first_cells
        )
        is_named |= (request.column or "\0").casefold() in map(str.casefold, row)
        tops_figures = any(row[at] and not is_flags([row[at]]) for at in figures if at < len(row))
        fits_in = any(
            one_length([cell, *cells]) for cell, cells in zip(row, body.columns, strict=False)
        )
        if fits_in and is_named != tops_figures:
            table.notes.append(f"took {table.place(top)}, {quoted(' '.join(row))}, for a header")
        return top if is_named or tops_figures else None
    return None


def _is_run_of_words(table: Table, wordy: list[int]) -> bool:
    """Whether the cells are just words, several to a line, and no table."""
    rows = table.sample
    if len(wordy) == 1 or any(mostly(cells, is_figure) for cells in table.columns):
        return False
    if len(rows) == 1 or one_length([cell for row in rows for cell in row], 0.8):
        return True
    is_ragged = len({sum(map(bool, row)) for row in rows}) > 1
    return is_ragged and not (len(rows) > 2 and one_length(table.columns[0]))


def _word_column(table: Table, wordy: list[int], request: Request) -> int:
    """Narrow the columns down by their names, then by their contents, until one is left."""
    columns, names = table.columns, table.names
    tests: list[Callable[[int], object]] = [
        lambda at: request.answers and name_parts(names[at]) & ANSWER_NAMES,
        lambda at: name_parts(names[at]) & WORD_NAMES,
        lambda at: len(set(columns[at])) > 0.6 * len(columns[at]),  # not a category, as "noun"
        lambda at: 2 * len(columns[at]) > max(map(len, columns)),  # not an occasional remark
        lambda at: len(columns[at]) > 2 and one_length(columns[at], 0.9),
    ]
    for test in [] if request.column else tests:
        wordy = [at for at in wordy if test(at)] or wordy
    if len(wordy) > 1:
        raise request.doubt("column", [names[at] for at in wordy])
    return wordy[0]


def _ends_in_sum(table: Table, column: int) -> bool:
    """Whether the last row is a spreadsheet's totals. TOTAL is a word too, so that takes proof."""
    last = split(table.rows[-1])[: len(table.columns)] if table.rows[1:] else []
    if "".join(last[column : column + 1]).lower().rstrip(":") not in _SUM_NAMES:
        return False
    for cells in (table.column(at) for at, cell in enumerate(last[:20]) if is_figure(cell)):
        mark = decimal_mark(cells) or "."
        *parts, claimed = (float(read_number(cell, mark) or 0) for cell in cells)
        if claimed and abs(sum(parts) - claimed) < claimed / 999:
            return True
    return False
