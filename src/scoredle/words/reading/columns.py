"""The weights or the dates that stand beside the words of a list."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import pairwise

from scoredle.errors import WordListError
from scoredle.phrases import listing, quoted
from scoredle.words.reading.cells import decimal_mark, is_date, mostly, read_days, read_number
from scoredle.words.reading.lists import UNDATED, USED, ZERO_WEIGHT, WordList
from scoredle.words.reading.tables import find_name, name_parts

_WEIGHT_NAMES = frozenset(
    """weight weights count counts freq frequency prob probability p n prior likelihood chance
    occurrences anzahl häufigkeit fréquence frecuencia value""".split()
)
_INDEX_NAMES = frozenset("id rank ranking rang index idx puzzle length line position".split())


def read_weights(source: WordList, column: str | None, mark: str | None) -> dict[str, Decimal]:
    """Each word's weight, summed over its rows. Words of weight zero are left out and reported."""
    name, cells = source.report.name, source.table.column(_weight_column(source, column))
    mark = mark or decimal_mark(cells)
    if mark is None:
        example = next(cell for cell in cells if re.search(r"[.,]\d{3}", cell))
        raise WordListError(
            f"In {name}, {example} may have thousands or decimals: name the decimal mark",
            setting="decimal",
        )
    weights: dict[str, Decimal] = defaultdict(Decimal)
    for word, cell, row in _beside_words(source, cells):
        weight = read_number(cell, mark)
        if weight is None or weight < 0:
            fault = "missing" if not cell else f"{quoted(cell)}, not a finite number of 0 or more"
            raise WordListError(
                f"{name}, {source.table.place(row)}: the weight of {word} is {fault}"
            )
        if weight:
            weights[word] += weight
        else:
            source.report.skip(ZERO_WEIGHT, word)
    return dict(weights)


def read_dates(source: WordList) -> list[tuple[str, date | None]]:
    """Each word with its date, or None in a list without dates. A blank date means not yet used."""
    table, name = source.table, source.report.name
    dated = [at for at in _beside(source) if mostly(table.columns[at][:50], is_date)]
    named = [at for at in _beside(source) if name_parts(table.names[at]) & {"date", "datum"}]
    of_use = [at for at in named if name_parts(table.names[at]) & USED]
    if not (found := of_use or [at for at in dated if at in named] or dated or named):
        return [(word, None) for word in source.words]
    rows = list(_beside_words(source, table.column(found[0])))
    try:
        days, note = read_days(cell for _, cell, _ in rows)
    except ValueError as doubt:
        raise WordListError(f"In {name}, {doubt}") from None
    source.report.notes += filter(None, [note])
    used = []
    for word, cell, row in rows:
        if cell.strip("-–?") and not days[cell]:
            fault = f"{quoted(cell)} is not a date: write it as 2026-01-31"
            raise WordListError(f"{name}, {table.place(row)}: {fault}")
        if days[cell] or source.is_flagged:
            used.append((word, days[cell]))
        else:
            source.report.skip(UNDATED, word)
    return used


def _beside(source: WordList) -> list[int]:
    return [at for at in range(len(source.table.columns)) if at != source.column]


def _beside_words(source: WordList, cells: Sequence[str]) -> Iterator[tuple[str, str, int]]:
    """Each usable word, its cell, and their row."""
    for row, (entry, cell) in enumerate(zip(source.entries, cells, strict=True)):
        if entry in source.word_of:
            yield source.word_of[entry], cell, row


def _weight_column(source: WordList, column: str | None) -> int:
    table, name = source.table, source.report.name
    if (chosen := find_name(table.names, column)) not in (None, source.column):
        return int(chosen or 0)
    filled = [at for at in _beside(source) if table.columns[at]]
    found = [at for at in filled if _has_numbers(table.columns[at])] or filled
    if not found:
        word, _, row = next(_beside_words(source, source.entries))
        raise WordListError(f"{name}, {table.place(row)}: the weight of {word} is missing")
    named = [at for at in found if name_parts(table.names[at]) & _WEIGHT_NAMES]
    weights = [at for at in named or found if not _is_index(source, at)]
    if len(weights) != 1 or column is not None:
        choices = listing((quoted(table.names[at]) for at in (weights or found)[:6]), "or")
        fault = f"The weights in {name} may be column {choices}: choose one"
        if not weights:
            fault = f"{name} has no weights: column {choices} is a rank, an id or a line number"
        raise WordListError(fault, setting="weight_column")
    whole = [
        int(cell) if cell.isdecimal() and len(cell) < 9 else 0 for cell in table.columns[weights[0]]
    ]
    is_long = bool(whole[9:] or name_parts(table.names[weights[0]]) & {"no", "nr", "number", "row"})
    if not named and is_long and all(one < other for one, other in pairwise(whole)):
        source.report.notes.append("took the rising numbers for weights, though they may be ranks")
    return weights[0]


def _has_numbers(cells: Sequence[str]) -> bool:
    return any(read_number(cell, mark) is not None for cell in cells[:100] for mark in ".,")


def _is_index(source: WordList, at: int) -> bool:
    parts = name_parts(source.table.names[at])
    if parts & (_INDEX_NAMES | _WEIGHT_NAMES) - {"n"}:
        return bool(parts & {"rank", "id"} or not parts & _WEIGHT_NAMES)
    cells = [cell.removesuffix(".0") for cell in source.table.column(at)]
    counts_up = any(cells == list(map(str, range(first, first + len(cells)))) for first in (0, 1))
    return counts_up and (len(cells) > 3 or (len(cells) > 1 and at < source.column))
