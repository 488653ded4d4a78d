"""The weights or the dates that stand beside the words of a list."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal

from scoredle.errors import WordListError
from scoredle.phrases import listing, quoted
from scoredle.words.formats.listing import name_parts
from scoredle.words.formats.numbers import decimal_mark, read_number
from scoredle.words.reader import ZERO_WEIGHT, WordList

_WEIGHT_NAMES = frozenset(
    """weight weights count counts freq frequency prob probability p n prior likelihood chance
    occurrences anzahl häufigkeit fréquence frecuencia value""".split()
)
_INDEX_NAMES = frozenset("id rank index no nr number puzzle length".split())
_SPELLED_DATES = ("%Y %m %d", "%Y%m%d", "%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%d %b %y")
_DAY_FIRST, _MONTH_FIRST = ("%d %m %Y", "%d %m %y"), ("%m %d %Y", "%m %d %y")
_LOOKS_LIKE_DATE = re.compile(r"\d+([-/.]) ?\w+\1 ?\d+|20\d{6}$|.*[A-Za-z]{3}.*\b20\d\d\b")
_NO_PART_OF_DATE = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)\w*|[t ]\d\d?:\d\d.*|(?<=\d)(?:st|nd|rd|th)"
)


def read_weights(source: WordList, column: str | None, mark: str | None) -> dict[str, Decimal]:
    """Each word's weight, summed over its rows. Words of weight zero are left out and reported."""
    name, cells = source.report.name, _weight_cells(source, column)
    mark = mark or decimal_mark(cells)
    if mark is None:
        example = next(cell for cell in cells if re.search(r"[.,]\d{3}", cell))
        raise WordListError(
            f"In {name}, {example} may have thousands or decimals: name the decimal mark",
            setting="decimal",
        )
    weights: dict[str, Decimal] = defaultdict(Decimal)
    for word, cell, place in _beside_words(source, cells):
        weight = read_number(cell, mark)
        if weight is None or weight < 0:
            fault = "missing" if not cell else f"{quoted(cell)}, not a finite number of 0 or more"
            raise WordListError(f"{place}: the weight of {word} is {fault}")
        if weight:
            weights[word] += weight
        else:
            source.report.skip(ZERO_WEIGHT, word)
    return dict(weights)


def read_dates(source: WordList) -> list[tuple[str, date | None]]:
    """Each word with the date beside it, or with None if the list has no dates."""
    for heading, cells in source.listing.beside.items():
        dated = sum(bool(_LOOKS_LIKE_DATE.match(cell)) for cell in cells)
        if 2 * dated > len(cells) or (any(cells) and name_parts(heading) & {"date", "datum"}):
            return _read_date_column(list(_beside_words(source, cells)))
    return [(word, None) for word in source.words]


def _beside_words(source: WordList, cells: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each usable word, its cell, and where they stand."""
    rows = zip(source.listing.entries, cells, source.listing.lines, strict=True)
    for number, (entry, cell, line) in enumerate(rows, 1):
        if entry in source.word_of:
            place = f"line {line}" if line else f"entry {number}"
            yield source.word_of[entry], cell, f"{source.report.name}, {place}"


def _weight_cells(source: WordList, column: str | None) -> Sequence[str]:
    name, beside = source.report.name, source.listing.beside
    if column is not None:
        for heading, cells in beside.items():
            if heading.casefold() == column.casefold():
                return cells
    numeric = [heading for heading, cells in beside.items() if _has_numbers(cells)]
    headings = numeric or [heading for heading in beside if any(beside[heading])]
    if not headings:
        first = next(_beside_words(source, source.listing.entries))
        raise WordListError(f"{first[2]}: the weight of {first[0]} is missing")
    headings = [one for one in headings if name_parts(one) & _WEIGHT_NAMES] or headings
    headings = [one for one in headings if not _is_index(one, beside[one])] or headings
    if len(headings) > 1 or column is not None:
        choices = listing(map(quoted, headings), "or")
        raise WordListError(
            f"The weights in {name} may be column {choices}: choose one", setting="weight_column"
        )
    return beside[headings[0]]


def _has_numbers(cells: Sequence[str]) -> bool:
    return any(read_number(cell, mark) is not None for cell in cells[:100] for mark in ".,")


def _is_index(heading: str, cells: Sequence[str]) -> bool:
    counts_up = any(list(cells) == list(map(str, range(at, at + len(cells)))) for at in (0, 1))
    return counts_up or bool(name_parts(heading) & _INDEX_NAMES)


def _read_date_column(rows: list[tuple[str, str, str]]) -> list[tuple[str, date | None]]:
    """Read 01/02/2026 in the order that fits every row, or else that keeps the days closest."""
    readings = [
        [(word, _read_date(cell, _SPELLED_DATES + order)) for word, cell, _ in rows]
        for order in (_DAY_FIRST, _MONTH_FIRST)
    ]
    faults = [
        [row for row, (_, day) in zip(rows, reading, strict=True) if row[1] and day is None]
        for reading in readings
    ]
    if all(faults):
        _, cell, place = min(faults, key=len)[0]
        raise WordListError(f"{place}: {quoted(cell)} is not a date: write it as 2026-01-31")
    if any(faults) or readings[0] == readings[1] or "." in rows[0][1]:  # dots mean day first
        return readings[bool(faults[0])]
    spans = [
        max(days) - min(days) for reading in readings if (days := [d for _, d in reading if d])
    ]
    if spans[0] == spans[1]:
        _, cell, place = rows[0]
        raise WordListError(f"{place}: {cell} may be day or month first: write it as 2026-01-31")
    return readings[spans[1] < spans[0]]


def _read_date(cell: str, formats: tuple[str, ...]) -> date | None:
    if re.fullmatch(r"[4-6]\d{4}([.,]\d+)?", cell):  # a spreadsheet's count of days
        return date(1899, 12, 30) + timedelta(int(cell[:5]))
    text = " ".join(re.findall(r"\w+", _NO_PART_OF_DATE.sub("", cell.lower())))
    for form in formats:
        with suppress(ValueError):
            return datetime.strptime(text, form).date()
    return None
