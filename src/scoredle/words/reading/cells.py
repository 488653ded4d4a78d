"""Cells as people write them: numbers (1,234.5, 1.234,5, 1 234, 3.1e-06, 12%), flags and dates."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal

YES = frozenset("true t yes y 1 1.0 1,0 x ✓ ✔ wahr ja vrai oui verdadero sí sim".split())
_FLAGS = YES | set("false f no n 0 0.0 0,0 - falsch nein faux non falso não".split())
_FIGURE = re.compile(r"[-+#(]?[.,]?\d[\d\s.,/:'eE+%)TZ-]*")
_DAY_OR_MONTH_FIRST = re.compile(r"(?:[^\W\d]+\W+)?\d\d?[-/. ]+\d\d?[-/. ]+\d")
_GROUPING = re.compile(r"(?<=\d)[ '’_](?=\d{3})")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")  # thousands, or three decimals
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|\d{{1,3}}(?:[{other}]\d{{2,3}})*[{other}]\d{{3}})(?:[{mark}]\d*)?"
        rf"|[{mark}]\d+)(?:[eE][-+]?\d{{1,3}})?"
    )
    for mark, other in (".,", ",.")
}


def mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(map(bool, map(test, cells))) >= max(len(cells), 1)


def is_figure(cell: str) -> bool:
    """Whether a cell is a number or a date."""
    return _FIGURE.fullmatch(cell) is not None


def is_date(cell: str) -> bool:
    """Without a heading that says so, a plain number is none, except as 20260131."""
    return not re.fullmatch(r"(?!20\d{6}$)[\d]+([.,]\d+)?", cell) and read_day(cell) is not None


def is_flags(cells: Sequence[str]) -> bool:
    """Whether the cells say yes or no, but for a stray one among many."""
    strays = sum(cell.lower() not in _FLAGS for cell in cells)
    return bool(cells) and strays <= min(len(cells) // 4, 1)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of a column of numbers, or None if either would do and they differ."""
    texts = [_bare(cell[:101]) for cell in dict.fromkeys(cells)]
    doubtful = [found[1] for text in texts if (found := _EITHER.fullmatch(text))]
    plain = [text for text in texts if not _EITHER.fullmatch(text)]
    for mark, other in (".,", ",."):
        for text in plain:
            if _NUMBER[mark].fullmatch(text) and (
                text.startswith(f"0{mark}") or not _NUMBER[other].fullmatch(text)
            ):
                return mark
    if not doubtful:
        return "."
    # If all numbers have this shape, the choice only scales them all alike.
    is_harmless = len(set(doubtful)) == 1 and not any(map(_NUMBER["."].fullmatch, plain))
    return doubtful[0] if is_harmless else None


def read_number(cell: str, mark: str) -> Decimal | None:
    text = _bare(cell)
    if len(text) > 100 or not _NUMBER[mark].fullmatch(text):
        return None
    number = Decimal(text.replace("," if mark == "." else ".", "").replace(",", "."))
    return number / 100 if cell.rstrip().endswith("%") else number


def _bare(cell: str) -> str:
    return _GROUPING.sub("", cell.strip().removesuffix("%").strip().replace("−", "-"))


def read_days(cells: Iterable[str]) -> tuple[dict[str, date | None], str | None]:
    """The day in each cell or None, and a note if the order of day and month had to be assumed.

    That order is the one that fits every cell, or else the one that keeps the days closest.
    Raises ValueError if even that leaves it open.
    """
    days = {cell: read_day(cell, False) for cell in dict.fromkeys(cells)}
    unordered = [cell for cell, day in days.items() if day and _DAY_OR_MONTH_FIRST.match(cell)]
    readings = {
        order: {cell: read_day(cell, order == "day") for cell in unordered}
        for order in ("day", "month")
    }

    def misfits(order: str) -> list[str]:
        first = {cell: int(re.findall(r"\d+", cell)[0]) for cell in unordered}
        return [
            cell for cell, day in readings[order].items() if getattr(day, order, 0) != first[cell]
        ]

    def span(order: str) -> timedelta:
        known = list(filter(None, (days | readings[order]).values()))
        return max(known) - min(known)

    order = min(readings, key=lambda order: len(misfits(order)))
    if misfits("day") or misfits("month") or readings["day"] == readings["month"]:
        short = all(re.match(r"(2[1-9]|3[01])\D\d+\D\d\d$", cell) for cell in unordered)
        note = f"read {unordered[0]} day first, not year first" if unordered and short else None
        return days | readings[order] | dict.fromkeys(misfits(order)), note
    example = next(cell for cell in unordered if readings["day"][cell] != readings["month"][cell])
    has_dots = re.search(r"\d\. ?\d", example)  # which mean day first
    if not has_dots and span("day") == span("month"):
        raise ValueError(f"{example} may be day or month first: write dates as 2026-01-31")
    order = "day" if has_dots else min(readings, key=span)
    note = f"read {example} {order} first; if that is wrong, write dates as 2026-01-31"
    return days | readings[order], note


def read_day(cell: str, day_first: bool = False) -> date | None:
    from dateutil.parser import parse  # slow to load

    if re.fullmatch(r"[4-6]\d{4}([.,]\d+)?", cell):  # a spreadsheet's count of days
        return date(1899, 12, 30) + timedelta(int(cell[:5]))
    with suppress(ValueError, ArithmeticError):
        # The parser fills in what is missing, which two different fillings bring to light.
        one, other = (
            parse(cell[:80], default=datetime(2000 + n, n, n), dayfirst=day_first, ignoretz=True)
            for n in (1, 3)
        )
        return one.date() if one.date() == other.date() and one.year >= 2021 else None
    return None
