"""JSON, and collections in source code, as tables."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from itertools import islice
from typing import Any

from scoredle.files.cells import is_figure
from scoredle.files.dates import is_day, is_period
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
    return of_records(dict(flattened(record)) for record in records_in(document, headings))


def records_in(document: dict[str, Any] | list[Any], headings: Set[str]) -> list[Any]:
    """They may be under any keys, or each under its day or its id."""
    if isinstance(document, list):
        return document
    return _main_collection(document, headings) or (
        [document] if _is_record(document, headings) else _keyed(document)
    )


def _main_collection(document: dict[str, Any], headings: Set[str]) -> list[Any]:
    """The longest collection with `headings`, and all others of its kind."""

    def fit(records: list[Any]) -> tuple[int, int]:
        matches = sum(bool(terms_in(key) & headings) for key, _ in flattened(records[0]))
        return min(matches, 2), len(records)

    found = [
        (key, records)
        for key, records in _collections(document, headings)
        if fit(records)[0] or records is document.get(key)
    ]
    longest = max((records for _, records in found), key=fit, default=[])
    alike = [(key, one) for key, one in found if _have_same_keys(one[0], longest[0])]
    if len(alike) < 2:
        return longest
    # Their keys make a last column, which counts only if the records have none of that kind.
    return [{"": record, _heading_for(key): key} for key, records in alike for record in records]


def _collections(document: dict[str, Any], headings: Set[str]) -> Iterator[tuple[str, list[Any]]]:
    """Each list or mapping of records at any depth, under its key."""
    for key, value in document.items():
        if isinstance(value, list) and value and isinstance(value[0], list | dict):
            yield key, value
        elif isinstance(value, dict) and value and terms_in(key):
            are_records = all(_is_record(one, headings) for one in islice(value.values(), 10))
            if are_records or all(map(is_day, islice(value, 10))):
                yield key, _keyed(value)
            else:
                yield from _collections(value, headings)


def _is_record(value: Any, headings: Set[str]) -> bool:
    return isinstance(value, dict) and any(terms_in(key) & headings for key in value)


def _keyed(records: dict[str, Any]) -> list[Any]:
    return [{"day": key, "": record} for key, record in records.items()]


def _have_same_keys(one: Any, other: Any) -> bool:
    return isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys()


def _heading_for(key: str) -> str:
    if key.lower() in ("normal", "easy", "hard", "strict"):
        return "[mode]"
    return "[player]" if not is_period(key) else "[period]" if terms_in(key) else "[day]"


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


def flattened(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """The values in a record at any depth, each under its own key. A list of words is one value."""
    if isinstance(value, list) and not name and any(isinstance(one, list) for one in value):
        value = {str(place): one for place, one in enumerate(value)}
    if isinstance(value, dict):
        for key, item in value.items():
            yield from flattened(item, key)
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
