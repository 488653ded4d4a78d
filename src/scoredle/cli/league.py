"""scoredle league"""

from typing import Annotated

from typer import Argument, Option

from scoredle.actions.keeping import rank
from scoredle.cli.options import Json, Machine, Setup
from scoredle.cli.terminal import columns, console, print_json, progress_bar
from scoredle.errors import ScoredleError, StorageError
from scoredle.files import check_writable, csv_text, write_atomically
from scoredle.leagues import reports
from scoredle.leagues.records import League, Standing
from scoredle.phrases import listing, quoted
from scoredle.results import plain
from scoredle.words.puzzle_numbers import read_date

_ROWS, _NAME = 6, 18  # of each further table, and the characters of a name


def league(
    machine: Machine,
    files: Annotated[list[str], Argument(metavar="FILE", help="Chat exports, zipped or not.")],
    since: Annotated[str | None, Option(metavar="DAY", help="Leave out earlier puzzles.")] = None,
    alias: Annotated[
        list[str] | None, Option(metavar="A=B", help="Count A's games as B's. It can be repeated.")
    ] = None,
    html: Annotated[str | None, Option(metavar="FILE", help="Write a report with charts.")] = None,
    csv: Annotated[str | None, Option(metavar="FILE", help="Write the standings.")] = None,
    json: Json = False,
) -> None:
    """Find out who in a group chat is really the best.

    It reads WhatsApp, Telegram, Slack, Discord, GroupMe, and tables of player, day and score.

    Examples:
      scoredle league "WhatsApp Chat.zip"
      scoredle league chat.txt result.json --alias "Mum=Maria" --html league.html
    """
    for path in filter(None, (html, csv)):
        check_writable(path, StorageError, inputs=files)
    first, aliases = read_date(since) if since else None, dict(map(_read_alias, alias or ()))
    with progress_bar() as progress, Setup().player(machine.limits(progress)) as player:
        result = rank(player, files, since=first, aliases=aliases).told()
    if html:
        write_atomically(html, reports.html_report(result), StorageError)
    if csv:
        table = csv_text(plain(result.players), list(Standing.__annotations__))
        write_atomically(csv, "\ufeff" + table, StorageError)
    print_json(result) if json else _show(result)


def _read_alias(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not (old.strip() and new.strip()):
        raise ScoredleError(f"Write {quoted(text)} as one name=the other", setting="alias")
    return old, new


def _show(result: League) -> None:
    out = console()
    if result.games:
        rows = [
            [
                str(place),
                one.name[:_NAME],
                reports.edge_text(one),
                "=" * one.too_close,
                f"{one.games:,}",
                f"{one.won:,}",
                f"{one.mean:.2f}" if one.mean else "-",
                f"{one.day_wins:,}",
                f"{one.streak:,}/{one.best_streak:,}",
            ]
            for place, one in enumerate(result.players, 1)
        ]
        heading = ["", "Player", "Edge", "", "Games", "Won", "Mean", "Day wins", "Streak"]
        out.print(
            reports.span(result), columns(heading, *rows, right=(0, 2, 4, 5, 6, 7, 8)), sep="\n\n"
        )
        legend = f"{reports.CLOSE} Streak: the present one, and the best."
        out.print(f"\n{reports.EDGE} {legend}\n", style="dim")
    out.print(result.verdict, style="bold")
    for line in reports.insights(result):
        out.print(line)
    for title, table in reports.tables(result).items():
        out.print(f"\n{title}", columns(*table[: _ROWS + 1]), sep="\n")
    if result.skipped:
        out.print(f"\nSkipped: {listing(f'{n:,} ({why})' for why, n in result.skipped.items())}.")
    if result.games:
        out.print("\nTo paste into the chat:", style="dim")
        out.print(reports.chat_text(result), soft_wrap=True)
