"""When a message was sent, and what that means for its game."""

import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from scoredle.words.puzzle_numbers import FIRST_PUZZLE

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = re.compile(rf"\b({'|'.join(_MONTHS)})[a-z]*")
_HOURS = re.compile(r"\d\d?(?::\d\d)+")
_FULL_DATE = re.compile(r"(\d{1,4})(\D{1,3})(\d\d?)(?:\2|, (?=\d{4}(?![\d/.-])))(\d{1,4})")
_SHORT_DATE = re.compile(r"(\d\d?)([/-]|\.(?=\d+\.))(\d\d?)")
_EARLIEST_ZONE, _LATEST_ZONE = timedelta(hours=14), timedelta(hours=-12)


def seconds(stamp: object) -> float | None:
    """Since 1970, of a number of seconds or of a time in ISO form."""
    try:
        time = float(str(stamp))
    except ValueError:
        try:
            when = datetime.fromisoformat(str(stamp))
        except ValueError:
            return None
        time = when.replace(tzinfo=when.tzinfo or UTC).timestamp()
    return time if 0 <= time < 1e10 else None


def is_early(sent: datetime, day: date) -> bool:
    """Whether a day's puzzle had not begun anywhere."""
    return (sent + _EARLIEST_ZONE).date() < day


def is_late(sent: datetime, day: date) -> bool:
    """Whether a day's week had ended everywhere, and the next day too."""
    return ((sent + _LATEST_ZONE).date() - day).days > max(6 - day.weekday(), 1)


class Stamps:
    """Reads one file's dates in the order under which most of its shares came on their own day."""

    def __init__(self) -> None:
        self._on_time = Counter[str]()

    def sent(self, stamp: str, day: date) -> datetime | None:
        """Noon of its date, if it has one. `day` is that of the puzzle in its message."""
        readings = _readings(_date_in(stamp), day)
        self._on_time.update(order for order in readings if abs((readings[order] - day).days) < 2)
        if not readings:
            return None
        order = min(readings, key=lambda one: (-self._on_time[one], abs(readings[one] - day)))
        return datetime(*readings[order].timetuple()[:3], hour=12, tzinfo=UTC)


def _date_in(stamp: str) -> tuple[int, ...]:
    stamp = _MONTH.sub(lambda name: str(_MONTHS.index(name[1]) + 1), _HOURS.sub("", stamp.lower()))
    found = _FULL_DATE.search(stamp) or _SHORT_DATE.search(stamp)
    return tuple(int(part) for part in found.groups() if part.isdecimal()) if found else ()


@lru_cache(maxsize=4096)
def _readings(parts: tuple[int, ...], near: date) -> dict[str, date]:
    """By the order of the parts. Other eras' years give none, and a missing year is the nearest."""
    found = {}
    for order in ("dmy", "mdy", "ymd"):
        for year in (near.year - 1, near.year, near.year + 1):
            value = {"y": year} | dict(zip(order, parts, strict=False))
            with suppress(KeyError, ValueError):
                day = date(value["y"] + 2000 * (value["y"] < 100), value["m"], value["d"])
                is_near = parts[2:] or abs((day - near).days) <= 183
                if is_near and FIRST_PUZZLE <= day <= date.today() + timedelta(1):
                    found[order] = day
    return found
