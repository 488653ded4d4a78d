"""The league as a game: points, and a winner of each week and month."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from scoredle.errors import ScoredleError
from scoredle.leagues.games import LOST, Players, score_of
from scoredle.leagues.records import DayScores, Period
from scoredle.words.puzzle_numbers import puzzle_day

RULE = "Points: 8 minus your guesses, 1 for a loss, and 0 for a missed day."
FEWEST_DAYS = 7  # on which a month can be won
LATE_DAYS = 7  # after which no more of a period's results are expected

Span = tuple[date, date]  # the first day and the last


class LeagueDays(NamedTuple):
    """The days that a league covers. With `week`, only the week that holds that day.

    `post` is the Monday of the week that the post is about, if that is not the latest.
    """

    since: date | None = None
    until: date | None = None
    week: date | None = None
    post: date | None = None

    def span(self) -> Span:
        since, until = self.since or date.min, self.until or date.max
        if since > until:
            raise ScoredleError(f"The last day, {until}, is before the first", setting="until")
        return since, until


def points_for(score: int) -> int:
    """Even a loss beats a missed day, so nothing is gained by skipping a hard one."""
    return LOST + 1 - score


def daily_scores(players: Players) -> tuple[DayScores, ...]:
    scores: dict[int, dict[str, int]] = defaultdict(dict)
    for name in sorted(players):
        for puzzle, game in players[name].items():
            scores[puzzle][name] = score_of(game)
    return tuple(DayScores(puzzle_day(puzzle), puzzle, scores[puzzle]) for puzzle in sorted(scores))


def week_of(day: date) -> Span:
    """From Monday to Sunday."""
    monday = day - timedelta(day.weekday())
    return monday, monday + timedelta(min(6, (date.max - monday).days))


def month_of(day: date) -> Span:
    following = (day.replace(day=1) + timedelta(31)).replace(day=1)
    return day.replace(day=1), following - timedelta(1)


def within(days: Iterable[DayScores], span: Span) -> list[DayScores]:
    return [one for one in days if span[0] <= one.day <= span[1]]


def points_in(days: Iterable[DayScores]) -> dict[str, int]:
    """The most first, and equal ones from A to Z."""
    points = Counter[str]()
    for one in days:
        points.update({name: points_for(score) for name, score in one.scores.items()})
    return dict(sorted(points.items(), key=lambda pair: (-pair[1], pair[0])))


def periods(
    days: Sequence[DayScores], span_of: Callable[[date], Span], today: date, fewest: int = 1
) -> Iterator[Period]:
    """One with games on fewer than `fewest` days has no winner."""
    spans = defaultdict(list)
    for one in days:
        spans[span_of(one.day)].append(one)
    for (first, last), own in spans.items():
        most = max((points := points_in(own)).values())
        winners = tuple(name for name in points if points[name] == most and len(own) >= fewest)
        # A rival who has not posted the last day may still get it in one.
        awaited = (name for name in points.keys() - own[-1].scores if (name,) != winners)
        is_open = any(points[name] + points_for(1) >= most for name in awaited)
        is_decided = own[-1].day == last and not is_open and len(own) >= FEWEST_DAYS
        # Monday's puzzle begins in some places while it is Sunday morning in others.
        is_past = (days[-1].day - last).days > is_open or (today - last).days > LATE_DAYS
        yield Period(first, last, len(own), winners, points, is_decided or is_past)


def days_missing(week: Period) -> int:
    return (week.last - week.first).days + 1 - week.days
