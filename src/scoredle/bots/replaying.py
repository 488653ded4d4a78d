"""Playing the calendar's puzzles, each with only what was known the day before."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from threading import Event

from scoredle.bots.playing import Strategy, play_all
from scoredle.bots.strategies import OPTIMAL, suggest
from scoredle.errors import ScoredleError, expect
from scoredle.game.position import Position
from scoredle.notices import Kind, notify
from scoredle.solver.limits import Limits, budget_for
from scoredle.threads import thread_count
from scoredle.trees.tree import PlayedGame
from scoredle.words.calendar import Calendar, as_day
from scoredle.words.dictionary import Dictionary, before_day


def puzzles_between(
    calendar: Calendar, since: date, until: date | None, dictionary: Dictionary
) -> dict[date, str]:
    """Never today's, which the results would give away."""
    yesterday, since = date.today() - timedelta(1), as_day(since, "since")
    until = min(as_day(until or yesterday, "until"), yesterday)
    if since > until:
        raise ScoredleError(f"There is no past puzzle from {since} to {until}", setting="since")
    known = expect(calendar, Calendar, "calendar").items()
    puzzles = {day: word for day, word in known if since <= day <= until and word in dictionary}
    if not puzzles:
        lacks = f"The calendar has no answer of the word list {dictionary.name}"
        raise ScoredleError(f"{lacks} from {since} to {until}", setting="calendar")
    if missing := (until - since).days + 1 - len(puzzles):
        notify(Kind.CALENDAR_GAPS, words=dictionary.name, days=missing)
    return puzzles


def replay(
    start: Position,
    puzzles: dict[date, str],
    strategy: str | Strategy,
    opening: list[str],
    limits: Limits,
) -> Iterator[PlayedGame]:
    """Each move is the hint of its day, but `optimal` keeps the opener of the month's first."""
    abandoned = Event()
    limits = replace(limits, work=budget_for(start), stop=abandoned.is_set, progress=None)

    def on(day: date) -> Position:
        dictionary = before_day(start.dictionary, day)
        return Position(dictionary, mode=start.mode, max_guesses=start.max_guesses)

    def choose(position: Position) -> str:
        if callable(strategy):
            return strategy(position)
        return suggest(strategy, position, 1, limits)[0].guess

    monthly = cache(lambda first: choose(on(first)))

    def play(day: date) -> PlayedGame:
        first = opening or ([monthly(day.replace(day=1))] if strategy == OPTIMAL else [])
        ((_, guesses),) = play_all(on(day), choose, [(puzzles[day],)], first)
        return PlayedGame(puzzles[day], guesses)

    first, *others = puzzles
    yield play(first)  # compiles on this thread, where Ctrl-C is heard
    # A search on a budget uses one thread. A user's strategy may not expect more.
    pool = ThreadPoolExecutor(1 if callable(strategy) else thread_count(limits.threads))
    try:
        yield from pool.map(play, others)
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
