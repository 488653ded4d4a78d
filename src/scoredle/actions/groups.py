"""The league of a chat, and the groups that a player keeps."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, BinaryIO

from scoredle.actions.player import Player, pay_for_reading
from scoredle.errors import ScoredleError, UnknownGameError
from scoredle.files import FilePath
from scoredle.leagues.amendments import Amendments, amended, group_name, grown
from scoredle.leagues.games import Aliases, clean, with_joins
from scoredle.leagues.groups import Group, Member, members_of
from scoredle.leagues.records import League, Ledger
from scoredle.leagues.season import LeagueDays
from scoredle.phrases import listing, quoted
from scoredle.questions import Doubt, Replies, ask
from scoredle.solver.limits import Limits
from scoredle.storage.documents import GROUPS
from scoredle.words.calendar import Calendar

_WORK_PER_BYTE, _WORK_PER_GAME = 1000, 20_000

Sources = Sequence[FilePath | BinaryIO]


def rank(player: Player, sources: Sources, days: LeagueDays, joins: Aliases) -> League:
    """Nothing is kept."""
    from scoredle.leagues.league import league_of, read_results  # the readers are slow to load

    (results := read_results(sources, player.replies)).name_unknown(joins)
    aliases = with_joins({}, joins)
    return league_of(results, aliases, {}, days, player.calendar, player.today, player.limits)


def add_to_group(
    player: Player,
    name: str,
    sources: Sources,
    max_bytes: int | None = None,
    is_new: bool | None = None,
) -> dict[str, int]:
    """Gives what was skipped. `is_new` is whether the player means to begin a group, if known."""
    name, replies = group_name(name), player.replies
    if is_new is False:
        _group(player, name)  # another tab may have renamed it
    elif is_new and _stored(player, name):
        ask(replies, Doubt.GROUP_EXISTS, group=_group(player, name).name)
    members, skipped = player.search(_read_members, sources, replies, max_bytes)
    if not members:
        causes = "".join(f"; skipped {count:,} ({why})" for why, count in skipped.items())
        raise ScoredleError(f"There is no Wordle result in these messages{causes}")
    _change(player, name, grown, members)
    return skipped


def amend_group(player: Player, name: str, wanted: Amendments) -> str:
    """Gives its name, which may be new."""
    return _change(player, _group(player, name).name, amended, wanted).name


def rank_group(player: Player, name: str, days: LeagueDays) -> tuple[League, Ledger]:
    group = _group(player, name)
    return player.search(_league_of_group, group, days, player.calendar, player.today)


def delete_group(player: Player, name: str) -> None:
    player.archive.delete_document(GROUPS.key, GROUPS.name_of(_group(player, name)))


def group_names(player: Player) -> list[str]:
    return player.archive.document_titles(GROUPS.key)


def _group(player: Player, name: str) -> Group:
    for group in GROUPS.parse(_stored(player, name)):
        return group
    names = listing([*map(quoted, group_names(player))] or ["none yet"])
    raise UnknownGameError(f"There is no group {quoted(name)}: you have {names}")


def _stored(player: Player, name: str) -> list[str]:
    return player.archive.documents(GROUPS.key, clean(name).casefold())


def _change(player: Player, name: str, deed: Callable[..., Group], given: Any) -> Group:
    """Keep `deed(group, given, replies)`. It may take seconds, so it holds no lock."""
    while True:
        before = _stored(player, name)
        old = (GROUPS.parse(before) or [Group(name)])[0]
        group = player.search(_do, deed, old, given, player.replies)
        with (rows := player.archive).transaction():
            if _stored(player, name) == before:
                rows.delete_document(GROUPS.key, GROUPS.name_of(old))
                if _stored(player, group.name):
                    raise ScoredleError(
                        f"You have a group named {group.name} already", setting="rename"
                    )
                GROUPS.put(rows, group)
                return group


def _do(
    deed: Callable[..., Group], group: Group, given: Any, replies: Replies, limits: Limits
) -> Group:
    _pay_for(group, limits)
    return replace(deed(group, given, replies))  # a copy has no replayed results to send back


def _read_members(
    sources: Sources, replies: Replies, max_bytes: int | None, limits: Limits
) -> tuple[tuple[Member, ...], dict[str, int]]:
    from scoredle.leagues.league import read_results

    pay_for_reading(sources, _WORK_PER_BYTE, limits)
    results = read_results(sources, replies, max_bytes, limits.should_stop)
    return members_of(results, results), dict(results.skipped.most_common())


def _league_of_group(
    group: Group, days: LeagueDays, calendar: Calendar, today: date, limits: Limits
) -> tuple[League, Ledger]:
    from scoredle.leagues.league import league_of

    _pay_for(group, limits)
    found = league_of(group.results, group.aliases, group.retired, days, calendar, today, limits)
    last = [(step.id, group.described(step)) for step in group.steps[-1:]]
    return found, Ledger(group.name, group.aliases, *last)


def _pay_for(group: Group, limits: Limits) -> None:
    limits.budget.spend(_WORK_PER_GAME * sum(step.size for step in group.steps))
