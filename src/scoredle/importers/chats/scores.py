"""A plain table: a row for each game, or players along one side and days along the other."""

import re
from collections.abc import Iterator
from itertools import filterfalse, takewhile, zip_longest
from typing import NamedTuple
from unicodedata import normalize

from scoredle.errors import ScoredleError
from scoredle.importers.chats.messages import Entry, Message, Score, Sender, Unreadable
from scoredle.notices import Kind, notify
from scoredle.words.puzzle_numbers import FIRST_PUZZLE, choose_puzzle
from scoredle.words.reading.cells import is_date, mostly, read_days
from scoredle.words.reading.lines import read_lines
from scoredle.words.reading.tables import MAX_COLUMNS, Table, name_parts, numbers_puzzles, split

_PLAYER = frozenset("player name user username who person author sender spieler".split())
_DAY = frozenset("puzzle wordle day date datum timestamp number no nr game".split())
_SCORE = frozenset("score guesses tries attempts result rows".split())
_SUMS = frozenset("average avg mean median best worst lowest total sum winning".split())
_NOT_PLAYED = re.compile(r"[-–—. ]*|n/?a|dnp", re.I)
_NUMBER = re.compile(r"#?[\d,. ]+")
_RESULT = re.compile(
    r"(?:([1-6])(?:[.,]0+)?|(x|7(?:[.,]0+)?|fail\w*|los[set]+|dnf))(?: ?/ ?6)?\*?", re.I
)
_SHARE = re.compile(r"Wordle\W+\d.*/ ?6")


class _Layout(NamedTuple):
    """The places of the columns. Without one of players, each of `results` is a player's."""

    days: list[int]  # the surest first
    player: int | None
    results: list[int]


def table_in(text: str) -> Table:
    tables = (read_lines(text, False, one) for one in "\t;,|" if one in text)
    table = max(tables, key=lambda one: len(one.columns), default=None) or read_lines(text)
    first = [split(row) for row in table.rows[:10]]
    heads = list(takewhile(lambda row: not any(map(_is_result, row)), first))
    has_dates = any(is_date(cell) for row in first[len(heads) :][:1] for cell in row)
    filled = list(map(_filled, heads))
    for top, cells in enumerate(filled):
        is_days = mostly(cells[1:50], lambda cell: is_date(cell) or _NUMBER.fullmatch(cell))
        rows = table.rows[top : top + MAX_COLUMNS]
        if cells[2:] and is_days and not has_dates and (turned := _turned(rows)):
            return turned
    # A title may speak of Wordle or a date too, so the header is the last row that does.
    for top, cells in reversed(list(enumerate(filled))):
        if cells[1:] and any(name_parts(cell) & _DAY for cell in cells):
            return _by_names(table.below(top), heads[top - 1]) if top else table.below(top)
    return table


def _filled(cells: list[str]) -> list[str]:
    return list(filterfalse(_NOT_PLAYED.fullmatch, cells))


def _is_result(cell: str) -> bool:
    return bool(_RESULT.fullmatch(normalize("NFKC", cell)) or _SHARE.search(cell[:200]))


def _by_names(table: Table, above: list[str]) -> Table:
    """With a column for each player, if their names stand over a "Score" each."""
    scores = [at for at, name in enumerate(table.names) if name_parts(name) & _SCORE]
    if not scores[1:] or len({table.names[at] for at in scores}) > 1:
        return table
    days = [at for at, name in enumerate(table.names) if name_parts(name) & _DAY]
    header = [table.names[at] for at in days]
    header += [["", *filter(None, above[: at + 1])][-1] for at in scores]  # cells may be merged
    return Table.of(zip(*map(table.column, days + scores), strict=True), header)


def _turned(rows: list[str]) -> Table | None:
    """With a row for each day, if the first row has the days and the others a player each."""
    columns = list(zip_longest(*map(split, rows), fillvalue=""))
    at = next((at for at, one in enumerate(columns) if name_parts(one[0]) & _PLAYER), 0)
    players = columns[at][1:]
    if any(
        is_date(cell) or _NUMBER.fullmatch(cell) or name_parts(cell) == {"date"}
        for cell in players[:9]
    ):
        return None
    return Table.of(columns[at + 1 :], ["day", *players])


def read_scores(table: Table) -> Iterator[Entry]:
    """Raises ValueError if the table is not of scores."""
    layout, puzzle, spellings = _layout(table), None, dict[str, str]()
    puzzles = {at: _puzzles(table.column(at)) for at in layout.days}
    for row in table.rows:
        cells = split(row) + [""] * len(table.columns)
        # In a list of games, a day is often written once for all its rows.
        if layout.player is None or any(cells[at] for at in layout.days):
            known = (puzzles[at][cells[at]] for at in layout.days)
            puzzle = next((one for one in known if one is not None), None)
        elif _is_sum(name_parts(cells[layout.player])):
            continue
        for at in (at for at in layout.results if not _NOT_PLAYED.fullmatch(cells[at])):
            name = table.names[at] if layout.player is None else cells[layout.player]
            spelling = normalize("NFKC", name).casefold().rstrip(".")
            sender = Sender(spellings.setdefault(spelling, name))
            if not name:
                yield Unreadable("no player")
            elif _SHARE.search(cells[at][:200]):
                yield Message(sender, cells[at])
            elif puzzle is None:
                yield Unreadable("no day")
            elif found := _RESULT.fullmatch(normalize("NFKC", cells[at])):
                yield Score(sender, puzzle, int(found[1]) if found[1] else None)
            else:
                yield Unreadable("no score")


def _layout(table: Table) -> _Layout:
    parts, columns = [name_parts(name) for name in table.names], list(map(_filled, table.columns))
    filled = [at for at, cells in enumerate(columns) if cells]
    named = [at for at in filled if parts[at] & _SCORE]
    if any(part & _PLAYER for part in parts) and sum(bool(part & _DAY) for part in parts) > 1:
        named += [at for at in filled if parts[at] == {"wordle"}]  # one game among several
    results = [
        at
        for at in filled
        if mostly(columns[at], _is_result)
        and (at in named or not parts[at] & _DAY or not columns[at][0].isdigit())
    ]
    others = [at for at in filled if at not in results]
    results = [at for at in results if not _is_sum(parts[at])] or results
    dates = [at for at in others if mostly(columns[at][:50], is_date)]
    numbers = [at for at in others if mostly(columns[at], _NUMBER.fullmatch)]
    # A puzzle's number is surer than a time, which may be in any zone.
    days = [at for at in numbers if numbers_puzzles(parts[at], columns[at])][:1] + dates[:1]
    days = days or ([at for at in numbers if parts[at] & _DAY] or numbers)[:1]
    headings = {table.names[at].casefold() for at in results}
    texts = [
        at
        for at in others
        if at not in dates + numbers
        and not any(cell.casefold() in headings for cell in columns[at])  # the day's winner
    ]
    players = [at for at in texts if parts[at] & _PLAYER] or (texts if len(results) == 1 else [])
    has_names = table.header and not all(parts[at] <= _SCORE for at in results)
    if not (days and results and (players or has_names)):
        raise ValueError("it is no chat export that is known, nor a table of player, day and score")
    if not players:
        return _Layout(days, None, results)
    chosen = [at for at in named if at in results] or results
    if chosen is results and results[1:]:
        _note(f"column {table.names[chosen[0]]} is read as the score. Head another Score to use it")
    return _Layout(days, players[0], chosen[:1])


def _note(text: str) -> None:
    notify(Kind.ON_READING, file="The table of scores", remark=text)


def _is_sum(heading: set[str]) -> bool:
    """Whether a column is worked out from the players' own. "Tom Best" is not."""
    return bool(heading & _SUMS) and heading <= _SUMS | _SCORE | {"daily", "day", "group"}


def _puzzles(cells: list[str]) -> dict[str, int | None]:
    """By cell, which has a date or the puzzle's number."""
    days, note = read_days(cell for cell in cells if not re.fullmatch(r"#?\d?[,. ]?\d{1,3}", cell))
    if note:
        _note(note)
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
