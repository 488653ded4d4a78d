"""Which answer a game had: the one named, the calendar's, or the one that its rows show."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from scoredle.errors import Fault, ScoredleError, expect
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.notices import Kind, Notice, notice
from scoredle.rules.clues import EXAMPLE, Clue
from scoredle.rules.patterns import is_win, score
from scoredle.words.builtin import NYT_LISTS
from scoredle.words.calendar import Calendar
from scoredle.words.dictionary import Dictionary


def find_answer(
    rows: Sequence[Clue],
    named: str | None,
    start: Position,
    day: date | None,
    calendar: Calendar | None,
) -> tuple[str | None, list[Notice]]:
    """The answer, if it is known, and any doubt. Today's is used only for a game that is over."""
    last, capitals = rows[-1], start.dictionary.capitals
    won = bool(last.pattern) and is_win(last.pattern)
    is_full = len(rows) == start.max_guesses
    listed = calendar_answer(start.dictionary, day, calendar)
    if listed is None:
        if named or last.pattern:
            return named or (last.guess if won else None), []
        return last.guess, [notice(Kind.ASSUMED_WIN, word=capitals(last.guess))] if is_full else []

    is_today = calendar is not None and day == calendar.today
    other = "another answer" if is_today else capitals(listed)
    # Fewer rows than the NYT's do not end its game, whatever limit was asked for.
    is_full = len(rows) >= (DEFAULT_MAX_GUESSES if is_today else start.max_guesses)
    if named:
        is_over = is_full or won or last.guess == named
        is_told = named != listed and (is_over or not is_today)
        return named, [notice(Kind.OTHER_ANSWER, word=other, day=day)] if is_told else []
    if is_today and not (is_full or won or (not last.pattern and last.guess == listed)):
        if last.pattern:
            return None, []
        raise ScoredleError(Fault.NEEDS_COLOURS.of(clue=EXAMPLE))
    misfits = [
        number
        for number, (guess, pattern) in enumerate(rows, 1)
        if guess and pattern and score(guess, listed) != pattern
    ]
    if misfits and not (won and last.guess == listed):  # or else the day is right, and a row wrong
        slip = "them and the date"
        if len(misfits) == 1 < len(rows) - 1:  # the other rows fit, so the day is likely right
            slip = f"the word {capitals(rows[misfits[0] - 1].guess)}, its colours and the date"
        raise ScoredleError(
            f"The calendar has {other} for {day}, which does not fit the colours of "
            f"row {misfits[0]}: check {slip}, or name the answer",
            setting="answer",
        )
    if last.pattern or last.guess == listed:
        return listed, []
    return listed, [notice(Kind.NOT_WON, word=capitals(listed), day=day)]


def has_nyt_words(dictionary: Dictionary) -> bool:
    return dictionary.lexicon.base_name in NYT_LISTS


def calendar_answer(
    dictionary: Dictionary, day: date | None, calendar: Calendar | None
) -> str | None:
    """The NYT's answer of a day, if it is known and the game was played with the NYT's words."""
    if calendar is None or day is None or not has_nyt_words(dictionary):
        return None
    word = expect(calendar, Calendar, "calendar").get(day)
    return word if word and word in dictionary else None


def day_of_answer(dictionary: Dictionary, word: str, calendar: Calendar) -> date | None:
    """The last day on which a word was the NYT's answer, likewise."""
    day = max((day for day, answer in calendar.items() if answer == word), default=None)
    return day if calendar_answer(dictionary, day, calendar) else None


def is_a_day_off(words: Iterable[str], day: date, calendar: Calendar) -> bool:
    """Whether a game's last word or its answer is the answer of the day before or after."""
    return not set(words).isdisjoint(calendar.get(day + timedelta(days)) for days in (-1, 1))


def past_answer(dictionary: Dictionary, day: date, calendar: Calendar, today: date) -> str:
    """The same, for a player who wants to play that puzzle."""
    if not has_nyt_words(dictionary):
        raise ScoredleError("The NYT's puzzles need one of its word lists", setting="words")
    if day > today:
        raise ScoredleError(f"The puzzle of {day} is still to come")
    if (word := calendar_answer(dictionary, day, calendar)) is None:
        raise ScoredleError(f"The calendar has no answer for {day}", setting="calendar")
    return word
