"""What is kept of a group from week to week: a ledger of steps, each of which can be undone."""

import re
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum, auto
from functools import cached_property
from typing import Any
from zlib import crc32

from scoredle.errors import ScoredleError
from scoredle.game.record import GameRecord
from scoredle.importers.chats.messages import Post, Sender, Trust
from scoredle.importers.shares import score_record
from scoredle.leagues.games import (
    LOST,
    STRUCK,
    Aliases,
    Result,
    Results,
    Scorecard,
    clean,
    counted,
    score_of,
    with_joins,
)
from scoredle.phrases import listing, plural, some_of
from scoredle.results import from_plain, plain
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode
from scoredle.words.puzzle_numbers import puzzle_day

VERSION = 2

_MOST_ALIASES = 2000
_MIGRATED, _LAST_ID = 1 << 33, 1 << 45  # below the first, an id is a checksum and no time
_SIGNS = {Trust.CORRECTED: "!", Trust.USUAL: "", Trust.DOUBTFUL: "?", Trust.LATE: "~"}
_TRUSTS = {sign: trust for trust, sign in _SIGNS.items()}
# The puzzle, the score, a star for hard mode, the sign of its trust, and any rows.
_RESULT = re.compile(r"(\d{1,5}) ([1-7]|0(?=[!?]$))(\*?)([!?~]?)((?: \S{0,99}=[GYN]{5}){0,6})")
_LONE_ROW = re.compile(r"^(\S+ \S+) =GGGGG$")


@dataclass(frozen=True)
class Member:
    """`key` stands for the app's id, if there is one. A result reads "1234 2* =NYNNN =GGGGG"."""

    name: str
    key: str | None
    results: tuple[str, ...] = ()
    former_names: tuple[str, ...] = ()


class Deed(StrEnum):
    ADDITION = auto()
    CORRECTION = auto()
    JOIN = auto()
    RETIREMENT = auto()


@dataclass(frozen=True)
class Step:
    """Its `id` is its time, in milliseconds since 1970."""

    id: int
    deed: Deed
    members: tuple[Member, ...] = ()
    joins: dict[str, str] = field(default_factory=dict)

    @property
    def is_migrated(self) -> bool:
        return self.id < _MIGRATED

    @property
    def size(self) -> int:
        return sum(len({text.split()[0] for text in one.results}) for one in self.members)


@dataclass(frozen=True)
class Group:
    """`undone` has the ids of steps that were taken back, so that no backup brings them again."""

    name: str
    steps: tuple[Step, ...] = ()
    undone: tuple[int, ...] = ()
    version: int = VERSION

    @property
    def results(self) -> Results:
        return self._replayed

    @cached_property
    def _replayed(self) -> Results:  # private, or it would be saved with the fields
        (results := Results()).add(_posts(one for step in self.steps for one in step.members))
        results.skipped.clear()
        return results

    @property
    def aliases(self) -> dict[str, str]:
        aliases: dict[str, str] = {}
        senders = set[str]()
        for step in self.steps:
            senders.update(one.name.casefold() for one in step.members)
            aliases = with_joins(aliases, step.joins, senders) if step.joins else aliases
            if len(aliases) > _MOST_ALIASES:
                raise ScoredleError(f"A group has at most {_MOST_ALIASES:,} aliases")
        return aliases

    @property
    def retired(self) -> dict[str, date]:
        """The day on which each of these players was last retired."""
        return {
            name: date.fromtimestamp(step.id / 1000)
            for step in self.steps
            if step.deed is Deed.RETIREMENT
            for name in self.players_in(step.members)
        }

    def cards(self) -> dict[str, Scorecard]:
        return self.results.by_player(self.aliases)

    def players_in(self, members: Iterable[Member]) -> list[str]:
        """By the names that they have now."""
        players = self.results.players(self.aliases)
        names = (players.get(one.key or clean(one.name)) for one in members)
        return sorted(set(filter(None, names)))

    def described(self, step: Step) -> str:
        """As in "Took back ..."."""
        names = some_of(self.players_in(step.members) or ["nobody"])
        match step.deed:
            case Deed.ADDITION if step.size:
                return f"the addition of {plural(step.size, 'game')} of {names}"
            case Deed.ADDITION:
                return "an addition that had nothing new"
            case Deed.CORRECTION:
                day = puzzle_day(int(step.members[0].results[0].split()[0]))
                return f"the correction of {names}'s score of {day.day} {day:%b %Y}"
            case Deed.JOIN:
                changes = (f"{old} as {new}" for old, new in step.joins.items())
                return f"counting {listing(changes)}"
        return f"the retirement of {names}"

    def after(self, deed: Deed, *members: Member, joins: Aliases | None = None) -> "Group":
        """Of an addition, only what is new is kept."""
        last = max((0, *self.undone, *(step.id for step in self.steps)))
        step = Step(max(time.time_ns() // 10**6, last + 1), deed, members, dict(joins or {}))
        return replace(self, steps=(*self.steps, self._news_in(step)))

    def before_last(self) -> "Group":
        return replace(self, steps=self.steps[:-1], undone=(*self.undone, self.steps[-1].id))

    def joined(self, other: "Group") -> "Group":
        """The steps of both copies, less those that either has taken back."""
        undone, own = {*self.undone, *other.undone}, {step.id for step in self.steps}
        new = (step for step in other.steps if step.id not in own)
        # A later step may be undone, so only what is migrated here can stand in for a backup's.
        base = replace(self, steps=tuple(step for step in self.steps if step.is_migrated))
        steps = [*self.steps, *(base._news_in(step) if step.is_migrated else step for step in new)]
        steps.sort(key=lambda step: max(step.id, _MIGRATED))
        kept = (
            one
            for one in steps
            if one.id not in undone and (one.id in own or one.members or one.joins)
        )
        return Group(self.name, tuple(kept), tuple(sorted(undone)))

    def is_copy_of(self, other: "Group") -> bool:
        """Whether both have a step that was made at one moment, whatever their names."""
        own = {step.id for step in self.steps if not step.is_migrated}
        return not own.isdisjoint(step.id for step in other.steps)

    def exported(self) -> dict[str, Any]:
        """With where it stands, for readers that do not replay its steps."""
        games = {one.order for card in self.cards().values() for one in counted(card).values()}
        standing = (
            one if one.trust is Trust.DOUBTFUL else one._replace(trust=Trust.USUAL)
            for one in self.results
            if one.order in games
        )
        members = members_of(self.results, standing)
        return {**plain(self), "members": plain(members), "aliases": self.aliases}

    def check(self) -> None:
        names = (name for step in self.steps for join in step.joins.items() for name in join)
        if any(name != clean(name) for name in (self.name, *names)):
            raise ValueError("a name is unfit")
        if not all(
            0 <= one < _LAST_ID for one in (*self.undone, *(step.id for step in self.steps))
        ):
            raise ValueError("an id is unfit")
        for step in (step for step in self.steps if step.deed is not Deed.ADDITION):
            if not (
                step.joins
                if step.deed is Deed.JOIN
                else step.members and (step.members[0].results or step.deed is Deed.RETIREMENT)
            ):
                raise ValueError("a step is empty")
        self.cards()

    def _news_in(self, step: Step) -> Step:
        if step.deed is not Deed.ADDITION:
            return step
        known = defaultdict[Sender, set[str]](set)
        for one in (one for step in self.steps for one in step.members):
            known[Sender(one.name, one.key)].update(one.results)
        members = []
        for one in step.members:
            sender = Sender(one.name, one.key)
            news = tuple(text for text in one.results if text not in known[sender])
            if news or self.results.sender(one.key or one.name) != sender:
                members.append(replace(one, results=news))
        return replace(step, members=tuple(members))


@dataclass(frozen=True)
class _FirstVersion:
    name: str
    members: tuple[Member, ...] = ()
    aliases: dict[str, str] = field(default_factory=dict)


def read_group(document: Any) -> Group:
    """In any version. Raises TypeError or ValueError."""
    if not isinstance(document, dict) or "steps" in document:
        group: Group = from_plain(Group, document)
        if group.version != VERSION:
            raise ValueError("a newer Scoredle has saved it")
        return replace(group, name=clean(group.name))
    # The ids follow from the content, so that an old backup has the steps that were made of it.
    old: _FirstVersion = from_plain(_FirstVersion, document)
    members = tuple(  # a typed 1/6 was kept as if it had a grid
        replace(one, results=tuple(_LONE_ROW.sub(r"\1", text) for text in one.results))
        for one in old.members
    )
    steps = [Step(crc32(ascii(old.members).encode()), Deed.ADDITION, members)]
    if len(old.aliases) > _MOST_ALIASES:
        raise ValueError("it has too many aliases")
    chains = {clean(one).casefold(): clean(other) for one, other in old.aliases.items()}
    for name in map(clean, old.aliases):
        left, last = dict(chains), name
        while last.casefold() in left:
            last = left.pop(last.casefold())
        steps.append(Step(crc32(ascii(name.casefold()).encode()), Deed.JOIN, joins={name: last}))
    return Group(clean(old.name), tuple(steps))


def members_of(results: Results, chosen: Iterable[Result]) -> tuple[Member, ...]:
    texts, former = defaultdict(list), results.former_names()
    for one in chosen:
        texts[one.who].append(as_text(one.game, one.trust, one.is_typed))
    return tuple(
        Member(*results.sender(who), tuple(own), tuple(former.get(who, ())))
        for who, own in texts.items()
    )


def game_of(puzzle: int, score: int, mode: str | None = None) -> GameRecord:
    if score == STRUCK:
        return GameRecord(puzzle=puzzle)
    return score_record(puzzle, None if score == LOST else score, mode)


def as_text(game: GameRecord, trust: Trust, is_typed: bool = False) -> str:
    marks = "*" * (game.mode == Mode.HARD) + _SIGNS[trust]
    rows = map(str, game.rows if game.patterns and not is_typed else ())
    return " ".join([f"{game.puzzle} {score_of(game)}{marks}", *rows])


def _posts(members: Iterable[Member]) -> Iterator[Post]:
    for member in members:
        sender = Sender(member.name, member.key)
        yield from (Post(Sender(name, member.key), time=-1) for name in member.former_names)
        yield Post(sender)
        for text in member.results:
            if not (found := _RESULT.fullmatch(text)):
                raise ValueError("a result is unfit")
            game = game_of(int(found[1]), int(found[2]), Mode.HARD if found[3] else Mode.NORMAL)
            if rows := tuple(Clue(*row.rsplit("=", 1)) for row in found[5].split()):
                game = replace(game, rows=rows)
            yield Post(sender, game, trust=_TRUSTS[found[4]], has_grid=bool(rows))
