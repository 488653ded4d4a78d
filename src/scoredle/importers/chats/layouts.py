"""Bringing a table of scores into shape: one row of headings, and its days down the side."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse, takewhile, zip_longest
from typing import Any
from unicodedata import normalize

from scoredle.files.cells import mostly
from scoredle.files.dated_tables import TOP_ROWS, read_table
from scoredle.files.dates import is_date, is_day
from scoredle.files.documents import flattened, of_records, parse_document, records_in
from scoredle.files.tables import MAX_COLUMNS, Column, Table, join, named, split, terms_in

PLAYER = frozenset(
    """player players name names user username nickname who person author sender member spieler
    jugador nombre joueur nom jogador nome""".split()
)
DAY = frozenset("puzzle wordle day date datum fecha timestamp number no nr game".split())
SCORE = frozenset(
    """score scores guesses tries attempt attempts turns result results rows versuche intentos
    essais tentativas""".split()
)
NOT_PLAYED = re.compile(r"[-–—. ]*|n/?a|dnp", re.I)
NUMBER = re.compile(r"#?[\d,. ]+")
RESULT = re.compile(
    r"(?:([1-6])(?:[.,]0+)?(?:e\+0+)?|(x|7(?:[.,]0+)?|fail\w*|los[set]+|dnf))(?: ?/ ?6)?\*?", re.I
)
SHARE = re.compile(r"Wordle\W+\d.*/ ?6")
_MONTHS = "Jan", "Feb", "Mar", "Apr", "May"


def table_of(source: str | list[Any]) -> Table:
    """From a text, or from JSON's records. Raises ValueError or csv.Error."""
    if isinstance(source, str):
        if not re.match(r"\s*[\[{]", source) or (document := parse_document(source)) is None:
            return _reshaped(_undated(read_table(source, DAY)))
        source = records_in(document, DAY)
    return of_records(game for record in source for game in _games_in(record))


def filled(cells: list[str]) -> list[str]:
    return list(filterfalse(NOT_PLAYED.fullmatch, cells))


def is_result(cell: str) -> bool:
    return bool(RESULT.fullmatch(normalize("NFKC", cell)) or SHARE.search(cell[:200]))


def _games_in(record: Any) -> Iterator[dict[str, Any]]:
    """A record may hold others, which take only their player and their day from it."""
    record = _listed(record)
    fields, inner = dict(flattened(record)), max(_collections(record), key=len, default=None)
    has_day = any(terms_in(key) & DAY and is_day(str(fields[key])) for key in fields)
    is_game = has_day and any(
        terms_in(key) & SCORE and is_result(str(fields[key])) for key in fields
    )
    if is_game or not inner:
        yield fields
        return
    outer = {key: value for key, value in record.items() if not isinstance(value, list | dict)}
    around = {
        key: value for key, value in (fields | outer).items() if terms_in(key) & (PLAYER | DAY)
    }
    for one in inner:
        yield from (around | game for game in _games_in(one))


def _collections(record: Any) -> Iterator[list[Any]]:
    for value in record.values() if isinstance(record, dict) else ():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield value
        else:
            yield from _collections(value)


def _listed(value: Any, name: str = "") -> Any:
    """With a list of records in place of scores that are kept by player or by day."""
    if not isinstance(value, dict):
        return value
    if terms_in(name) & {"scores", "results"} and not any(terms_in(key) & SCORE for key in value):
        return [{"day" if is_day(key) else "player": key, "score": value[key]} for key in value]
    return {key: _listed(item, key) for key, item in value.items()}


def _undated(table: Table) -> Table:
    """With its scores back, where a spreadsheet has taken each "3/6" for a date."""

    def has_scores(column: Column) -> bool:
        cells = list(filterfalse(is_result, filled(column.sample)))
        return bool(cells) and not column.terms & DAY and all(map(_score_in_date, cells))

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
    heads = list(takewhile(lambda row: not any(map(is_result, row)), first))
    if any(column.terms and column.terms <= SCORE for column in table.columns):
        heads = heads[: len(table.above)]
    has_dates = any(is_date(cell) for row in first[len(heads) :][:1] for cell in row)
    for top, cells in enumerate(map(filled, heads)):
        are_days = cells[2:] and mostly(cells[1:50], _is_day) and not has_dates
        if are_days and (turned := _turned(rows[top : top + MAX_COLUMNS])):
            return turned
    if not table.header and heads and first[len(heads) :] and not any(map(is_day, heads[-1])):
        return table.below(len(heads) - 1)  # none of its headings is known
    scores = named(table.columns, SCORE)
    if not (table.above[1:] and scores[1:]) or len({column.name for column in scores}) > 1:
        return table
    # The players' names stand over a "Score" each, perhaps in merged cells.
    days, names = named(table.columns, DAY), split(table.above[-2])
    header = [column.name for column in days]
    header += [["", *filter(None, names[: column.at + 1])][-1] for column in scores]
    return Table.of(zip(*map(table.cells, days + scores), strict=True), header)


def _turned(rows: list[str]) -> Table | None:
    """With a row for each day, if the first row has the days and the others a player each."""
    columns = list(zip_longest(*map(split, rows), fillvalue=""))
    at = next((at for at, one in enumerate(columns) if terms_in(one[0]) & PLAYER), 0)
    players = columns[at][1:]
    if any(_is_day(cell) or terms_in(cell) == {"date"} for cell in players[:9]):
        return None
    return Table.of(columns[at + 1 :], ["day", *players])


def _is_day(cell: str) -> bool:
    return is_date(cell) or bool(NUMBER.fullmatch(cell))
