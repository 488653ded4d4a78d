"""Which day's puzzle each row of a log, or of a table of scores, is about."""

import re
from datetime import date
from itertools import filterfalse

from scoredle.errors import ScoredleError
from scoredle.files.dates import read_days
from scoredle.files.tables import Column, Row, Table
from scoredle.phrases import quoted
from scoredle.words.puzzle_numbers import choose_puzzle, puzzle_day
from scoredle.words.readers.columns import numbered_days

_PUZZLE = re.compile(r"#?\d?[,. ]?\d{1,3}")


def numbers_puzzles(column: Column) -> bool:
    """Whether a column of numbers is surely the puzzle's own, and no score, time or streak."""
    is_named = column.terms - {"number", "no", "nr", "num"} in ({"puzzle"}, {"wordle"})
    return is_named and 2 * sum(len(cell) > 1 for cell in column.sample) > len(column.sample)


class Days:
    """A puzzle's number is surer than a date, which may be in any zone, or of a late game."""

    def __init__(self, table: Table, dates: Column | None, numbers: Column | None) -> None:
        self.dates, self.numbers = dates, numbers
        self.surest = numbers if numbers and (not dates or numbers_puzzles(numbers)) else dates
        cells = filterfalse(_PUZZLE.fullmatch, table.cells(dates) if dates else ())
        self.of_cell, self.remarks = read_days(cells, numbered_days(table, dates))

    def of(self, row: Row) -> date:
        """Raises ScoredleError if the row names no day."""
        day, number = self.of_cell.get(row[self.dates]), row[self.numbers].removesuffix(".0")
        if day and not (self.surest is self.numbers and _PUZZLE.fullmatch(number)):
            return day
        if (puzzle := choose_puzzle(number or None, None)) is None:
            raise ScoredleError(f"{quoted(row[self.dates])} is not a date")
        return puzzle_day(puzzle)
