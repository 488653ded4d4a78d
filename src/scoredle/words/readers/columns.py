"""The weights or the dates that stand beside the words of a list."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import islice, pairwise

from scoredle.errors import WordListError
from scoredle.files.cells import decimal_mark, read_number
from scoredle.files.dates import is_date, read_days
from scoredle.files.tables import SAMPLE, Column, Table, named
from scoredle.notices import Kind, notice
from scoredle.phrases import listing, quoted
from scoredle.words.puzzle_numbers import puzzle_day
from scoredle.words.readers.lists import UNDATED, USED, ZERO_WEIGHT, WordList

_WEIGHT_NAMES = frozenset(
    """weight weights count counts freq frequency prob probability p n prior likelihood chance
    occurrences anzahl häufigkeit fréquence frecuencia value""".split()
)
_INDEX_NAMES = frozenset("id rank ranking rang index idx puzzle length line position".split())
_PUZZLE_NAMES = frozenset("puzzle wordle game day number no nr num".split())


def read_weights(source: WordList, column: str | None, mark: str | None) -> dict[str, Decimal]:
    """Each word's weight, summed over its rows. Words of weight zero are left out and reported."""
    name, cells = source.report.name, source.table.cells(_weight_column(source, column))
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
            raise _refusal(source, row, f"the weight of {word} is {fault}")
        if weight:
            weights[word] += weight
        else:
            source.report.skip(ZERO_WEIGHT, word)
    return dict(weights)


def read_dates(source: WordList) -> list[tuple[str, date | None]]:
    """Each word with its date, or None in a list without dates. A blank date means not yet used."""
    dated = [column for column in _beside(source) if column.mostly(is_date, 50)]
    headed = named(_beside(source), {"date", "datum"})
    numbers = [] if dated else list(filter(_has_puzzles, _beside(source)))
    found = numbers or named(headed, USED) or named(dated, {"date", "datum"}) or dated or headed
    if not found:
        return [(word, None) for word in source.words]
    rows = list(_beside_words(source, source.table.cells(found[0])))
    try:
        days, remarks = (
            ({cell: _numbered_day(cell) for _, cell, _ in rows}, [])
            if numbers
            else read_days((row[1] for row in rows), numbered_days(source.table, found[0]))
        )
    except ValueError as doubt:
        raise WordListError(f"In {source.report.name}, {doubt}") from None
    source.report.remarks += remarks
    used = []
    for word, cell, row in rows:
        if cell.strip("-–?") and not days[cell]:
            form = "puzzle number: write it as 1234" if numbers else "date: write it as 2026-01-31"
            raise _refusal(source, row, f"{quoted(cell)} is not a {form}")
        if days[cell] or source.is_flagged:
            used.append((word, days[cell]))
        else:
            source.report.skip(UNDATED, word)
    return used


def numbered_days(table: Table, dates: Column | None) -> Iterator[tuple[str, date]]:
    """Each date's cell, with the day of any number beside it that may be its puzzle's."""
    for row in islice(table, SAMPLE):
        for cell in row.copy().values():
            if day := _numbered_day(cell):
                yield row[dates], day


def _numbered_day(cell: str) -> date | None:
    found = re.fullmatch(r"(?i)(?:wordle)? ?#?(\d?)[,. ]?(\d{1,3})(?:\.0)?", cell)
    return puzzle_day(int(found[1] + found[2])) if found else None


def _has_puzzles(column: Column) -> bool:
    """Under a heading such as "No", numbers that begin at 1 only count the rows."""
    is_headed = (column.terms or column.name == "#") and column.terms <= _PUZZLE_NAMES
    is_sure = (
        column.terms & {"puzzle", "wordle"} or not {"1"} & {*column.sample} or "0" in column.sample
    )
    return bool(is_headed and is_sure and column.sample) and column.mostly(_numbered_day)


def _refusal(source: WordList, row: int, fault: str) -> WordListError:
    return WordListError(f"{source.report.name}, {source.table.place(row)}: {fault}")


def _beside(source: WordList) -> list[Column]:
    return [column for column in source.table.columns if column.at != source.column.at]


def _beside_words(source: WordList, cells: Sequence[str]) -> Iterator[tuple[str, str, int]]:
    """Each usable word, its cell, and their row."""
    for row, (entry, cell) in enumerate(zip(source.entries, cells, strict=True)):
        if entry in source.word_of:
            yield source.word_of[entry], cell, row


def _weight_column(source: WordList, wanted: str | None) -> Column:
    if (chosen := source.table.column(wanted)) and chosen.at != source.column.at:
        return chosen
    filled = [column for column in _beside(source) if column.sample]
    found = [column for column in filled if _has_numbers(column.sample)] or filled
    if not found:
        word, _, row = next(_beside_words(source, source.entries))
        raise _refusal(source, row, f"the weight of {word} is missing")
    headed, name = named(found, _WEIGHT_NAMES), source.report.name
    weights = [column for column in headed or found if not _is_index(source, column)]
    if len(weights) != 1 or wanted is not None:
        choices = listing((quoted(column.name) for column in (weights or found)[:6]), "or")
        fault = f"The weights in {name} may be column {choices}: choose one"
        if not weights:
            fault = f"{name} has no weights: column {choices} is a rank, an id or a line number"
        raise WordListError(fault, setting="weight_column")
    (column,) = weights
    whole = [int(cell) if cell.isdecimal() and len(cell) < 9 else 0 for cell in column.sample]
    may_be_ranks = len(whole) > 9 or column.terms & {"no", "nr", "number", "row"}
    if not headed and may_be_ranks and all(one < other for one, other in pairwise(whole)):
        source.report.remarks.append(notice(Kind.RISING_WEIGHTS))
    return column


def _has_numbers(cells: Sequence[str]) -> bool:
    return any(read_number(cell, mark) is not None for cell in cells[:100] for mark in ".,")


def _is_index(source: WordList, column: Column) -> bool:
    if column.terms & (_INDEX_NAMES | _WEIGHT_NAMES) - {"n"}:
        return bool(column.terms & {"rank", "id"} or not column.terms & _WEIGHT_NAMES)
    cells = [cell.removesuffix(".0") for cell in source.table.cells(column)]
    counts_up = any(cells == list(map(str, range(first, first + len(cells)))) for first in (0, 1))
    return counts_up and (len(cells) > 3 or (len(cells) > 1 and column.at < source.column.at))
