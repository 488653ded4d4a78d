"""A plain table: a row for each game, or a row for each day with a column for each player."""

import logging
import re
from collections.abc import Iterator

from scoredle.errors import ScoredleError
from scoredle.shares.chats.messages import Entry, Score, Sender, Unreadable
from scoredle.words.puzzle_numbers import FIRST_PUZZLE, choose_puzzle
from scoredle.words.reading.cells import is_date, mostly, read_days
from scoredle.words.reading.lines import read_lines
from scoredle.words.reading.tables import Table, name_parts, split

_PLAYER = frozenset("player name user username who person author sender spieler".split())
_DAY = frozenset("day date datum puzzle wordle number no nr game".split())
_SCORE = frozenset("score guesses tries attempts result rows".split())
_RESULT = re.compile(
    r"(?:([1-6])(?:[.,]0+)?|(x|7(?:[.,]0+)?|fail\w*|los[set]+))(?: ?/ ?6)?\*?", re.I
)


def table_in(text: str) -> Table:
    tables = (read_lines(text, False, one) for one in "\t;,|" if one in text)
    table = max(tables, key=lambda one: len(one.columns), default=None) or read_lines(text)
    for top, row in enumerate(table.rows[:10]):
        cells = list(filter(None, split(row)))
        if (
            cells[1:]
            and any(name_parts(cell) & _DAY for cell in cells)
            and not any(map(_RESULT.fullmatch, cells))
        ):
            return table.below(top)
    return table


def read_scores(table: Table) -> Iterator[Entry]:
    """Raises ValueError if the table is not of scores."""
    parts, columns = [name_parts(name) for name in table.names], table.columns
    filled = [at for at, cells in enumerate(columns) if cells]
    results = [
        at for at in filled if mostly(columns[at], _RESULT.fullmatch) and not parts[at] & _DAY
    ]
    others = [at for at in filled if at not in results]
    dates = [at for at in others if mostly(columns[at][:50], is_date)]
    numbers = [at for at in others if mostly(columns[at], re.compile(r"#?[\d,. ]+").fullmatch)]
    days = dates or [at for at in numbers if parts[at] & _DAY] or numbers
    texts = [at for at in others if at not in dates + numbers]
    players = [at for at in texts if parts[at] & _PLAYER] or (texts if len(results) == 1 else [])
    if not (days and results and (players or table.header)):
        raise ValueError("it is no chat export that is known, nor a table of player, day and score")
    if players:
        results = ([at for at in results if parts[at] & _SCORE] or results)[:1]
    puzzles = _puzzles(table.column(days[0]))
    for row in table.rows:
        cells = split(row) + [""] * len(columns)
        for at in (at for at in results if cells[at].strip("-– ")):
            name, found = (
                cells[players[0]] if players else table.names[at],
                _RESULT.fullmatch(cells[at]),
            )
            if (puzzle := puzzles[cells[days[0]]]) is None or not found or not name:
                yield Unreadable(
                    "no day" if puzzle is None else "no score" if name else "no player"
                )
            else:
                yield Score(Sender(name), puzzle, int(found[1]) if found[1] else None)


def _puzzles(cells: list[str]) -> dict[str, int | None]:
    """By cell, which has a date or the puzzle's number."""
    days, note = read_days(cell for cell in cells if not re.fullmatch(r"#?\d?[,. ]?\d{1,3}", cell))
    if note:
        logging.getLogger("scoredle").warning("The table of scores: %s", note)
    puzzles: dict[str, int | None] = {}
    for cell in dict.fromkeys(cells):
        try:
            day = days.get(cell)
            puzzles[cell] = (
                (day - FIRST_PUZZLE).days if day else choose_puzzle(cell.removesuffix(".0"), None)
            )
        except ScoredleError:
            puzzles[cell] = None
    return puzzles
