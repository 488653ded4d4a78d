"""JSON, and collections in source code, as tables."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from itertools import islice
from typing import Any

from scoredle.files.cells import is_figure
from scoredle.files.source import parse_source
from scoredle.files.tables import MAX_COLUMNS, WORD_NAMES, Table, join, terms_in
from scoredle.rules.letters import is_word


def parse_document(text: str) -> Any:
    """None if the text is neither JSON nor code. Numbers stay as they were written."""
    try:
        document = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError):
        return parse_source(text)
    return document if isinstance(document, list | dict) else None


def of_records(records: Iterable[dict[str, Any]]) -> Table:
    """A row for each record, and a column for each key."""
    header, rows = dict[str, None](), []
    for record in records:
        header |= dict.fromkeys(record)
        cells = (_cell(record.get(key)) for key in islice(header, MAX_COLUMNS))
        rows.append(join(cells).rstrip("\0"))
    return Table(rows, bytes(len(rows)), list(header))


def main_table(document: Any, headings: Set[str]) -> Table:
    """A document's list of records, which may be under a key, or each under its day."""
    if isinstance(document, dict):
        lists = [one for one in document.values() if isinstance(one, list) and one]
        if wrapped := [one for one in lists if isinstance(one[0], list | dict)]:
            document = max(wrapped, key=len)
        elif any(terms_in(key) & headings for key in document):
            document = [document]
        else:
            document = [{"day": key, "": record} for key, record in document.items()]
    return of_records(dict(_flattened(record, "")) for record in document)


def word_tables(value: Any, name: str = "") -> Iterator[tuple[str, Table]]:
    """Each collection with words in it, under the key that leads to it."""
    if isinstance(value, dict):
        # In a long mapping, a key that is a word is described by its value, and names no list.
        defines = len(value) > 10 and not any(
            terms_in(key) & WORD_NAMES for key in islice(value, 10)
        )
        nested = [
            (key, found)
            for key, item in value.items()
            if isinstance(item, list | dict) and not (defines and len(key) > 1 and is_word(key))
            for found in word_tables(item, key)
        ]
        if nested:
            repeats = Counter(inner for _, (inner, _) in nested)
            for key, (inner, table) in nested:
                yield f"{key}.{inner}" if repeats[inner] > 1 else inner, table
            return
    table = _of_mapping(value) if isinstance(value, dict) else _of_array(value)
    if any(is_word(cell) for column in table.columns for cell in column.sample):
        yield name, table


def _of_array(items: list[Any]) -> Table:
    if {type(item) for item in items} not in ({dict}, {list}):
        return Table.of([item.strip() if isinstance(item, str) else "?"] for item in items if item)
    if isinstance(items[0], list):
        return Table.of(map(_cell, item) for item in items)
    merged = {key: value for item in items for key, value in item.items()}
    if 1 < len(merged) == sum(map(len, items)) > len(items[0]):  # no key comes twice: all are words
        return _of_mapping(merged)
    return of_records(items)


def _of_mapping(mapping: dict[str, Any]) -> Table:
    """Words with something beside each, or numbers or dates with a word beside each."""
    is_numbered = all(map(is_figure, mapping))
    if not is_numbered and all(isinstance(value, dict) for value in mapping.values()):
        return of_records({"word": key} | value for key, value in mapping.items())
    header = ["key", "word"] if is_numbered else ["word"]
    return Table.of((map(_cell, pair) for pair in mapping.items()), header)


def _flattened(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    """The values in a record at any depth, each under its own key. A list of words is one value."""
    if isinstance(value, list) and not name and any(isinstance(one, list) for one in value):
        value = {str(place): one for place, one in enumerate(value)}
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _flattened(item, key)
    elif isinstance(value, list):
        words = (
            one.get("word", one.get("guess")) if isinstance(one, dict) else one for one in value
        )
        yield name, " ".join(word for word in words if isinstance(word, str))
    else:
        yield name, value


def _cell(value: Any) -> str:
    if isinstance(value, list | dict):
        return "?"
    return "" if value is None else str(value).strip()
