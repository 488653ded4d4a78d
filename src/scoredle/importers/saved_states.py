"""The game that the NYT's page keeps in a browser, in the forms that it has had."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from scoredle.files.documents import of_records, parse_document
from scoredle.files.tables import Table
from scoredle.words.puzzle_numbers import FIRST_PUZZLE


def saved_states(text: str) -> Table | None:
    """As a log. None if the text has no such state."""
    states = _states(parse_document(text), {}) if "boardState" in text else ()
    rows = [row for row in map(_as_row, states) if row["date"]]
    return of_records(rows) if rows else None


def _states(value: Any, around: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """Each with the keys of the objects around it, which hold its day and its settings."""
    if isinstance(value, str) and "boardState" in value:  # a browser stores it as text
        value = parse_document(value)
    if isinstance(value, dict):
        inner = (
            value[key] for key in ("settings", "timestamps") if isinstance(value.get(key), dict)
        )
        around = ChainMap(value, *inner, dict(around))
        if isinstance(value.get("boardState"), list):
            yield around
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from _states(item, around)


def _as_row(state: Mapping[str, Any]) -> dict[str, Any]:
    day, offset = state.get("printDate") or state.get("print_date"), str(state.get("dayOffset"))
    stamp = str(state.get("lastPlayedTs") or state.get("lastPlayed"))
    if not day and re.fullmatch(r"\d{1,5}", offset):
        day = date.fromordinal(FIRST_PUZZLE.toordinal() + int(offset))
    elif not day and re.fullmatch(r"\d{13}", stamp):  # the oldest form knows only the time
        day = date.fromtimestamp(int(stamp) / 1000)
    return {
        "date": day,
        "guesses": " ".join(map(str, filter(None, state["boardState"]))),
        "answer": state.get("solution"),
        "status": state.get("gameStatus") or state.get("status"),
        "hard": state.get("hardMode"),
        "player": state.get("player"),
    }
