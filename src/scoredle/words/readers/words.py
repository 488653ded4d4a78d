"""Finding the words in a table: its header, its column of words, and a row of totals."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scoredle.errors import WordListError
from scoredle.files.cells import decimal_mark, is_figure, is_flags, read_number
from scoredle.files.tables import (
    ANSWER_NAMES,
    SAMPLE,
    WORD_NAMES,
    Column,
    Table,
    find_name,
    one_length,
    split,
    terms_in,
)
from scoredle.notices import Kind, Notice, notice
from scoredle.phrases import listing, quoted
from scoredle.rules.letters import is_word, word_length

_SUM_NAMES = ("total", "totals", "sum", "summe", "gesamt", "totale", "итого")
_BAN_NAMES = frozenset("bad banned blocked excluded invalid stop".split())


class Request(NamedTuple):
    name: str  # the file's
    column: str | None  # that the user chose
    answers: bool  # whether those are wanted, rather than all words
    remarks: list[Notice]  # to which whatever has to be assumed is added

    def doubt(self, kind: str, names: Sequence[str]) -> WordListError:
        fault = f"no {kind} {quoted(self.column)}" if self.column else f"several {kind}s of words"
        choices = listing(map(quoted, names[:6]), "or")
        return WordListError(f"{self.name} has {fault}: choose {choices}", setting="column")


def choose_list(tables: dict[str, Table], request: Request) -> tuple[Table, Column]:
    """Of a document's collections, the one meant, or the union of those that are parts of one."""
    names = chosen = list(tables)
    answers = [name for name in names if terms_in(name) & ANSWER_NAMES]
    words = [name for name in names if terms_in(name) & WORD_NAMES]
    has_ban = any(terms_in(name) & _BAN_NAMES for name in words)
    if len(names) == 1:
        return find_words(tables[names[0]], request)
    if (at := find_name(names, request.column)) is not None:
        return find_words(tables[names[at]], request._replace(column=None))
    if not all(len(name) == 1 or name.isdigit() for name in names):  # by first letter, or length
        chosen = answers if request.answers and len(answers) == 1 else words
        if request.column or not chosen or (chosen[1:] and (request.answers or has_ban)):
            raise request.doubt("list", names)
    parts = [find_words(tables[name], request) for name in chosen]
    if ignored := sorted(set(names) - set(chosen)):
        read, unread = listing(chosen[:6]), listing(ignored[:6])
        request.remarks.append(notice(Kind.LISTS_CHOSEN, chosen=read, ignored=unread))
    if len(parts) == 1:
        return parts[0]
    union = Table.of([word] for part, column in parts for word in part.cells(column))
    return union, union.columns[0]


def find_words(table: Table, request: Request) -> tuple[Table, Column]:
    """The table without its header and totals, and its column of words."""
    if len(table.columns) == 1:
        return _without_heading(table, request), table.columns[0]
    if not table.header and (top := _header_row(table, request)) is not None:
        table = table.below(top)
    wordy = [one for one in table.columns if one.mostly(is_word) and not is_flags(one.sample)]
    wordy, column = wordy or table.columns[:1], table.column(request.column)
    if column is None and not table.header and _is_run_of_words(table, wordy):
        cells = [cell for row in table.rows for cell in split(row)]
        lines = [
            line for row, line in zip(table.rows, table.lines, strict=True) for _ in split(row)
        ]
        return Table(cells, lines, (), table.skipped), table.columns[0]
    column = column or _word_column(table, wordy, request)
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
        request.remarks.append(
            notice(Kind.HEADER_TAKEN, place="the first line", row=quoted(heading))
        )
    return table.below(first)


def _header_row(table: Table, request: Request) -> int | None:
    """The first row that names the columns, if only titles stand above it."""
    rows, body = list(map(split, table.rows[:12])), table.lower_half.columns
    figures = [column.at for column in body if column.mostly(is_figure) or is_flags(column.sample)]
    for top, row in enumerate(rows[:10]):
        if any(
            is_figure(cell) or is_flags([cell]) for cell in row if len(cell) > 1 or cell.isdigit()
        ):
            return None
        if sum(map(bool, row)) < 2 and top + 2 < len(rows) and len(rows[top + 1]) > 1:
            if figures or not is_word(row[0]):
                continue  # a title
            return None
        are_words = one_length([cell for one in rows[: top + 2] for cell in one])
        is_named = any(terms_in(cell) & WORD_NAMES for cell in row) and not are_words
        is_named |= (request.column or "\0").casefold() in map(str.casefold, row)
        tops_figures = any(row[at] and not is_flags([row[at]]) for at in figures if at < len(row))
        fits_in = any(
            one_length([cell, *column.sample]) for cell, column in zip(row, body, strict=False)
        )
        if fits_in and is_named != tops_figures:
            taken = notice(Kind.HEADER_TAKEN, place=table.place(top), row=quoted(" ".join(row)))
            request.remarks.append(taken)
        return top if is_named or tops_figures else None
    return None


def _is_run_of_words(table: Table, wordy: list[Column]) -> bool:
    """Whether the cells are just words, several to a line, and no table."""
    rows = table.sample
    if len(wordy) == 1 or any(column.mostly(is_figure) for column in table.columns):
        return False
    if len(rows) == 1 or one_length([cell for row in rows for cell in row], 0.8):
        return True
    is_ragged = len({sum(map(bool, row)) for row in rows}) > 1
    return is_ragged and not (len(rows) > 2 and one_length(table.columns[0].sample))


def _word_column(table: Table, wordy: list[Column], request: Request) -> Column:
    """Narrow the columns down by their names, then by their contents, until one is left."""
    fullest = max(len(column.sample) for column in table.columns)
    tests: list[Callable[[Column], object]] = [
        lambda one: request.answers and one.terms & ANSWER_NAMES,
        lambda one: one.terms & WORD_NAMES,
        lambda one: len(set(one.sample)) > 0.6 * len(one.sample),  # not a category, as "noun"
        lambda one: 2 * len(one.sample) > fullest,  # not an occasional remark
        lambda one: len(one.sample) > 2 and one_length(one.sample, 0.9),
    ]
    for test in [] if request.column else tests:
        wordy = list(filter(test, wordy)) or wordy
    if len(wordy) > 1:
        raise request.doubt("column", [column.name for column in wordy])
    return wordy[0]


def _ends_in_sum(table: Table, words: Column) -> bool:
    """Whether the last row is a spreadsheet's totals. TOTAL is a word too, so that takes proof."""
    last = dict(zip(table.columns, split(table.rows[-1]), strict=False)) if table.rows[1:] else {}
    if last.get(words, "").lower().rstrip(":") not in _SUM_NAMES:
        return False
    for cells in (table.cells(one) for one in list(last)[:20] if is_figure(last[one])):
        mark = decimal_mark(cells) or "."
        *parts, claimed = (float(read_number(cell, mark) or 0) for cell in cells)
        if claimed and abs(sum(parts) - claimed) < claimed / 999:
            return True
    return False
