"""The numbers and the days of the New York Times's puzzles."""

import re
from datetime import date, timedelta

from scoredle.errors import ScoredleError
from scoredle.phrases import quoted

FIRST_PUZZLE = date(2021, 6, 19)  # number 0

DAYS_AGO = {"today": 0, "yesterday": 1}


def puzzle_day(number: int) -> date:
    """The date of one of the New York Times's puzzles."""
    if not 0 <= number <= (date.max - FIRST_PUZZLE).days:
        raise ScoredleError(f"There is no puzzle number {number}")
    return FIRST_PUZZLE + timedelta(number)


def choose_puzzle(number: str | None, day: str | None) -> int | None:
    """The puzzle that a player named, by its number or by its date."""
    if number is not None and day is not None:
        raise ScoredleError("Choose only one of a date and a puzzle number", setting="puzzle")
    if day is not None:
        return puzzle_number(read_date(day))
    return None if number is None else _read_puzzle(number)


def _read_puzzle(text: str) -> int:
    """A puzzle's number as shares print it: 1234, 1,234 or #1.234."""
    if not re.fullmatch(r"#?(\d{1,9}|\d{1,3}[,. ]\d{3})", text):
        raise ScoredleError(f"{quoted(text)} is not a puzzle number: write it as 1234")
    return int(re.sub(r"\D", "", text))


def puzzle_number(day: date) -> int:
    if day < FIRST_PUZZLE:
        raise ScoredleError(f"The first puzzle was on {FIRST_PUZZLE}, so there is none for {day}")
    return (day - FIRST_PUZZLE).days


def read_date(text: str) -> date:
    if text.lower() in DAYS_AGO:
        return date.today() - timedelta(DAYS_AGO[text.lower()])
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ScoredleError(
            f"{quoted(text)} is not a date: write it as 2026-01-31, today or yesterday"
        ) from None
