"""scoredle league"""

import io
import sys
from dataclasses import replace
from datetime import timedelta
from typing import Annotated, Any, BinaryIO

from typer import Argument, Option

from scoredle.actions import groups
from scoredle.actions.player import Player
from scoredle.cli.options import Json, Machine, Setup
from scoredle.cli.questions import asking
from scoredle.cli.terminal import columns, console, note, print_json, progress_bar, with_way_out
from scoredle.errors import ChatError, ScoredleError, StorageError
from scoredle.files import check_writable, csv_text, read_bytes, write_atomically
from scoredle.files.text import MAX_FILE_BYTES
from scoredle.leagues import reports
from scoredle.leagues.amendments import LAST_STEP, Amendments, Score
from scoredle.leagues.games import LOST, STRUCK
from scoredle.leagues.records import League, Standing
from scoredle.leagues.season import LeagueDays
from scoredle.phrases import listing, quoted
from scoredle.questions import Doubt, column_replies
from scoredle.results import plain
from scoredle.words.puzzle_numbers import choose_puzzle, puzzle_number, read_date

_ROWS, _NAME = 6, 18  # of each further table, and the characters of a name


def _column(content: str) -> Any:
    return Option(metavar="COLUMN", help=f"The heading or number of a table's {content}.")


def league(
    machine: Machine,
    files: Annotated[
        list[str] | None,
        Argument(metavar="FILE", help="Chat exports, zipped or not. With -, paste messages."),
    ] = None,
    group: Annotated[
        str | None, Option(metavar="NAME", help="Keep the results and aliases under this name.")
    ] = None,
    delete: Annotated[bool, Option("--delete", help="Delete that group.")] = False,
    undo: Annotated[bool, Option("--undo", help="Take back its last addition or change.")] = False,
    score: Annotated[
        tuple[str, str, str] | None,
        Option("--set", metavar="NAME PUZZLE SCORE", help="Correct a score: 1 to 6, X or none."),
    ] = None,
    retire: Annotated[
        str | None, Option(metavar="NAME", help="Leave a player who has gone out of the rankings.")
    ] = None,
    rename: Annotated[str | None, Option(metavar="NEW", help="Rename the group.")] = None,
    since: Annotated[str | None, Option(metavar="DAY", help="Leave out earlier puzzles.")] = None,
    until: Annotated[str | None, Option(metavar="DAY", help="Leave out later puzzles.")] = None,
    week: Annotated[str | None, Option(metavar="DAY", help="Only the week with this day.")] = None,
    alias: Annotated[
        list[str] | None, Option(metavar="A=B", help="Count A's games as B's. It can be repeated.")
    ] = None,
    player_column: Annotated[str | None, _column("players")] = None,
    score_column: Annotated[str | None, _column("scores")] = None,
    day_column: Annotated[str | None, _column("days")] = None,
    html: Annotated[str | None, Option(metavar="FILE", help="Write a report with charts.")] = None,
    csv: Annotated[str | None, Option(metavar="FILE", help="Write the standings.")] = None,
    yes: Annotated[
        bool, Option("--yes", help="Add players who are mostly new, or undo a whole old group.")
    ] = False,
    json: Json = False,
) -> None:
    """Run a league for your group chat, with a post for each week.

    It reads WhatsApp, Telegram, Slack, Discord, GroupMe, Messenger, Instagram, iMessage, and
    tables of player, day and score.

    Examples:
      scoredle league "WhatsApp Chat.zip" --group family --alias "Mum=Maria"
      scoredle league - --group family
      scoredle league --group family --set Ann 1234 X
      scoredle league chat.txt result.json --week 2026-01-31 --html league.html
    """
    joins = dict(map(_read_alias, alias or ()))
    wanted = Amendments(
        LAST_STEP if undo else None, joins, score and _read_score(*score), retire, rename
    )
    if (delete or undo) and (group is None or files):
        raise ScoredleError(f"{'--delete' if delete else '--undo'} takes a --group, and no files")
    if group is None and wanted != Amendments(joins=joins):
        raise ScoredleError("Only a kept group can be changed", setting="group")
    for path in filter(None, (html, csv)):
        check_writable(path, StorageError, inputs=files or ())
    days = LeagueDays(*(read_date(day) if day else None for day in (since, until, week)))
    days.span()  # to refuse before anything is kept
    sources = list(map(_source, files or ()))
    with progress_bar() as progress, Setup().player(machine.limits(progress)) as player:
        if delete:
            groups.delete_group(player, group or "")
            note(f"Deleted the group {group}.")
            return
        replies = column_replies(player_column, score_column, day_column)
        replies |= {Doubt.STRANGERS: "add", Doubt.UNDO_ALL: "undo"} if yes else {}
        result = asking(player, replies, _ranked, sources, group, days, wanted)
    if html:
        write_atomically(html, reports.html_report(result), StorageError)
    if csv:
        table = csv_text(plain(result.players), list(Standing.__annotations__))
        write_atomically(csv, "\ufeff" + table, StorageError)
    print_json(result) if json else _show(result)


def _ranked(
    player: Player,
    sources: groups.Sources,
    group: str | None,
    days: LeagueDays,
    wanted: Amendments,
) -> League:
    if group is None and not sources:
        kept = groups.group_names(player)
        named = f", or a --group: you have {listing(map(quoted, kept))}" if kept else ""
        raise ScoredleError(f"Give a chat's export{named}")
    if group is None:
        return groups.rank(player, sources, days, wanted.joins)
    skipped = groups.add_to_group(player, group, sources) if sources else {}
    if wanted != Amendments():
        group = groups.amend_group(player, group, wanted)
    found, ledger = groups.rank_group(player, group, days)
    if ledger.last_step and (wanted.joins or wanted.score or wanted.retire):
        note(f"The last step was {ledger.last_step[1]}.")
    return replace(found, skipped=found.skipped | skipped)


def _source(name: str) -> str | BinaryIO:
    if name != "-":
        return name
    if sys.stdin.isatty():
        note("Paste the messages, then press Enter and Ctrl-D (Ctrl-Z and Enter on Windows).")
    return io.BytesIO(read_bytes(sys.stdin.buffer, ChatError, MAX_FILE_BYTES))


def _read_alias(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not (old.strip() and new.strip()):
        raise ScoredleError(f"Write {quoted(text)} as one name=the other", setting="alias")
    return old, new


def _read_score(name: str, puzzle: str, score: str) -> Score:
    scores = {str(n): n for n in range(1, LOST)} | {"x": LOST, "none": STRUCK}
    if score.lower() not in scores:
        raise ScoredleError(f"{quoted(score)} is no score: write 1 to 6, X or none", setting="set")
    is_day = "-" in puzzle or puzzle.isalpha()
    number = choose_puzzle(None, puzzle) if is_day else choose_puzzle(puzzle, None)
    return Score(name, number or 0, scores[score.lower()])


def _short(name: str) -> str:
    """Long names often differ only at their ends."""
    return name if len(name) <= _NAME else f"{name[: _NAME - 7]}…{name[-6:]}"


def _show(result: League) -> None:
    out = console()
    if result.games:
        out.print(reports.span(result))
    for table in reports.tables(result):
        shown = table.rows if table.has_everyone else table.rows[:_ROWS]
        out.print(f"\n{table.title}", columns(table.headings, *shown), sep="\n")
        if more := len(table.rows) - len(shown):
            out.print(f"and {more:,} more, which --html shows", style="dim")
    out.print(f"\n{result.verdict}", style="bold")
    if result.games:
        table = reports.figures(result)
        rows = ([_short(name), *rest] for name, *rest in table.rows)
        out.print(columns(table.headings, *rows, right=table.figures))
        out.print(reports.EDGE, style="dim")
    for line in reports.insights(result):
        out.print(line)
    if result.skipped:
        out.print(f"\nSkipped: {listing(f'{n:,} ({why})' for why, n in result.skipped.items())}.")
    if result.retired:
        out.print(f"Retired: {listing(result.retired)}.")
    if (week := reports.week_table(result)) and result.post_week:
        rows = ([_short(name), *rest] for name, *rest in week.rows)
        sunday = puzzle_number(result.post_week + timedelta(6))
        out.print(f"\n{week.title}, up to puzzle {sunday:,}")
        out.print(columns(week.headings, *rows, right=week.figures))
    for one in result.conflicts[:_ROWS]:
        out.print(with_way_out(reports.conflict_text(one), "set"))
    for pair in result.lookalikes[:_ROWS]:
        out.print(with_way_out(f"{pair.name} and {pair.other} may be one player.", "alias"))
    if result.post:
        out.print("\nTo paste into the chat:", style="dim")
        out.print(result.post, soft_wrap=True)
