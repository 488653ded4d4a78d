"""Saved games as CSV and JSON files."""

import csv
import io
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO

from scoredle.errors import StorageError
from scoredle.files import FilePath, csv_text, from_cell, name_of, refusing, write_atomically
from scoredle.files.dated_tables import read_table
from scoredle.files.dates import read_days
from scoredle.files.documents import of_records, parse_document
from scoredle.files.tables import Table, join
from scoredle.files.text import read_text, tidy
from scoredle.game.saved import EXPORT_FORMAT, EXPORT_MARK, SavedGame, why_inconsistent
from scoredle.game.variants import VARIANTS
from scoredle.notices import Kind, notify
from scoredle.phrases import printable, quoted
from scoredle.results import plain
from scoredle.rules.modes import Mode
from scoredle.storage.documents import Documents, exported_documents, read_documents
from scoredle.storage.logs import games_in_log
from scoredle.storage.repository import COLUMNS, Repository, flatten
from scoredle.words.calendar import Calendar

VERSION = 1

_HEADER = ("version", *COLUMNS)
_CHOICES = {
    "kind": ("practice", "daily", "nyt", "elsewhere"),
    "variant": VARIANTS,
    "status": ("playing", "won", "lost"),
}
_LARGEST = {"version": 10**18, "length": 1000, "max_guesses": 10**18 - 1}


def write_export(rows: Repository, path: FilePath) -> int:
    """Gives the number of games."""
    if (ending := Path(path).suffix.lower()) not in (".csv", ".json"):
        raise StorageError(f"Cannot write {path}: an export's name ends in .csv or .json")
    write_atomically(path, export_text(rows, ending), StorageError)
    return len(rows.games())


def export_text(rows: Repository, ending: str = ".json") -> str:
    """Only JSON has room for the documents."""
    games = list(map(flatten, rows.games()))
    if ending == ".json":
        export = {
            "format": EXPORT_FORMAT,
            "version": VERSION,
            "games": games,
            **exported_documents(rows),
        }
        return json.dumps(plain(export), indent=1)
    table = csv_text([game | {"version": VERSION} for game in games], _HEADER)
    return "\ufeff" + table  # the mark makes spreadsheets read it as UTF-8


def read_games(
    source: FilePath | BinaryIO,
    mode: str | None,
    calendar: Calendar | None,
    player: str | None = None,
) -> tuple[list[SavedGame], Documents]:
    """All that is in an export, where one fault refuses the whole file, or the games of a log."""
    path, text = name_of(source), tidy(read_text(source, StorageError))
    with refusing(StorageError, f"Cannot import {path}"):
        if not EXPORT_MARK.search(text, 0, 10_000):
            return games_in_log(text, printable(Path(path).name), mode, calendar, player), {}
        table, documents = _read_export(text)
        columns = {re.sub(r"\W+", "_", column.name.lower()): column for column in table.columns}
        if not columns.keys() >= set(_HEADER):
            raise ValueError("it is not an export of Scoredle's games")
        days, remarks = read_days(table.cells(columns["day"]))
    games = []
    for number, row in enumerate(table):
        cells = {name: from_cell(row[columns[name]]) for name in _HEADER}
        if not any(re.search(r"[^\W\d]", cells[name]) for name in ("kind", "answers", "guesses")):
            continue  # a row of totals, or a remark
        try:
            games.append(_read_game(cells, days))
        except ValueError as error:
            place = f"{path}, {table.place(number)}"
            raise StorageError(f"{place}: {error}. Nothing was imported") from None
    if remarks:
        notify(Kind.REMARKS, file=Path(path).name, remarks=remarks)
    return games, documents


def _read_export(text: str) -> tuple[Table, Documents]:
    match parse_document(text) if f'"{EXPORT_FORMAT}"' in text else None:
        case {"games": list(games), **rest} if all(isinstance(game, dict) for game in games):
            blank, version = dict.fromkeys(_HEADER), {"version": rest.get("version")}
            table = of_records(blank | game | version for game in games or [{}])
            has_more = any(isinstance(one, list) and one for one in rest.values())
            return table, read_documents(json.loads(text)) if has_more else {}  # with its numbers
    if text.startswith(",".join(_HEADER)):  # as we wrote it, so no cell can be a comment
        header, *rows = csv.reader(io.StringIO(text))
        if all(len(row) == len(header) for row in rows):
            return Table(list(map(join, rows)), range(2, len(rows) + 2), header), {}
    return read_table(text, {"version"}), {}


def _read_game(cells: dict[str, str], days: Mapping[str, date | None]) -> SavedGame:
    fields = {name: _read_cell(name, cell, days) for name, cell in cells.items()}
    if fields.pop("version") != VERSION:
        raise ValueError(f"it is not in version {VERSION} of the format, so upgrade Scoredle")
    if fault := why_inconsistent(game := SavedGame(**fields)):
        raise ValueError(fault)
    return game


def _read_cell(name: str, cell: str, days: Mapping[str, date | None]) -> Any:
    """As we write it, or as a spreadsheet saves it again."""
    with suppress(ValueError):
        if name == "id" and re.fullmatch(r"[\w+.,-]{1,64}", cell):
            return re.sub("[+.,]", "-", cell)
        if name == "day" and days.get(cell):
            return days[cell]
        if name == "mode":
            return Mode(cell.lower())
        if cell.lower() in _CHOICES.get(name, ()):
            return cell.lower()
        if name in ("words", "prior") and len(cell) <= 1000:
            return cell.encode().decode()  # half a surrogate pair cannot be stored
        if name in ("answers", "guesses"):
            return tuple(re.findall(r"[^\s,;]+", cell.lower()))
        if name in _LARGEST:
            whole = int(re.sub(r"[.,]0{1,2}$|[.,' ](?=\d{3})", "", cell))
            if 1 <= whole <= _LARGEST[name]:
                return whole
        if name in ("loss", "luck"):
            figure = float(cell.replace(",", ".").replace("−", "-")) if cell else None
            if abs(figure or 0) <= 1e6:
                return figure
    raise ValueError(f"{name} cannot be {quoted(cell)}")
