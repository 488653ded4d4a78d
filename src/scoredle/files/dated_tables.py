"""From a text to the table in it, whatever its format, its separator and its titles."""

import re
from collections.abc import Set

from scoredle.files.dates import is_day
from scoredle.files.documents import main_table, parse_document
from scoredle.files.lines import CELL_SEPARATORS, read_lines
from scoredle.files.tables import Table, named, split, terms_in

TOP_ROWS = 10  # in which a header is looked for


def read_table(text: str, headings: Set[str], remarks: bool = False) -> Table:
    """A table whose rows have a day each. Its header, if it has one, has a word of `headings`.

    With `remarks`, a comment may follow a line's cells. Raises ValueError or csv.Error.
    """
    if re.match(r"\s*[\[{]", text) and (document := parse_document(text)) is not None:
        return main_table(document, headings)
    tables = (read_lines(text, remarks, one) for one in CELL_SEPARATORS if one in text)
    choices = [table for table in tables if table.columns[1:]]
    headed = [one.below(top) for one in choices if (top := _header_row(one, headings)) is not None]
    # A cell may hold a list with a separator of its own, so the header's separator counts.
    headed.sort(key=lambda table: (-len(named(table.columns, headings)), -len(table.columns)))
    return next(iter(headed + choices), None) or read_lines(text)


def _header_row(table: Table, headings: Set[str]) -> int | None:
    """A title may have a word of `headings` too, so this is the last such row above the data."""
    days = [
        column.at for column in table.lower_half.columns if any(map(is_day, column.sample[:10]))
    ]
    header = None
    for top, cells in enumerate(map(split, table.rows[:TOP_ROWS])):
        if any(is_day(cells[at]) for at in days if at < len(cells)):
            if header is not None:
                break
        elif sum(map(bool, cells)) > 1 and any(terms_in(cell) & headings for cell in cells):
            header = top
    return header
