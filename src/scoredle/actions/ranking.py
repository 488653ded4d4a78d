"""The league of a chat, and the groups that a player keeps."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, BinaryIO

from scoredle.actions.outcomes import action
from scoredle.actions.player import Player
from scoredle.errors import ScoredleError, UnknownGameError
from scoredle.files import FilePath
from scoredle.leagues.games import clean
from scoredle.leagues.groups import Group
from scoredle.leagues.records import League
from scoredle.leagues.season import Days
from scoredle.notices import Kind, notify
from scoredle.phrases import listing, quoted
from scoredle.solver.limits import Effort, Limits
from scoredle.storage.documents import GROUPS
from scoredle.words.calendar import Calendar

_BRIEF_CHAT = 2_000_000  # bytes, which are read in a second or two

Sources = Sequence[FilePath | BinaryIO]


@action
def rank(player: Player, sources: Sources, days: Days, aliases: Mapping[str, str]) -> League:
    """Nothing is kept."""
    from scoredle.leagues.ranking import league_of, read_results  # the readers are slow to load

    (results := read_results(sources)).name_unknown(aliases)
    return league_of(results, days, aliases, player.calendar, player.today, player.limits)


@action
def add_to_group(
    player: Player, name: str, sources: Sources, max_bytes: int | None = None, asks: bool = False
) -> dict[str, int]:
    """Gives what was skipped. If it `asks`, a chat of strangers to the group is refused."""
    if not name.strip():
        raise ScoredleError("A group needs a name", setting="group")
    new, skipped = player.read(_read_group, name, sources, max_bytes)
    if not new.members:
        raise ScoredleError("There is no Wordle result in these messages")
    with player.storing(1, 0):
        _change(player, new.name, _grown, new, asks)
    return skipped


@action
def join_players(player: Player, name: str, aliases: Mapping[str, str]) -> None:
    _change(player, _group(player, name).name, _with_aliases, aliases)


@action
def rank_group(player: Player, name: str, days: Days) -> tuple[Group, League]:
    group = _group(player, name)
    return group, player.search(_league_of_group, group, days, player.calendar, player.today)


@action
def delete_group(player: Player, name: str) -> None:
    key = GROUPS.name_of(_group(player, name))
    with player.archive._rows(write=True) as rows:
        rows.delete_document(GROUPS.key, key)


def group_names(player: Player) -> list[str]:
    with player.archive._rows(write=False) as rows:
        return rows.document_titles(GROUPS.key)


def _group(player: Player, name: str) -> Group:
    for group in GROUPS.parse(_stored(player, name)):
        return group
    names = listing([*map(quoted, group_names(player))] or ["none yet"])
    raise UnknownGameError(f"There is no group {quoted(name)}: you have {names}")


def _stored(player: Player, name: str) -> list[str]:
    with player.archive._rows(write=False) as rows:
        return rows.documents(GROUPS.key, clean(name).casefold())


def _change(player: Player, name: str, work: Callable[..., Group], *arguments: Any) -> None:
    """Keep `work(group, *arguments, limits)`. It may take seconds, so it holds no lock."""
    while True:
        before = _stored(player, name)
        group = player.search(work, (GROUPS.parse(before) or [Group(name)])[0], *arguments)
        with player.archive._rows(write=True) as rows:
            if rows.documents(GROUPS.key, GROUPS.name_of(group)) == before:
                GROUPS.put(rows, group)
                return


def _grown(old: Group, new: Group, asks: bool, limits: Limits) -> Group:
    known = {part for one in old.members for part in (one.name, one.key) if part}
    known |= {*old.aliases, *old.aliases.values()}
    if asks and known and all(known.isdisjoint((one.name, one.key)) for one in new.members):
        raise ScoredleError(f"Nobody in these messages is in {old.name} yet", setting="group")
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
    from scoredle.files.bundles import unpacked_size
    from scoredle.leagues.ranking import read_results

    if limits.effort < Effort.ANY and sum(map(unpacked_size, sources)) > _BRIEF_CHAT:
        limits.need(Effort.ANY)
    results = read_results(sources, max_bytes, limits.should_stop)
    return Group.of(name, results), dict(results.skipped.most_common())


def _league_of_group(
    group: Group, days: Days, calendar: Calendar, today: date, limits: Limits
) -> League:
    limits.need(Effort.BRIEF)
    from scoredle.leagues.ranking import league_of

    return league_of(group.results(), days, group.aliases, calendar, today, limits)
