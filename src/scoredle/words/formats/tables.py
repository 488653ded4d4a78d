"""Finding the words in rows of cells, whether they came from a CSV file or from JSON."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest

from scoredle.rules.letters import is_word, word_length
from scoredle.words.formats.listing import (
    ANSWER_NAMES,
    TITLE,
    WORD_NAMES,
    Listing,
    Request,
    ambiguity,
    chosen_column,
    name_parts,
)
from scoredle.words.formats.numbers import decimal_mark, read_number

_SAMPLE = 2000  # rows that decide what a column is
_SUM_NAMES = ("total", "totals", "sum", "summe", "gesamt", "totale", "итого")
_FIGURE = re.compile(r"[-+#(]?[.,]?\d[\d\s.,/:'eE+%)T-]*")

Row = Sequence[str]


def read_rows(
    rows: list[Row], lines: Sequence[int], request: Request, header: Row | None = None
) -> Listing | None:
    """The words of a table, or None if no column has any. Raises WordListError if several may."""
    skipped: Counter[str] = Counter()
    if header is None and (top := _header_row(rows, request)) is not None:
        header, rows, lines = rows[top], rows[top + 1 :], lines[top + 1 :]
        skipped[TITLE] = top + 1
    sample = rows[:: len(rows) // _SAMPLE + 1]
    columns = [[cell for cell in cells if cell] for cells in zip_longest(*sample, fillvalue="")]
    names = [
        name or str(number)
        for number, (name, _) in enumerate(zip_longest(header or (), columns, fillvalue=""), 1)
    ]
    wordy = [index for index, cells in enumerate(columns) if _share(cells, is_word) >= 0.5]
    if not wordy:
        return Listing([], [], skipped=skipped) if skipped else None
    column = chosen_column(names, request)
    if column is None and header is None and _is_run_of_words(sample, columns, wordy):
        cells = [
            (cell, line) for row, line in zip(rows, lines, strict=True) for cell in row if cell
        ]
        return Listing([cell for cell, _ in cells], [line for _, line in cells])
    if column is None:
        column = _word_column(columns, wordy, names, request)
    if _is_sum(rows, column):
        rows, lines = rows[:-1], lines[:-1]
        skipped["row of totals"] += 1
    cells_of = [[row[at] if at < len(row) else "" for row in rows] for at in range(len(names))]
    beside = {name: cells_of[at] for at, name in enumerate(names) if at != column}
    return Listing(cells_of[column], lines, dict(beside), skipped)


def is_figure(cell: str) -> bool:
    """Whether a cell is a number or a date."""
    return _FIGURE.fullmatch(cell) is not None


def _share(cells: Sequence[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, cells)) / len(cells) if cells else 0.0


def _is_sum(rows: list[Row], column: int) -> bool:
    """Whether the last row is a spreadsheet's totals. TOTAL is a word too, so that takes proof."""
    *above, last = rows
    if not above or column >= len(last) or last[column].lower().rstrip(":") not in _SUM_NAMES:
        return False
    for at, cell in enumerate(last):
        cells = [row[at] for row in above if at < len(row)]
        mark = decimal_mark([*cells, cell]) or "."
        claimed = read_number(cell, mark)
        if (
            claimed
            and abs(sum(read_number(one, mark) or 0 for one in cells) - claimed) < claimed / 999
        ):
            return True
    return False


def _header_row(rows: list[Row], request: Request) -> int | None:
    """The last of the first rows that names the columns or stands above them as a title."""
    body = rows[len(rows) // 2 :][:_SAMPLE]
    figures = [
        index
        for index, cells in enumerate(zip_longest(*body, fillvalue=""))
        if _share(cells, is_figure) > 0.5
    ]
    width = max(map(len, body), default=0)
    for top, row in enumerate(rows[:10]):
        if any(map(is_figure, row)):
            return None
        if sum(map(bool, row)) < min(2, width) and top + 2 < len(rows) and len(rows[top + 1]) > 1:
            if figures or not is_word(row[0]):
                continue  # a title
            return None
        texts_above_figures = any(index < len(row) and row[index] for index in figures)
        names = [name_parts(cell) for cell in row]
        is_named = any(parts & WORD_NAMES for parts in names) and not _one_length(rows[: top + 2])
        is_chosen = any(cell.casefold() == (request.column or "\0").casefold() for cell in row)
        return top if texts_above_figures or is_named or is_chosen else None
    return None


def _one_length(rows: Sequence[Row], least: float = 1.0) -> bool:
    """Whether at least this share of the cells are words of one length."""
    cells = [cell for row in rows for cell in row if cell]
    lengths = Counter(word_length(cell) for cell in cells if is_word(cell))
    return bool(lengths) and max(lengths.values()) >= least * len(cells)


def _is_run_of_words(rows: list[Row], columns: list[list[str]], wordy: list[int]) -> bool:
    """Whether the cells are just words, several to a line, and no table."""
    if len(wordy) == 1 or any(_share(cells, is_figure) > 0.5 for cells in columns):
        return False
    if len(rows) == 1 or _one_length(rows, 0.8):
        return True
    is_ragged = len({sum(map(bool, row)) for row in rows}) > 1
    return is_ragged and not (len(rows) > 2 and _one_length([columns[0]]))


def _word_column(
    columns: list[list[str]], wordy: list[int], names: list[str], request: Request
) -> int:
    """Narrow the columns down by their names, then by their contents, until one is left."""
    tests: list[Callable[[int], object]] = [
        lambda at: request.answers and name_parts(names[at]) & ANSWER_NAMES,
        lambda at: name_parts(names[at]) & WORD_NAMES,
        lambda at: len(set(columns[at])) > 0.6 * len(columns[at]),  # not a category, as "noun"
        lambda at: 2 * len(columns[at]) > max(map(len, columns)),  # not an occasional remark
        lambda at: len(columns[at]) > 2 and _one_length([columns[at]], 0.9),
    ]
    if len(wordy) > 1 and request.column:
        raise ambiguity(request, "column", [names[at] for at in wordy])
    for test in tests:
        wordy = [at for at in wordy if test(at)] or wordy
    if len(wordy) > 1:
        raise ambiguity(request, "column", [names[at] for at in wordy])
    return wordy[0]
