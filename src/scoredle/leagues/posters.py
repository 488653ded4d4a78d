"""A week in a few lines for the chat. The page draws the same as a picture."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from statistics import fmean

from scoredle.leagues.games import LOST
from scoredle.leagues.records import DayScores, Period, Poster, PosterRow
from scoredle.leagues.season import (
    FEWEST_DAYS,
    RULE,
    days_missing,
    month_of,
    periods,
    points_in,
    within,
)
from scoredle.phrases import plural, some_of

_MOST_ROWS, _MOST_NAMES = 25, 3
_STREAK = 3  # days, from which one is worth a mention
_PHONE = re.compile(r"\+?\(?\d(?:[\s().‑-]{0,2}\d){6,}")


def masked(name: str) -> str:
    """Those who are not among one's contacts go by their number or address, which is private."""
    name = _PHONE.sub(lambda number: "…" + re.sub(r"\D", "", number[0])[-4:], name)
    return re.sub(r"(\w{1,3})[\w.+-]*@[\w-]+\.[\w.]+", r"\1…", name)


def masks(names: Iterable[str]) -> dict[str, str]:
    """No two look alike. A name that needs no mask keeps its place."""
    found, seen = {}, Counter[str]()
    for name in sorted(dict.fromkeys(names), key=lambda name: masked(name) != name):
        seen[shown := masked(name)] += 1
        found[name] = shown + f" ({seen[shown]})" * (seen[shown] > 1)
    return found


def poster(days: Sequence[DayScores], week: Period, today: date, now: date) -> Poster:
    """Later days are not looked at, so a past week's post stays as it was."""
    shown = masks(name for one in days for name in one.scores)
    days = [replace(one, scores={shown[name]: n for name, n in one.scores.items()}) for one in days]
    week = replace(week, points={shown[name]: n for name, n in week.points.items()})
    winners, missing = [shown[name] for name in week.winners], days_missing(week)
    earlier, own = (
        within(days, (date.min, week.first - timedelta(1))),
        within(days, (week.first, week.last)),
    )
    places = _places(week.points)
    former = _places(points_in(within(earlier, (week.first - timedelta(7), date.max))))
    known = {name for one in earlier for name in one.scores}
    rows = []
    for name, points in week.points.items():
        played, climb = (
            sum(name in one.scores for one in own),
            former.get(name, places[name]) - places[name],
        )
        facts = ["new"] * (bool(earlier) and name not in known) + [plural(played, "day")] * (
            played < len(own)
        )
        move = f"{'▲' if climb > 0 else '▼'}{abs(climb)} " if climb else ""
        rows.append(
            PosterRow(
                places[name],
                name,
                points,
                (move + f"({', '.join(facts)})" * bool(facts)).strip(),
            )
        )
    rest = [f"…and {plural(len(rows) - _MOST_ROWS, 'more player')}"] * (len(rows) > _MOST_ROWS)
    lines = (
        *rest,
        *_highlights(own),
        *_streaks(earlier + own),
        *_month(days, week, today, now),
        RULE,
    )
    title = f"🟩 Wordle, {week.first.day} {week.first:%b} to {week.last.day} {week.last:%b}"
    is_won = week.is_over and not missing
    headline = f"🏆 {_leading(winners, is_won)} the week with {plural(rows[0].points, 'point')}"
    has_gaps = week.is_over or (own[-1].day - week.first).days >= len(own)
    ending = f", with {plural(missing, 'day')} missing." if has_gaps else " so far."
    return Poster(title, headline + ("!" if is_won else ending), tuple(rows[:_MOST_ROWS]), lines)


def _places(points: Mapping[str, int]) -> dict[str, int]:
    """Equal points share a place."""
    first: dict[int, int] = {}
    return {name: first.setdefault(own, n) for n, (name, own) in enumerate(points.items(), 1)}


def _highlights(days: Sequence[DayScores]) -> Iterator[str]:
    """Of equal scores, the best game is that on the harder day."""
    means = {one.day: fmean(one.scores.values()) for one in days}
    best = min(days, key=lambda one: (min(one.scores.values()), -means[one.day]))
    if (score := min(best.scores.values())) < LOST:
        names = [name for name, own in best.scores.items() if own == score]
        yield f"⭐ Best game: {_named(names)}, in {score} on {best.day:%A}"
    if shared := [one.day for one in days if len(one.scores) > 1]:
        day = max(shared, key=means.__getitem__)
        yield f"😰 Hardest day: {day:%A}, {means[day]:.1f} guesses on average"


def _streaks(days: Sequence[DayScores]) -> Iterator[str]:
    """The last day's result may be still to come."""
    scores, streaks = {one.puzzle: one.scores for one in days}, {}
    for name in {name for one in days[-2:] for name in one.scores}:
        puzzle = end = days[-1].puzzle - (name not in days[-1].scores)
        while scores.get(puzzle, {}).get(name, LOST) < LOST:
            puzzle -= 1
        streaks[name] = end - puzzle
    longest = sorted(streaks, key=lambda name: (-streaks[name], name))[:_MOST_NAMES]
    if named := [
        f"{name} ({streaks[name]:,} days)" for name in longest if streaks[name] >= _STREAK
    ]:
        yield f"🔥 Win streaks: {', '.join(named)}"


def _month(days: Sequence[DayScores], week: Period, today: date, now: date) -> Iterator[str]:
    """That in which the week began, so that the week which ends a month names its winner.

    `now` is earlier than `today` if the later days were left out.
    """
    first, last = month_of(week.first)
    own = within(days, (first, week.last))
    month = next(periods(own, month_of, now, FEWEST_DAYS))
    if month.first == first and month.winners:
        is_won = month.is_over and last <= week.last
        leading = (
            _leading(month.winners, is_won)
            if is_won or today <= last
            else f"{_named(month.winners)} led"
        )
        yield f"📅 {leading} {first:%B} with {max(month.points.values()):,}"


def _leading(names: Sequence[str], is_won: bool) -> str:
    return f"{_named(names)} {'win' if is_won else 'lead'}{'s' * (len(names) == 1)}"


def _named(names: Sequence[str]) -> str:
    return some_of(names, _MOST_NAMES)
