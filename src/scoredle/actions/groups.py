"""The league of a chat, and the groups that a player keeps."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, BinaryIO

from scoredle.actions.player import Player, pay_for_reading
from scoredle.errors import ScoredleError, UnknownGameError
from scoredle.files import FilePath
from scoredle.leagues.games import clean
from scoredle.leagues.groups import Group
from scoredle.leagues.records import League
from scoredle.leagues.season import LeagueDays
from scoredle.notices import Kind, notify
from scoredle.phrases import listing, quoted
from scoredle.questions import Doubt, Replies, ask
from scoredle.solver.limits import Limits
from scoredle.storage.documents import GROUPS
from scoredle.words.calendar import Calendar

_WORK_PER_BYTE, _WORK_PER_GAME = 1000, 20_000

Sources = Sequence[FilePath | BinaryIO]


def rank(player: Player, sources: Sources, days: LeagueDays, aliases: Mapping[str, str]) -> League:
    """Nothing is kept."""
    from scoredle.leagues.league import league_of, read_results  # the readers are slow to load

    (results := read_results(sources)).name_unknown(aliases)
    return league_of(results, days, aliases, player.calendar, player.today, player.limits)


def add_to_group(
    player: Player, name: str, sources: Sources, max_bytes: int | None = None
) -> dict[str, int]:
    """Gives what was skipped."""
    if not name.strip():
        raise ScoredleError("A group needs a name", setting="group")
    new, skipped = player.search(_read_group, name, sources, max_bytes)
    if not new.members:
        raise ScoredleError("There is no Wordle result in these messages")
    _change(player, new.name, _grown, new, player.replies)
    return skipped


def join_players(player: Player, name: str, aliases: Mapping[str, str]) -> None:
    _change(player, _group(player, name).name, _with_aliases, aliases)


def rank_group(player: Player, name: str, days: LeagueDays) -> tuple[Group, League]:
    group = _group(player, name)
    return group, player.search(_league_of_group, group, days, player.calendar, player.today)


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


def _change(player: Player, name: str, work: Callable[..., Group], *arguments: Any) -> None:
    """Keep `work(group, *arguments, limits)`. It may take seconds, so it holds no lock."""
    while True:
        before = _stored(player, name)
        group = player.search(work, (GROUPS.parse(before) or [Group(name)])[0], *arguments)
        with (rows := player.archive).transaction():
            if rows.documents(GROUPS.key, GROUPS.name_of(group)) == before:
                GROUPS.put(rows, group)
                return


def _grown(old: Group, new: Group, replies: Replies, limits: Limits) -> Group:
    known = {part for one in old.members for part in (one.name, one.key, *one.former_names) if part}
    known |= {*old.aliases, *old.aliases.values()}
    are_strangers = known and all(known.isdisjoint((one.name, one.key)) for one in new.members)
    if are_strangers and ask(replies, Doubt.STRANGERS, group=old.name) == "new":
        raise ScoredleError("Give the new group a name of its own", setting="group")
    size = (group := old.joined(new)).size
    kind = Kind.GROUP_GREW if old.members else Kind.GROUP_BEGUN
    notify(kind, added=size - old.size, name=group.name, size=size)
    return group


def _with_aliases(group: Group, aliases: Mapping[str, str], limits: Limits) -> Group:
    group.results().name_unknown(aliases, group.aliases.values())
    group.name_clashes(aliases)
    return group.with_aliases(aliases)


def _read_group(
    name: str, sources: Sources, max_bytes: int | None, limits: Limits
) -> tuple[Group, dict[str, int]]:
    from scoredle.leagues.league import read_results

    pay_for_reading(sources, _WORK_PER_BYTE, limits)
    results = read_results(sources, max_bytes, limits.should_stop)
    return Group.of(name, results), dict(results.skipped.most_common())


def _league_of_group(
    group: Group, days: LeagueDays, calendar: Calendar, today: date, limits: Limits
) -> League:
    limits.budget.spend(_WORK_PER_GAME * sum(len(one.results) for one in group.members))
    from scoredle.leagues.league import league_of

    return league_of(group.results(), days, group.aliases, calendar, today, limits)
