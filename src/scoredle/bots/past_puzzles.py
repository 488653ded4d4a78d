"""Playing the calendar's puzzles, each with only what was known the day before."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, partial

from scoredle.bots.strategies import OPTIMAL, suggest
from scoredle.errors import ScoredleError, expect
from scoredle.game.position import Position
from scoredle.notices import Kind, notify
from scoredle.parallel import side_by_side, thread_count
from scoredle.progress import Stop
from scoredle.solver.limits import Limits, budget_for
from scoredle.trees.games import Strategy, play_all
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
    # A user's strategy may not expect threads. Ours searches each day on one, to be repeatable.
    threads = 1 if callable(strategy) else thread_count(limits.threads)
    limits = replace(limits, work=budget_for(start), threads=1, progress=None)

    def on(day: date) -> Position:
        dictionary = before_day(start.dictionary, day)
        return Position(dictionary, mode=start.mode, max_guesses=start.max_guesses)

    def choose(position: Position, stop: Stop | None = None) -> str:
        if callable(strategy):
            return strategy(position)
        return suggest(strategy, position, 1, replace(limits, stop=stop))[0].guess

    monthly = cache(lambda first: choose(on(first)))

    def play(day: date, stop: Stop | None) -> PlayedGame:
        first = opening or ([monthly(day.replace(day=1))] if strategy == OPTIMAL else [])
        ((_, guesses),) = play_all(on(day), partial(choose, stop=stop), [(puzzles[day],)], first)
        return PlayedGame(puzzles[day], guesses)

    first, *others = puzzles
    yield play(first, None)  # compiles on this thread, where Ctrl-C is heard
    yield from side_by_side(play, others, threads)
