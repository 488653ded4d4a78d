"""A plain table: a row for each game, or players along one side and days along the other."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse, takewhile, zip_longest
from unicodedata import normalize

from scoredle.errors import ScoredleError
from scoredle.files.cells import mostly
from scoredle.files.dated_tables import TOP_ROWS, read_table
from scoredle.files.dates import is_date
from scoredle.files.tables import MAX_COLUMNS, Column, Row, Table, join, named, split, terms_in
from scoredle.importers.chats.messages import Entry, Message, Post, Sender, UnknownFormatError
from scoredle.importers.days import Days, numbers_puzzles
from scoredle.importers.shares import score_record
from scoredle.notices import Kind, notice, notify
from scoredle.words.puzzle_numbers import FIRST_PUZZLE

_PLAYER = frozenset("player name user username who person author sender spieler".split())
_DAY = frozenset("puzzle wordle day date datum timestamp number no nr game".split())
_SCORE = frozenset("score guesses tries attempts result rows".split())
_SUMS = frozenset("average avg mean median best worst lowest total sum winning".split())
_NOT_PLAYED = re.compile(r"[-–—. ]*|n/?a|dnp", re.I)
_NUMBER = re.compile(r"#?[\d,. ]+")
_RESULT = re.compile(
    r"(?:([1-6])(?:[.,]0+)?(?:e\+0+)?|(x|7(?:[.,]0+)?|fail\w*|los[set]+|dnf))(?: ?/ ?6)?\*?", re.I
)
_MONTHS = "Jan", "Feb", "Mar", "Apr", "May"
_SHARE = re.compile(r"Wordle\W+\d.*/ ?6")


def read_scores(source: str | Table) -> Iterator[Entry]:
    """Raises UnknownFormatError if there is no table of scores."""
    try:
        table = _reshaped(_undated(read_table(source, _DAY))) if isinstance(source, str) else source
        days, player, results = _find_columns(table)
    except (ValueError, csv.Error) as error:
        raise UnknownFormatError(str(error)) from None
    puzzle, spellings = None, dict[str, str]()
    for row in table:
        # In a list of games, a day is often written once for all its rows.
        if player is None or row[days.dates] or row[days.numbers]:
            puzzle = _puzzle(days, row)
        elif _is_sum(terms_in(row[player])):
            continue
        for column in (column for column in results if not _NOT_PLAYED.fullmatch(row[column])):
            name, cell = row[player] if player else column.name, row[column]
            spelling = normalize("NFKC", name).casefold().rstrip(".")
            sender = Sender(spellings.setdefault(spelling, name))
            if not name:
                yield Post(skipped="no player")
            elif _SHARE.search(cell[:200]):
                yield Message(sender, cell)
            elif puzzle is None:
                yield Post(skipped="no day")
            elif found := _RESULT.fullmatch(normalize("NFKC", cell)):
                yield Post(sender, score_record(puzzle, int(found[1]) if found[1] else None))
            else:
                yield Post(skipped="no score")


def _puzzle(days: Days, row: Row) -> int | None:
    try:
        return (days.of(row) - FIRST_PUZZLE).days
    except ScoredleError:
        return None


def _undated(table: Table) -> Table:
    """With its scores back, where a spreadsheet has taken each "3/6" for a date."""

    def has_scores(column: Column) -> bool:
        cells = list(filterfalse(_is_result, _filled(column.sample)))
        return bool(cells) and not column.terms & _DAY and all(map(_score_in_date, cells))

    places = {column.at for column in table.columns[1:] if table.header and has_scores(column)}
    rows = (
        join((at in places and _score_in_date(cell)) or cell for at, cell in enumerate(split(row)))
        for row in table.rows
    )
    return replace(table, rows=list(rows)) if places else table


def _score_in_date(cell: str) -> str | None:
    if found := re.fullmatch(r"\d{4}-(?:0([1-6])-06|06-0([1-6]))|0?([1-6])-Jun", cell):
        return found[1] or found[2] or found[3]
    found = re.fullmatch(f"0?6-({'|'.join(_MONTHS)})", cell)
    return str(_MONTHS.index(found[1]) + 1) if found else None


def _reshaped(table: Table) -> Table:
    """With its days down the side, and under one row of headings."""
    rows = [*table.above, *table.rows[: TOP_ROWS + MAX_COLUMNS]]
    first = list(map(split, rows[:TOP_ROWS]))
    heads = list(takewhile(lambda row: not any(map(_is_result, row)), first))
    has_dates = any(is_date(cell) for row in first[len(heads) :][:1] for cell in row)
    for top, cells in enumerate(map(_filled, heads)):
        are_days = cells[2:] and mostly(cells[1:50], _is_day) and not has_dates
        if are_days and (turned := _turned(rows[top : top + MAX_COLUMNS])):
            return turned
    scores = named(table.columns, _SCORE)
    if not (table.above[1:] and scores[1:]) or len({column.name for column in scores}) > 1:
        return table
    # The players' names stand over a "Score" each, perhaps in merged cells.
    days, names = named(table.columns, _DAY), split(table.above[-2])
    header = [column.name for column in days]
    header += [["", *filter(None, names[: column.at + 1])][-1] for column in scores]
    return Table.of(zip(*map(table.cells, days + scores), strict=True), header)


def _turned(rows: list[str]) -> Table | None:
    """With a row for each day, if the first row has the days and the others a player each."""
    columns = list(zip_longest(*map(split, rows), fillvalue=""))
    at = next((at for at, one in enumerate(columns) if terms_in(one[0]) & _PLAYER), 0)
    players = columns[at][1:]
    if any(_is_day(cell) or terms_in(cell) == {"date"} for cell in players[:9]):
        return None
    return Table.of(columns[at + 1 :], ["day", *players])


def _find_columns(table: Table) -> tuple[Days, Column | None, list[Column]]:
    """The days, the players and the scores. Without players, each column of scores is one's."""
    for column in table.columns:
        column.sample = _filled(column.sample)
    filled = [column for column in table.columns if column.sample]
    headed = named(filled, _SCORE)
    if named(table.columns, _PLAYER) and named(table.columns, _DAY)[1:]:
        headed += [one for one in filled if one.terms == {"wordle"}]  # one game among several
    results = [
        one
        for one in filled
        if one.mostly(_is_result)
        and (one in headed or not one.terms & _DAY or not one.sample[0].isdigit())
    ]
    others = [one for one in filled if one not in results]
    results = [one for one in results if not _is_sum(one.terms)] or results
    dates = [one for one in others if one.mostly(is_date, 50)]
    numbers = [one for one in others if one.mostly(_NUMBER.fullmatch)]
    headings = {one.name.casefold() for one in results}
    texts = [one for one in others if one not in dates + numbers]
    texts = [one for one in texts if headings.isdisjoint(map(str.casefold, one.sample))]  # winners
    players = named(texts, _PLAYER) or (texts if len(results) == 1 else [])
    has_names = table.header and not all(one.terms <= _SCORE for one in results)
    if not ((dates or numbers) and results and (players or has_names)):
        raise ValueError(
            "it is no chat export in UTF-8 that is known, nor a table of player, day and score"
        )
    # Where there is only one column of days, it may have both dates and numbers.
    number = [*filter(numbers_puzzles, numbers), *dates, *named(numbers, _DAY), *numbers][0]
    days = Days(table, dates[0] if dates else number, number)
    chosen = [one for one in headed if one in results]
    remarks = list(days.remarks)
    if players and results[1:] and not chosen:
        remarks.insert(0, notice(Kind.SCORE_COLUMN, column=results[0].name))
    for remark in remarks:
        notify(Kind.REMARKS, file="The table of scores", remarks=[remark])
    return (days, players[0], (chosen or results)[:1]) if players else (days, None, results)


def _filled(cells: list[str]) -> list[str]:
    return list(filterfalse(_NOT_PLAYED.fullmatch, cells))


def _is_day(cell: str) -> bool:
    return is_date(cell) or bool(_NUMBER.fullmatch(cell))


def _is_result(cell: str) -> bool:
    return bool(_RESULT.fullmatch(normalize("NFKC", cell)) or _SHARE.search(cell[:200]))


def _is_sum(heading: set[str]) -> bool:
    """Whether a column is worked out from the players' own. "Tom Best" is not."""
    return bool(heading & _SUMS) and heading <= _SUMS | _SCORE | {"daily", "day", "group"}
