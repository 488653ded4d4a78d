"""What an organiser does to a group. Each deed gives a new group, and says what it has done."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from scoredle.errors import ScoredleError
from scoredle.importers.chats.messages import Trust
from scoredle.importers.chats.times import is_early
from scoredle.leagues.games import LOST, STRUCK, Aliases, Scorecard, clean, counted, score_of
from scoredle.leagues.groups import Deed, Group, Member, as_text, game_of
from scoredle.notices import Kind, notify
from scoredle.phrases import plural, quoted, some_of
from scoredle.questions import Doubt, Replies, ask
from scoredle.words.puzzle_numbers import puzzle_day

LAST_STEP = -1


@dataclass(frozen=True)
class Score:
    """A loss counts 7, and 0 strikes the day's result."""

    name: str
    puzzle: int
    score: int


@dataclass(frozen=True)
class Amendments:
    """They are made in this order, all or none. `undo` is a step's id, or LAST_STEP."""

    undo: int | None = None
    joins: dict[str, str] = field(default_factory=dict)
    score: Score | None = None
    retire: str | None = None
    rename: str | None = None


def grown(old: Group, members: tuple[Member, ...], replies: Replies) -> Group:
    group = old.after(Deed.ADDITION, *members)
    before = set(group.players_in(one for step in old.steps for one in step.members))
    players = group.players_in(members)
    new = [name for name in players if before and name not in before]
    if (
        2 * len(new) > len(players)
        and ask(replies, Doubt.STRANGERS, group=old.name, names=some_of(new)) == "new"
    ):
        raise ScoredleError("Give the new group a name of its own", setting="group")
    sizes, old_sizes = _sizes(group), _sizes(old)
    added = sorted(sizes - old_sizes)
    games = plural(sizes.total() - old_sizes.total(), "game")
    games += f" of {some_of(added)}" if added else ""
    kind = Kind.GROUP_GREW if before else Kind.GROUP_BEGUN
    notify(kind, games=games, name=old.name, size=sizes.total())
    if new:
        notify(Kind.NEWCOMERS, names=some_of(new))
    return group


def amended(group: Group, wanted: Amendments, replies: Replies) -> Group:
    if wanted.undo is not None:
        group = _undone(group, wanted.undo, replies)
    if wanted.joins:
        group = _joined(group, wanted.joins)
    if wanted.score:
        group = _corrected(group, wanted.score)
    if wanted.retire is not None:
        card = _card_of(group, wanted.retire, "retire")
        group = group.after(Deed.RETIREMENT, Member(*group.results.sender(card[max(card)][0].who)))
    return (
        group if wanted.rename is None else replace(group, name=group_name(wanted.rename, "rename"))
    )


def group_name(text: str, setting: str = "group") -> str:
    if not text.strip():
        raise ScoredleError("A group needs a name", setting=setting)
    return clean(text)


def _sizes(group: Group) -> Counter[str]:
    return Counter({name: len(counted(card)) for name, card in group.cards().items()})


def _undone(group: Group, wanted: int, replies: Replies) -> Group:
    if not group.steps:
        raise ScoredleError(f"{group.name} has nothing left to undo")
    if wanted not in (LAST_STEP, (last := group.steps[-1]).id):
        raise ScoredleError(f"{group.name} has changed since this page showed it: reload the page")
    if last.is_migrated and last.size:
        ask(replies, Doubt.UNDO_ALL, games=last.size, group=group.name)
    notify(Kind.UNDONE, step=group.described(last))
    return group.before_last()


def _joined(group: Group, joins: Aliases) -> Group:
    joins, aliases = {clean(old): clean(new) for old, new in joins.items()}, group.aliases
    group.results.name_unknown(joins, aliases.values())
    for name in (old for old, new in joins.items() if old == new):
        if all(name.casefold() in map(str.casefold, some) for some in (aliases, aliases.values())):
            raise ScoredleError(f"Another player is called {name} now: rename them first")
    games = {name.casefold(): counted(card) for name, card in group.cards().items()}
    for old, new in joins.items():
        ours, theirs = (games.get(name.casefold(), {}) for name in (old, new))
        both = ours.keys() & theirs.keys()
        if (days := sum(score_of(ours[n].game) != score_of(theirs[n].game) for n in both)) > 1:
            notify(Kind.JOINED_TWO, old=old, new=new, days=days)
    (joined := group.after(Deed.JOIN, joins=joins)).check()
    return group if joined.aliases == aliases else joined


def _corrected(group: Group, wanted: Score) -> Group:
    """It goes with the sender whose result it mends, and so follows any join or parting."""
    card = _card_of(group, wanted.name, "set")
    if not STRUCK <= wanted.score <= LOST:
        raise ScoredleError("A score is 1 to 6, X for a loss, or none", setting="set")
    if is_early(datetime.now(UTC), puzzle_day(wanted.puzzle)):
        raise ScoredleError(f"There is no puzzle {wanted.puzzle:,} yet", setting="set")
    posted = card.get(wanted.puzzle, [])
    games = (one.game for one in posted if score_of(one.game) == wanted.score)  # to keep its grid
    # A strike of what nobody has posted must not hide a share that is still to come.
    is_unposted = wanted.score == STRUCK and all(one.trust is Trust.CORRECTED for one in posted)
    trust = Trust.DOUBTFUL if is_unposted else Trust.CORRECTED
    text = as_text(next(games, game_of(wanted.puzzle, wanted.score)), trust)
    senders = dict.fromkeys(group.results.sender(one.who) for one in posted or card[max(card)])
    members = [Member(*sender, (text,)) for sender in senders]
    return group.after(Deed.CORRECTION, *members[: None if is_unposted else 1])


def _card_of(group: Group, name: str, setting: str) -> Scorecard:
    cards = group.cards()
    alike = [one for one in cards if one.casefold() == clean(name).casefold()]
    if clean(name) not in cards and len(alike) != 1:
        names = some_of(sorted(cards) or ["nobody"], 20)
        raise ScoredleError(
            f"No player is named {quoted(name)}: {group.name} has {names}", setting=setting
        )
    return cards.get(clean(name)) or cards[alike[0]]
