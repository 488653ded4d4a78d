"""A league as tables, and as a page of its own."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from html import escape
from pathlib import Path

from scoredle.leagues.games import LOST
from scoredle.leagues.posters import masks
from scoredle.leagues.records import League, LeagueTable, Period, ScoreConflict, Standing
from scoredle.leagues.season import days_missing
from scoredle.leagues.standings import REGULAR
from scoredle.phrases import listing, plural
from scoredle.words.puzzle_numbers import puzzle_day

EDGE = (
    "Edge: the guesses that a player saves on a puzzle against the group on the same days, a loss "
    f"counting 7 here and in the mean, with its 95% interval. Those with under {REGULAR} shared "
    "days come last."
)
CLOSE = "= is too close to call against the next."


def span(league: League) -> str:
    return f"{plural(league.games, 'game')}, {league.first} to {league.last}"


def edge_text(player: Standing) -> str:
    if player.edge is None:
        return "-"
    margin = "" if player.edge_high is None else f" ± {player.edge_high - player.edge:.2f}"
    return f"{player.edge:+z.2f}{margin}"


def remark_on(player: Standing) -> str:
    return "too few games" if player.shared < REGULAR else "close to next" * player.too_close


def insights(league: League) -> list[str]:
    """A sentence for each usual opener and each known skill."""
    openers = [
        f"{one.name} opens with {one.opener.upper()} ({one.opener_share:.0%} of games), "
        f"which costs {one.opener_loss:.2f} guesses against the best."
        for one in league.players
        if one.opener
    ]
    graded = (one for one in league.players if one.skill is not None)
    return openers + [
        f"{one.name}'s shares with words show a skill of {one.skill:.0f}." for one in graded
    ]


def figures(league: League) -> LeagueTable:
    """The standings by edge."""
    rows = [
        [
            one.name,
            edge_text(one),
            f"{one.games:,}",
            f"{one.games - one.won:,}",
            f"{one.mean_with_losses:.2f}",
            f"{one.hard:,}",
            remark_on(one),
        ]
        for one in league.players
    ]
    headings = "Player", "Edge", "Games", "Lost", "Mean", "Hard mode", ""
    return LeagueTable("The figures", headings, rows, (1, 2, 3, 4, 5), has_everyone=True)


def score_text(score: int | None) -> str:
    return "-" if score is None else "X" if score == LOST else str(score)


def conflict_text(one: ScoreConflict) -> str:
    day, scores = puzzle_day(one.puzzle), listing(map(score_text, one.scores))
    when = f"{day:%A} {day.day} {day:%b} (puzzle {one.puzzle:,})"
    return f"{one.name} posted {scores} for {when}. The {score_text(one.counted)} counts."


def week_table(league: League) -> LeagueTable | None:
    """The scores of the week that the post is about."""
    if not (week := next((one for one in league.weeks if one.first == league.post_week), None)):
        return None
    days = [week.first + timedelta(n) for n in range(7)]
    scores = {one.day: one.scores for one in league.days}
    lately = (name for day in days for name in scores.get(day - timedelta(7), ()))
    absent = sorted(
        {*lately} - {*week.points, *league.retired}
    )  # so that they can be given a score
    rows = [
        [name, *(score_text(scores.get(day, {}).get(name)) for day in days), str(points)]
        for name, points in (week.points | dict.fromkeys(absent, 0)).items()
    ]
    headings = "Player", *(f"{day:%a}"[:2] for day in days), "Points"
    title = f"The week from {week.first.day} {week.first:%B}"
    return LeagueTable(title, headings, rows, tuple(range(1, 9)), has_everyone=True)


def tables(league: League) -> list[LeagueTable]:
    """Those besides the standings."""
    months = [
        [
            one.month,
            one.name,
            f"{one.edge:+z.2f}",
            "too close to call" if one.too_close else "clear",
        ]
        for one in league.months
    ]
    duels = [
        [one.player, one.other, f"{one.wins}-{one.ties}-{one.losses}"]
        for one in league.head_to_head
    ]
    days = [[str(one.day), f"{one.puzzle:,}", f"{one.mean:.1f}"] for one in league.hardest]
    totals = [
        [
            one.name,
            f"{one.points:,}",
            f"{one.day_wins:,}",
            f"{one.streak:,}",
            f"{one.best_streak:,}",
        ]
        for one in sorted(league.players, key=lambda one: -one.points)
    ]
    weeks = [_period(str(one.first), one, days_missing(one)) for one in league.weeks[::-1]]
    by_points = [_period(f"{one.first:%Y-%m}", one) for one in league.months_by_points[::-1]]
    points = "Player", "Points", "Day wins", "Streak", "Best streak"
    found = (
        LeagueTable("All the points", points, totals, (1, 2, 3, 4), has_everyone=True),
        LeagueTable("The weeks", ("From", "Winner", "Points"), weeks, (0, 2)),
        LeagueTable("The months", ("Month", "Winner", "Points"), by_points, (0, 2)),
        LeagueTable(
            "Each month's best edge", ("Month", "Player", "Edge", "Lead"), months[::-1], (0, 2)
        ),
        LeagueTable("Head to head", ("Player", "Against", "Won-tied-lost"), duels, (2,)),
        LeagueTable("The hardest days", ("Day", "Puzzle", "Guesses"), days, (0, 1, 2)),
    )
    return [table for table in found if table.rows]


def html_report(league: League) -> str:
    """It is made to be passed on: it loads nothing, runs no script and shows no phone number."""
    parts = [
        f"<h1>Wordle league</h1><p>{escape(span(league))}</p>",
        _section("The week", f"<p class=post>{escape(league.post)}</p>" * bool(league.post)),
        *map(_table, filter(None, [week_table(league)])),
        _section(league.verdict, _chart(league.players) + f"<p>{escape(EDGE)} {CLOSE}</p>"),
        _table(figures(league)),
        _section(
            "Openers and skill", "".join(f"<p>{escape(line)}</p>" for line in insights(league))
        ),
        *map(_table, tables(league)),
    ]
    content = "\n".join(parts)
    names = [name for one in league.days for name in one.scores] + [*league.retired]
    names += (name for month in league.months_by_points for name in month.points)
    shown = masks((*names, *(one.name for one in league.players)))
    for name in sorted((name for name in shown if shown[name] != name), key=len, reverse=True):
        content = content.replace(escape(name), escape(shown[name]))
    return Path(__file__).with_name("report.html").read_text("utf-8").replace("$content", content)


def _period(name: str, period: Period, missing: int = 0) -> list[str]:
    remark = f" ({plural(missing, 'day')} missing)" * bool(missing) if period.is_over else " so far"
    winners = listing(period.winners) + remark if period.winners else "too few games yet"
    return [name, winners, f"{max(period.points.values()):,}"]


def _section(title: str, content: str) -> str:
    return f"<section><h2>{escape(title)}</h2>{content}</section>" if content else ""


def _table(table: LeagueTable) -> str:
    def cell(column: int, text: str, tag: str) -> str:
        kind = "class=figure" if column in table.figures else "dir=auto"
        return f"<{tag} {kind}>{escape(text)}</{tag}>"

    def row(cells: Iterable[str], tag: str) -> str:
        return f"<tr>{''.join(cell(*one, tag) for one in enumerate(cells))}</tr>"

    rows = row(table.headings, "th"), *(row(cells, "td") for cells in table.rows)
    return _section(table.title, f"<table>{''.join(rows)}</table>")


def _chart(players: Sequence[Standing]) -> str:
    """A dot for each edge, on a bar for its interval."""
    rated = [one for one in players if one.edge is not None]
    scaled = [one for one in rated if one.shared >= REGULAR] or rated
    reach = max(
        (abs(end or 0) for one in scaled for end in (one.edge, one.edge_low, one.edge_high)),
        default=0,
    )

    def place(value: float | None) -> float:
        return min(max(50 + 48 * (value or 0) / (reach or 1), 0), 100)

    def line(one: Standing) -> str:
        figures = "= " * one.too_close + edge_text(one)
        bar = f"<i style='left:{place(one.edge_low):.1f}%;right:{100 - place(one.edge_high):.1f}%'>"
        dot = f"<u style='left:{place(one.edge):.1f}%'></u>"
        return f"<b dir=auto>{escape(one.name)}</b><span>{figures}</span><div>{bar}</i>{dot}</div>"

    return f"<div class=chart>{''.join(map(line, rated))}</div>"
