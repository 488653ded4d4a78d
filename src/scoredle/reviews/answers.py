"""Which answer a game had: the one named, the calendar's, or the one that its rows show."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from scoredle.errors import ScoredleError, expect
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.rules.patterns import is_win, score
from scoredle.words.calendar import Calendar
from scoredle.words.dictionary import Dictionary

NAME_THE_ANSWER = "name its answer."  # ends a remark, and a front end may add how
THE_CALENDAR_HAS = "The calendar has"  # starts a remark

_NYT_LISTS = ("nyt", "nyt-2309", "original")


class Row(NamedTuple):
    """What a player gave of one row: its word, its colours, or both."""

    guess: str | None
    pattern: str | None


class Finding(NamedTuple):
    answer: str | None
    remark: str | None = None


def find_answer(
    rows: Sequence[Row],
    named: str | None,
    start: Position,
    day: date | None,
    calendar: Calendar | None,
) -> Finding:
    """Today's answer is used, or told, only for a game that is over."""
    last, capitals = rows[-1], start.dictionary.capitals
    won = last.pattern is not None and is_win(last.pattern)
    is_full = len(rows) == start.max_guesses
    listed = calendar_answer(start.dictionary, day, calendar)
    if listed is None:
        if named or last.pattern:
            return Finding(named or (last.guess if won else None))
        doubt = f"Every guess was used, and {capitals(last.guess or '')} is taken as the answer. "
        return Finding(
            last.guess, f"{doubt}If the game was lost, {NAME_THE_ANSWER}" if is_full else None
        )

    is_today = calendar is not None and day == calendar.today
    other = f"{THE_CALENDAR_HAS} {'another answer' if is_today else capitals(listed)} for {day}"
    # Fewer rows than the NYT's do not end its game, whatever limit was asked for.
    is_full = len(rows) >= (DEFAULT_MAX_GUESSES if is_today else start.max_guesses)
    if named:
        is_over = is_full or won or last.guess == named
        is_told = named != listed and (is_over or not is_today)
        return Finding(named, f"{other}, but the answer given holds." if is_told else None)
    if is_today and not (is_full or won or (last.pattern is None and last.guess == listed)):
        if last.pattern:
            return Finding(None)
        raise ScoredleError(
            "This game of today's puzzle is not finished, so give each row's colours, as in "
            "crane=NNYNG. If you won it, check the date or name the answer",
            setting="answer",
        )
    for number, (guess, pattern) in enumerate(rows, 1):
        if guess and pattern and score(guess, listed) != pattern:
            raise ScoredleError(
                f"{other}, which does not fit the colours of row {number}: "
                "check them and the date, or name the answer",
                setting="answer",
            )
    if last.pattern or last.guess == listed:
        return Finding(listed)
    doubt = f"{THE_CALENDAR_HAS} {capitals(listed)} for {day}, so this game was not won. "
    return Finding(listed, f"{doubt}If it was, check the date or {NAME_THE_ANSWER}")


def calendar_answer(
    dictionary: Dictionary, day: date | None, calendar: Calendar | None
) -> str | None:
    """The NYT's answer of a day, if it is known and the game was played with the NYT's words."""
    if calendar is None or day is None or dictionary.name.partition("+")[0] not in _NYT_LISTS:
        return None
    word = expect(calendar, Calendar, "calendar").get(day)
    return word if word and word in dictionary else None
