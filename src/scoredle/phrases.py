"""Small pieces of English for messages."""

from collections.abc import Iterable

_QUOTED_LENGTH = 40


def plural(count: int, one: str, many: str | None = None) -> str:
    """'1 word', '1,200 words'."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def ordinal(number: int) -> str:
    """'1st', '2nd', '11th'."""
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    """'a, b and c'."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def quoted(text: str) -> str:
    """A user's text, kept short and with control characters escaped."""
    return repr(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "...")
