"""Saved games as CSV and JSON files."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from scoredle.errors import StorageError
from scoredle.files import FilePath, csv_text, from_cell, write_atomically
from scoredle.storage.records import COLUMNS, SavedGame, flatten, unflatten, why_inconsistent
from scoredle.words.decoding import read_text

FORMAT, VERSION = "scoredle-games", 1


def write_games(path: FilePath, games: Iterable[SavedGame]) -> None:
    rows = list(map(flatten, games))
    ending = Path(path).suffix.lower()
    if ending == ".json":
        text = json.dumps({"format": FORMAT, "version": VERSION, "games": rows}, indent=1)
    elif ending == ".csv":
        table = csv_text([row | {"version": VERSION} for row in rows], ("version", *COLUMNS))
        text = "\ufeff" + table  # the mark makes spreadsheets read it as UTF-8
    else:
        raise StorageError(f"Cannot write {path}: an export's name ends in .csv or .json")
    write_atomically(path, text, StorageError)


def read_games(path: FilePath) -> list[SavedGame]:
    """Every game in an export. One faulty game refuses the whole file."""
    text = read_text(path, StorageError)
    try:
        rows = _json_rows(text) if text.lstrip().startswith("{") else _csv_rows(text)
    except (ValueError, KeyError, TypeError, RecursionError, csv.Error):
        raise StorageError(f"{path} is not an export of Scoredle's games") from None
    games = []
    for place, row in rows.items():
        if str(row.get("version")) != str(VERSION):
            raise StorageError(
                f"{path} is not in version {VERSION} of the format: upgrade Scoredle"
            )
        try:
            games.append(unflatten(row))
            if fault := why_inconsistent(games[-1]):
                raise ValueError(fault)
        except ValueError as error:
            raise StorageError(f"{path}, {place}: {error}. Nothing was imported") from None
    return games


def _json_rows(text: str) -> dict[str, Mapping[str, Any]]:
    document = json.loads(text)
    if document["format"] != FORMAT:
        raise ValueError(document["format"])
    version = {"version": document["version"]}
    return {f"game {number}": game | version for number, game in enumerate(document["games"], 1)}


def _csv_rows(text: str) -> dict[str, Mapping[str, Any]]:
    separator = max(",;\t", key=text.partition("\n")[0].count)  # a spreadsheet may have changed it
    reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=separator)
    if not {"version", *COLUMNS} <= set(reader.fieldnames or ()):
        raise ValueError(reader.fieldnames)
    return {
        f"line {reader.line_num}": {
            name: from_cell(row[name] or "") for name in ("version", *COLUMNS)
        }
        for row in reader
        if any(row.values())
    }
