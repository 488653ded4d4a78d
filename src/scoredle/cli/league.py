"""scoredle league"""

import io
import sys
from dataclasses import replace
from typing import Annotated, BinaryIO

from typer import Argument, Option

from scoredle.actions import groups
from scoredle.actions.player import Player
from scoredle.cli.options import Json, Machine, Setup
from scoredle.cli.questions import asking
from scoredle.cli.terminal import columns, console, note, print_json, progress_bar
from scoredle.errors import ChatError, ScoredleError, StorageError
from scoredle.files import check_writable, csv_text, read_bytes, write_atomically
from scoredle.files.text import MAX_FILE_BYTES
from scoredle.leagues import reports
from scoredle.leagues.records import League, Standing
from scoredle.leagues.season import LeagueDays
from scoredle.phrases import listing, quoted
from scoredle.questions import Doubt
from scoredle.results import plain
from scoredle.words.puzzle_numbers import read_date

_ROWS, _NAME = 6, 18  # of each further table, and the characters of a name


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
    since: Annotated[str | None, Option(metavar="DAY", help="Leave out earlier puzzles.")] = None,
    until: Annotated[str | None, Option(metavar="DAY", help="Leave out later puzzles.")] = None,
    week: Annotated[str | None, Option(metavar="DAY", help="Only the week with this day.")] = None,
    alias: Annotated[
        list[str] | None, Option(metavar="A=B", help="Count A's games as B's. It can be repeated.")
    ] = None,
    html: Annotated[str | None, Option(metavar="FILE", help="Write a report with charts.")] = None,
    csv: Annotated[str | None, Option(metavar="FILE", help="Write the standings.")] = None,
    yes: Annotated[
        bool, Option("--yes", help="Add the messages even if their players are new to the group.")
    ] = False,
    json: Json = False,
) -> None:
    """Run a league for your group chat, with a post for each week.

    It reads WhatsApp, Telegram, Slack, Discord, GroupMe, Messenger, Instagram, iMessage, and
    tables of player, day and score.

    Examples:
      scoredle league "WhatsApp Chat.zip" --group family --alias "Mum=Maria"
      scoredle league - --group family
      scoredle league chat.txt result.json --week 2026-01-31 --html league.html
    """
    if delete and (group is None or files):
        raise ScoredleError("--delete takes a --group, and no files")
    for path in filter(None, (html, csv)):
        check_writable(path, StorageError, inputs=files or ())
    days = LeagueDays(*(read_date(day) if day else None for day in (since, until, week)))
    days.span()  # to refuse before anything is kept
    aliases, sources = dict(map(_read_alias, alias or ())), list(map(_source, files or ()))
    with progress_bar() as progress, Setup().player(machine.limits(progress)) as player:
        if delete:
            groups.delete_group(player, group or "")
            note(f"Deleted the group {group}.")
            return
        replies = {Doubt.STRANGERS: "add" if yes else None}
        result = asking(player, replies, _ranked, sources, group, days, aliases)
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
    aliases: dict[str, str],
) -> League:
    if group is None and not sources:
        kept = groups.group_names(player)
        named = f", or a --group: you have {listing(map(quoted, kept))}" if kept else ""
        raise ScoredleError(f"Give a chat's export{named}")
    if group is None:
        return groups.rank(player, sources, days, aliases)
    skipped = groups.add_to_group(player, group, sources) if sources else {}
    if aliases:
        groups.join_players(player, group, aliases)
    _, found = groups.rank_group(player, group, days)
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
        rows = ([name[:_NAME], *rest] for name, *rest in table.rows)
        out.print(columns(table.headings, *rows, right=table.figures))
        out.print(reports.EDGE, style="dim")
    for line in reports.insights(result):
        out.print(line)
    if result.skipped:
        out.print(f"\nSkipped: {listing(f'{n:,} ({why})' for why, n in result.skipped.items())}.")
    if result.post:
        out.print("\nTo paste into the chat:", style="dim")
        out.print(result.post, soft_wrap=True)
