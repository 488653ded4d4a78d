"""A league from chat exports, with what only a solver can tell of its players."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from os import PathLike
from statistics import fmean
from typing import Any, BinaryIO

from scoredle.errors import ScoredleError
from scoredle.files import FilePath
from scoredle.game.position import Position
from scoredle.game.record import GameRecord
from scoredle.importers.chats.exports import MAX_UNPACKED, read_chats
from scoredle.importers.chats.messages import Trust
from scoredle.leagues.doubts import conflicts, lookalikes
from scoredle.leagues.games import Aliases, Players, Results, counted, with_joins
from scoredle.leagues.posters import poster
from scoredle.leagues.records import DayScores, League, Standing
from scoredle.leagues.season import (
    FEWEST_DAYS,
    LATE_DAYS,
    LeagueDays,
    Span,
    daily_scores,
    month_of,
    periods,
    points_in,
    week_of,
    within,
)
from scoredle.leagues.standings import standings
from scoredle.notices import Kind, notify
from scoredle.progress import Progress, Reporter, Stop
from scoredle.questions import Replies, column_replies, replies_of
from scoredle.reviews.counts import review_record
from scoredle.reviews.grades import grade_within
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.evaluator import Evaluator
from scoredle.solver.limits import Limits, budget_for
from scoredle.words.calendar import Calendar, as_day
from scoredle.words.dictionary import Dictionary
from scoredle.words.puzzle_numbers import FIRST_PUZZLE, puzzle_day, puzzle_number

_GRADED = 30  # of each player's latest games with words


def league(
    sources: FilePath | BinaryIO | Iterable[FilePath | BinaryIO],
    *,
    since: date | None = None,
    until: date | None = None,
    week: date | None = None,
    aliases: Mapping[str, str] | None = None,
    calendar: Calendar | None = None,
    player_column: str | None = None,
    score_column: str | None = None,
    day_column: str | None = None,
    max_bytes: int = MAX_UNPACKED,
    stop: Stop | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> League:
    """The standings of the Wordle results in chat exports: files, zips or folders.

    With `week`, they are those of the week that holds that day. `aliases` maps a name to the one
    that it is joined with. With a `calendar`, usual openers are worked out. Once `stop()` is true,
    nothing more is graded. A table's columns may be given by heading or number. Raises ChatError.
    """
    is_one = isinstance(sources, str | PathLike) or hasattr(sources, "read")
    listed: Any = [sources] if is_one else sources
    days = LeagueDays(
        *(
            day and as_day(day, name)
            for day, name in zip((since, until, week), LeagueDays._fields, strict=False)
        )
    )
    limits = Limits(stop=stop, memory=memory, threads=threads, progress=progress)
    replies = replies_of(column_replies(player_column, score_column, day_column))
    (results := read_results(listed, replies, max_bytes)).name_unknown(aliases or {})
    return league_of(
        results, with_joins({}, aliases or {}), {}, days, calendar, date.today(), limits
    )


def read_results(
    sources: Iterable[FilePath | BinaryIO],
    replies: Replies,
    max_bytes: int | None = None,
    check: Stop = lambda: False,
) -> Results:
    """`check` is called at each post, and may raise to end the reading."""
    posts = read_chats(sources, MAX_UNPACKED if max_bytes is None else max_bytes, replies)
    (results := Results()).add(post for post, _ in zip(posts, iter(check, None), strict=False))
    for name, puzzles in results.clashes.items():
        if len(puzzles) > 1:
            notify(Kind.TWO_RESULTS, name=name, days=len(puzzles))
    late = {(one.who, one.game.puzzle) for one in results if one.trust is Trust.LATE}
    if late:
        notify(Kind.POSTED_LATE, games=len(late))
    return results


def league_of(
    results: Results,
    aliases: Aliases,
    retired: Mapping[str, date],
    days: LeagueDays,
    calendar: Calendar | None,
    today: date,
    limits: Limits,
) -> League:
    """A player is `retired` until they play on a later day."""
    (since, until), cards, skipped = days.span(), results.by_player(aliases), results.skipped.copy()
    chosen = {name: counted(card) for name, card in cards.items()}
    everyone = {name: {n: one.game for n, one in own.items()} for name, own in chosen.items()}
    senders = (len({one.who for one in own}) for card in cards.values() for own in card.values())
    skipped += Counter({"posted again": sum(count - 1 for count in senders)})
    players = _between(everyone, (since, date.max), skipped, "before the first day")
    season = _between(players, (date.min, until), skipped, "after the last day")
    players = _between(season, week_of(days.week), Counter(), "") if days.week else season
    gone = {
        name for name in retired.keys() & players if puzzle_day(max(players[name])) <= retired[name]
    }
    in_time = {
        name: {n: games[n] for n in games if chosen[name][n].trust is not Trust.LATE}
        for name, games in season.items()
    }
    found = replace(
        standings(
            players, dict(skipped.most_common()), gone if len(gone) < len(players) else set()
        ),
        conflicts=tuple(conflicts(cards, players)),
        lookalikes=tuple(lookalikes(players)),
        retired=tuple(sorted(gone)),
    )
    found = _with_season(found, daily_scores(in_time), days, today)
    points = points_in(found.days)
    ranked: list[Standing] = []
    progress, limits = limits.progress, replace(limits, progress=None)
    for standing in _with_openers(found.players, players, calendar, limits):
        if progress and any(game.guesses for game in players[standing.name].values()):
            progress(Progress(len(ranked), len(players), "players looked at"))
        skill = _skill(players[standing.name], limits)
        ranked.append(replace(standing, skill=skill, points=points.get(standing.name, 0)))
    return replace(found, players=tuple(ranked))


def _between(players: Players, span: Span, skipped: Counter[str], reason: str) -> Players:
    first, last = ((day - FIRST_PUZZLE).days for day in span)
    kept = {
        name: {n: games[n] for n in games if first <= n <= last} for name, games in players.items()
    }
    skipped += Counter({reason: sum(len(players[name]) - len(kept[name]) for name in kept)})
    return {name: games for name, games in kept.items() if games}


def _with_season(
    found: League, days: Sequence[DayScores], wanted: LeagueDays, today: date
) -> League:
    span = week_of(wanted.week) if wanted.week else (date.min, date.max)
    # No period is over that ends after the last day.
    now = min(today - timedelta(LATE_DAYS + 1), wanted.span()[1]) + timedelta(LATE_DAYS + 1)
    weeks = [one for one in periods(days, week_of, now) if span[0] <= one.first <= span[1]]
    if not weeks:
        return found
    months = periods(days, month_of, now, FEWEST_DAYS)
    monday = wanted.post or week_of(_latest_day(days))[0]
    shown = next((one for one in weeks if one.first == monday), weeks[-1])
    drawn = poster(days, shown, today, now)
    return replace(
        found,
        days=tuple(within(days, span)),
        weeks=tuple(weeks),
        months_by_points=tuple(
            one for one in months if one.last >= span[0] and one.first <= span[1]
        ),
        post=str(drawn),
        post_week=shown.first,
        _poster=drawn,
    )


def _latest_day(days: Sequence[DayScores]) -> date:
    """The day whose week the post is about: the last day with games, with two exceptions.

    A lone game long after the others is likely to have a mistyped number, and is passed over.
    So is a Monday, on which the past week is still the news.
    """
    if days[1:] and len(days[-1].scores) == 1 and (days[-1].day - days[-2].day).days > 7:
        days = days[:-1]
    return days[-2].day if days[1:] and days[-1].day.weekday() == 0 else days[-1].day


def _with_openers(
    ranked: Iterable[Standing],
    players: Players,
    calendar: Calendar | None,
    limits: Limits,
) -> Iterator[Standing]:
    grids = {
        puzzle for games in players.values() for puzzle, game in games.items() if game.patterns
    }
    answers = {
        at: word for day, word in (calendar or {}).items() if (at := puzzle_number(day)) in grids
    }
    if not answers:
        yield from ranked
        return
    from scoredle.leagues.openers import OpenerFinder  # it loads Numba

    finder = OpenerFinder(Dictionary.builtin(), answers)
    evaluator = Evaluator(replace(limits, work=budget_for(start := Position())))
    for standing in ranked:
        games = players[standing.name].items()
        if usual := finder.usual({puzzle: g.patterns[0] for puzzle, g in games if g.patterns}):
            played, (best,) = evaluator.played(start, usual.word), evaluator.best(start)
            loss = played.cost.mean - best.cost.mean
            standing = replace(
                standing, opener=usual.word, opener_share=usual.share, opener_loss=loss
            )
        yield standing


def _skill(games: Mapping[int, GameRecord], limits: Limits) -> float | None:
    skills = []
    for puzzle in sorted(puzzle for puzzle, game in games.items() if game.guesses)[-_GRADED:]:
        with suppress(ScoredleError):  # what stood beside the rows may not be the guesses
            reviewed = review_record(games[puzzle], Dictionary.builtin(), None)
            if limits.budget.left and not limits.should_stop():
                work, whole = budget_for(reviewed.position), replace(limits, stop=None)
                skills.append(grade_within(reviewed, work, whole).skill)
    return fmean(skills) if skills else None
