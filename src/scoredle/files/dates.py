"""Dates as people write them, and the order of their days and months."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

from scoredle.files.tables import terms_in
from scoredle.notices import Kind, Notice, notice

_DAY_OR_MONTH_FIRST = re.compile(r"(?:[^\W\d]+\W+)?\d\d?[-/. ]+\d\d?[-/. ]+\d")
_PERIOD = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?"
    r"|(nov|dec)(ember)?|week|month|year|season|q"
)


def is_date(cell: str) -> bool:
    """Without a heading that says so, a plain number is none, except as 20260131."""
    is_number = re.fullmatch(r"(?!20\d{6}$)[\d]+([.,]\d+)?", cell)
    return bool(re.search(r"\d", cell) and not is_number and _read_day(cell))


def is_day(cell: str) -> bool:
    """Whether a cell is a date, or a whole number that is too large to be a score."""
    return bool(re.fullmatch(r"#?(\d{2,5}|\d[,. ]\d{3})(\.0)?", cell)) or is_date(cell)


def is_period(title: str) -> bool:
    """Whether a title names only a stretch of time, as "2026", "March 2026" or "Week 3" do."""
    return all(map(_PERIOD.fullmatch, terms_in(title)))


def read_days(
    cells: Iterable[str], beside: Iterable[tuple[str, date]] = ()
) -> tuple[dict[str, date | None], list[Notice]]:
    """The day in each cell or None, and a notice if the order of day and month had to be assumed.

    That order is the one that fits every cell, or else agrees with the days that some may stand
    `beside`, or else the one that keeps the days closest.
    Raises ValueError if even that leaves it open.
    """
    days = {cell: _read_day(cell, False) for cell in dict.fromkeys(cells)}
    unordered = [cell for cell, day in days.items() if day and _DAY_OR_MONTH_FIRST.match(cell)]
    readings = {
        order: {cell: _read_day(cell, order == "day") for cell in unordered}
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
        notices = [notice(Kind.DAY_NOT_YEAR, example=cell) for cell in unordered[:1] if short]
        return days | readings[order] | dict.fromkeys(misfits(order)), notices
    agreeing = Counter(
        order
        for cell, day in beside
        for order, reading in readings.items()
        if abs((reading.get(cell) or date.min) - day) <= timedelta(1)
    )
    if agreeing["day"] != agreeing["month"]:
        return days | readings[agreeing.most_common()[0][0]], []
    example = next(cell for cell in unordered if readings["day"][cell] != readings["month"][cell])
    has_dots = re.search(r"\d\. ?\d", example)  # which mean day first
    if not has_dots and span("day") == span("month"):
        raise ValueError(f"{example} may be day or month first: write dates as 2026-01-31")
    order = "day" if has_dots else min(readings, key=span)
    return days | readings[order], [notice(Kind.DATE_ORDER, example=example, order=order)]


def _read_day(cell: str, day_first: bool = False) -> date | None:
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
