"""JSON, and collections in source code, as tables."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from scoredle.rules.letters import is_word
from scoredle.words.reading.cells import is_figure
from scoredle.words.reading.source import parse_source
from scoredle.words.reading.tables import MAX_COLUMNS, WORD_NAMES, Table, name_parts


def parse_document(text: str) -> Any:
    """None if the text is neither JSON nor code. Numbers stay as they were written."""
    try:
        document = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError):
        return parse_source(text)
    return document if isinstance(document, list | dict) else None


def tables_in(value: Any, name: str = "") -> Iterator[tuple[str, Table]]:
    """Each collection with words in it, under the key that leads to it."""
    if isinstance(value, dict):
        # In a long mapping, a key that is a word is described by its value, and names no list.
        defines = len(value) > 10 and not any(
            name_parts(key) & WORD_NAMES for key in islice(value, 10)
        )
        nested = [
            (key, found)
            for key, item in value.items()
            if isinstance(item, list | dict) and not (defines and len(key) > 1 and is_word(key))
            for found in tables_in(item, key)
        ]
        if nested:
            repeats = Counter(inner for _, (inner, _) in nested)
            for key, (inner, table) in nested:
                yield f"{key}.{inner}" if repeats[inner] > 1 else inner, table
            return
    table = _of_mapping(value) if isinstance(value, dict) else of_array(value)
    if any(is_word(cell) for cells in table.columns for cell in cells):
        yield name, table


def of_array(items: list[Any]) -> Table:
    if not items or {type(item) for item in items} not in ({dict}, {list}):
        return Table.of([item.strip() if isinstance(item, str) else "?"] for item in items if item)
    if isinstance(items[0], list):
        return Table.of(map(_cell, item) for item in items)
    keys = dict.fromkeys(key for item in items for key in item)
    if 1 < len(keys) == sum(map(len, items)) > len(items[0]):  # no key comes twice: they are words
        return _of_mapping({key: value for item in items for key, value in item.items()})
    return Table.of(_cells(items, header := list(islice(keys, MAX_COLUMNS))), header)


def _of_mapping(mapping: dict[str, Any]) -> Table:
    """Words with something beside each, or numbers or dates with a word beside each."""
    if all(map(is_figure, mapping)):
        return Table.of(([key, _cell(value)] for key, value in mapping.items()), ["key", "word"])
    if not all(isinstance(value, dict) for value in mapping.values()):
        return Table.of(([key.strip(), _cell(value)] for key, value in mapping.items()), ["word"])
    keys = dict.fromkeys(key for item in mapping.values() for key in item)
    header = list(islice(keys, MAX_COLUMNS))
    rows = zip(mapping, _cells(list(mapping.values()), header), strict=True)
    return Table.of(([key.strip(), *cells] for key, cells in rows), ["word", *header])


def _cells(records: list[dict[str, Any]], header: list[str]) -> Iterator[list[str]]:
    """Each record's cells, up to its last filled one."""
    places = {key: at for at, key in enumerate(header)}
    for record in records:
        width = max((places.get(key, -1) for key in record), default=-1) + 1
        yield [_cell(record.get(key)) for key in header[:width]]


def _cell(value: Any) -> str:
    if isinstance(value, list | dict):
        return "?"
    return "" if value is None else str(value).strip()
