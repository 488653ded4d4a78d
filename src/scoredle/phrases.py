"""Small pieces of English for messages."""

import math
import re
from collections.abc import Iterable, Sequence
from datetime import date

_QUOTED_LENGTH = 40
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plural(count: int, one: str, many: str | None = None) -> str:
    """'1 word', '1,200 words'."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def ordinal(number: int) -> str:
    """'1st', '2nd', '11th'."""
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number:,}{suffix or 'th'}"


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    """'a, b and c'."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def some_of(names: Sequence[str], most: int = 5) -> str:
    """'a, b and 7 others'."""
    others = [plural(len(names) - most, "other")] * (len(names) > most)
    return listing([*names[:most], *others])


def quoted(text: str) -> str:
    """A user's text, kept short and with control characters escaped."""
    return repr(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "...")


def printable(text: str) -> str:
    """A user's text with escapes in place of whatever would steer a terminal, or is not Unicode."""
    return _UNPRINTABLE.sub(lambda sign: ascii(sign[0])[1:-1], text)


def counts(valid: int, likely: int) -> str:
    return f"{plural(valid, 'word')} left, {likely:,} likely"


def word_list(words: Sequence[str], most: int | None = None, separator: str = " ") -> str:
    shown = words[:most]
    more = f" and {len(words) - len(shown):,} more" if len(shown) < len(words) else ""
    return separator.join(shown) + more


def percent(chance: float) -> str:
    """With enough digits that only certainty reads as 100%, and only impossibility as 0%."""
    margin = min(chance, 1 - chance)
    digits = 0 if margin <= 0 or margin >= 0.05 else max(1, math.ceil(-math.log10(margin * 100)))
    return f"{chance:.{digits}%}"


def duration(seconds: float) -> str:
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds:.0f} s"


def day_name(day: date, today: date) -> str:
    """'today', 'yesterday', '3 Jan' or '3 Jan 2024'."""
    dated = f"{day.day} {day:%b}" + ("" if day.year == today.year else f" {day.year}")
    return {0: "today", 1: "yesterday"}.get((today - day).days, dated)
