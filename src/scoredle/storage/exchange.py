"""Saved games as CSV and JSON files."""

import csv
import json
import re
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from scoredle.errors import StorageError
from scoredle.files import FilePath, csv_text, from_cell, name_of, write_atomically
from scoredle.game.variants import VARIANTS
from scoredle.importers.log_tables import read_log
from scoredle.notices import Kind, notify
from scoredle.phrases import printable, quoted
from scoredle.rules.modes import Mode
from scoredle.storage.logs import games_in
from scoredle.storage.records import COLUMNS, SavedGame, flatten, why_inconsistent
from scoredle.words.calendar import Calendar
from scoredle.words.reading.cells import read_days
from scoredle.words.reading.lines import read_lines
from scoredle.words.reading.structured import of_array, parse_document
from scoredle.words.reading.tables import Table, split
from scoredle.words.reading.text import read_text, tidy

FORMAT, VERSION = "scoredle-games", 1

# No log has such columns.
_OURS = re.compile(rf"(?im){FORMAT}|^(?=.*\bvariant\b).*\b(prior|max.guesses)\b")
_Lower = BeforeValidator(str.lower)
_Whole = Annotated[
    int, BeforeValidator(lambda text: re.sub(r"[.,]0{1,2}$|[.,' ](?=\d{3})", "", text))
]
_Words = Annotated[
    tuple[str, ...], BeforeValidator(lambda text: re.findall(r"[^\s,;]+", text.lower()))
]
_Figure = Annotated[
    Annotated[float, Field(ge=-1e6, le=1e6)] | None,
    BeforeValidator(lambda text: text.replace(",", ".").replace("−", "-") or None),
]


class _Row(BaseModel):
    """A game's cells, as we write them or as a spreadsheet saves them again."""

    version: _Whole
    id: Annotated[
        str,
        Field(pattern=r"^[\w+.,-]{1,64}$"),
        AfterValidator(lambda text: re.sub("[+.,]", "-", text)),
    ]
    kind: Annotated[Literal["practice", "daily", "nyt"], _Lower]
    variant: Annotated[Literal[*VARIANTS], _Lower]  # type: ignore[valid-type]
    words: Annotated[str, Field(max_length=1000)]
    length: Annotated[_Whole, Field(ge=1, le=1000)]
    mode: Annotated[Mode, _Lower]
    max_guesses: Annotated[_Whole, Field(ge=1, lt=10**18)]
    prior: Annotated[str, Field(max_length=1000)]
    answers: _Words
    guesses: _Words
    status: Annotated[Literal["playing", "won", "lost"], _Lower]
    loss: _Figure
    luck: _Figure


def write_games(path: FilePath, games: Iterable[SavedGame]) -> None:
    if (ending := Path(path).suffix.lower()) not in (".csv", ".json"):
        raise StorageError(f"Cannot write {path}: an export's name ends in .csv or .json")
    write_atomically(path, games_text(games, ending), StorageError)


def games_text(games: Iterable[SavedGame], ending: str) -> str:
    rows = list(map(flatten, games))
    if ending == ".json":
        return json.dumps({"format": FORMAT, "version": VERSION, "games": rows}, indent=1)
    table = csv_text([row | {"version": VERSION} for row in rows], ("version", *COLUMNS))
    return "\ufeff" + table  # the mark makes spreadsheets read it as UTF-8


def read_games(
    source: FilePath | BinaryIO, mode: str, calendar: Calendar | None
) -> list[SavedGame]:
    """The games of an export, where one faulty game refuses the whole file, or of a log."""
    path, text = name_of(source), tidy(read_text(source, StorageError))
    try:
        if not _OURS.search(text, 0, 10_000):
            return games_in(read_log(text), printable(Path(path).name), mode, calendar)
        table = _read_table(text)
        names = [re.sub(r"\W+", "_", name.lower()) for name in table.names]
        days, note = read_days(table.column(names.index("day")) if table.rows else ())
    except (ValueError, csv.Error) as error:
        raise StorageError(f"Cannot import {path}: {error}") from None
    except RecursionError:
        raise StorageError(f"Cannot import {path}: it is nested too deeply") from None
    games = []
    for number, row in enumerate(table.rows):
        cells = dict.fromkeys(names, "") | dict(
            zip(names, map(from_cell, split(row)), strict=False)
        )
        if not any(re.search(r"[^\W\d]", cells[name]) for name in ("kind", "answers", "guesses")):
            continue  # a row of totals, or a remark
        try:
            games.append(_read_game(cells, days.get(cells["day"])))
        except ValueError as error:
            raise StorageError(
                f"{path}, {table.place(number)}: {error}. Nothing was imported"
            ) from None
    if note:
        notify(Kind.ON_READING, file=Path(path).name, remark=note)
    return games


def _read_table(text: str) -> Table:
    document = parse_document(text) if f'"{FORMAT}"' in text else None
    if isinstance(document, dict) and document.get("format") == FORMAT:
        games, version = document.get("games"), {"version": document.get("version")}
        if isinstance(games, list) and all(isinstance(game, dict) for game in games):
            return of_array([dict.fromkeys(COLUMNS) | game | version for game in games])
    table = read_lines(text, remarks=False)
    for top, row in enumerate(table.rows[:10]):
        if {"version", *COLUMNS} <= {re.sub(r"\W+", "_", cell.lower()) for cell in split(row)}:
            return table.below(top)
    raise ValueError("it is not an export of Scoredle's games")


def _read_game(cells: dict[str, str], day: date | None) -> SavedGame:
    try:
        fields = vars(_Row.model_validate(cells))
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise ValueError(f"{name} cannot be {quoted(cells.get(name, ''))}") from None
    if fields.pop("version") != VERSION:
        raise ValueError(f"it is not in version {VERSION} of the format, so upgrade Scoredle")
    if day is None:
        raise ValueError(f"day cannot be {quoted(cells['day'])}")
    if fault := why_inconsistent(game := SavedGame(day=day, **fields)):
        raise ValueError(fault)
    return game
