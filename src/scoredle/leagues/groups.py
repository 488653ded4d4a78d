"""What is kept of a group's chat from one week to the next: its results and its aliases."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from scoredle.errors import ScoredleError
from scoredle.game.record import GameRecord
from scoredle.importers.chats.messages import Post, Sender
from scoredle.importers.shares import score_record
from scoredle.leagues.games import LOST, Results, clean, score_of
from scoredle.notices import Kind, notify
from scoredle.rules.clues import Clue
from scoredle.rules.modes import Mode

_MOST_ALIASES = 2000
# The puzzle, the score, a star for hard mode, a question mark for a doubt, and any rows.
_RESULT = re.compile(r"(\d{1,5}) ([1-7])(\*?)(\??)((?: \S{0,99}=[GYN]{5}){0,6})")


@dataclass(frozen=True)
class Member:
    """`key` stands for the app's id, if there is one. A result reads "1234 2* =NYNNN =GGGGG"."""

    name: str
    key: str | None
    results: tuple[str, ...]
    former_names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Group:
    name: str
    members: tuple[Member, ...] = ()
    aliases: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of(title: str, results: Results) -> "Group":
        former = results.former_names()
        members = (
            Member(
                name, key, tuple(_as_text(*one) for one in own), tuple(former.get(key or "", ()))
            )
            for (name, key), own in results.by_sender()
        )
        return Group(clean(title), tuple(members))

    @property
    def size(self) -> int:
        return sum(map(len, self.results().by_player(self.aliases).values()))

    def results(self) -> Results:
        (results := Results()).add(self._posts(None))
        return results

    def joined(self, newer: "Group") -> "Group":
        """Its own result for a day stands, and the newer one's names."""
        (results := Results()).add([*self._posts(0), *newer._posts(None)])
        return replace(Group.of(self.name, results), aliases=self.aliases).with_aliases(
            newer.aliases
        )

    def with_aliases(self, aliases: Mapping[str, str]) -> "Group":
        """A name that is joined with itself stands alone again."""
        kept = dict(self.aliases)
        for old, new in ((clean(old), clean(new)) for old, new in aliases.items()):
            makes_circle = old.casefold() in _names_after(new, kept)
            ended = {old.casefold(), new.casefold()} if makes_circle else {old.casefold()}
            kept = {one: other for one, other in kept.items() if one.casefold() not in ended}
            kept |= {old: new} if old != new else {}
            if len(kept) > _MOST_ALIASES:
                raise ScoredleError(f"A group has at most {_MOST_ALIASES:,} aliases")
        return replace(self, aliases=kept)

    def name_clashes(self, aliases: Mapping[str, str]) -> None:
        """Give notice if new `aliases` would join players who seem to be two."""
        games = {
            name.casefold(): own for name, own in self.results().by_player(self.aliases).items()
        }
        for old, new in aliases.items():
            ours, theirs = (games.get(clean(name).casefold(), {}) for name in (old, new))
            days = sum(
                score_of(ours[n]) != score_of(theirs[n]) for n in ours.keys() & theirs.keys()
            )
            if days > 1:
                notify(Kind.JOINED_TWO, old=clean(old), new=clean(new), days=days)

    def check(self) -> None:
        names = self.name, *self.aliases, *self.aliases.values()
        if any(name != clean(name) for name in names) or len(self.aliases) > _MOST_ALIASES:
            raise ValueError("a name is unfit")
        self.results()

    def _posts(self, time: float | None) -> Iterator[Post]:
        for member in self.members:
            sender = Sender(member.name, member.key)
            yield from (Post(Sender(name, member.key), time=-1) for name in member.former_names)
            for record, is_doubtful in map(_from_text, member.results):
                yield Post(sender, record, time, is_doubtful=is_doubtful)


def _names_after(name: str, aliases: Mapping[str, str]) -> set[str]:
    """Those that a chain of aliases leads to, in small letters."""
    folded = {old.casefold(): new.casefold() for old, new in aliases.items()}
    name, found = name.casefold(), set()
    while name in folded:
        found.add(name := folded.pop(name))
    return found


def _as_text(game: GameRecord, is_doubtful: bool) -> str:
    marks = "*" * (game.mode == Mode.HARD) + "?" * is_doubtful
    return " ".join(
        [f"{game.puzzle} {score_of(game)}{marks}", *map(str, game.rows if game.patterns else ())]
    )


def _from_text(text: str) -> tuple[GameRecord, bool]:
    if not (found := _RESULT.fullmatch(text)):
        raise ValueError("a result is unfit")
    puzzle, score, mode = int(found[1]), int(found[2]), Mode.HARD if found[3] else Mode.NORMAL
    game = score_record(puzzle, None if score == LOST else score, mode)
    rows = tuple(Clue(*row.rsplit("=", 1)) for row in found[5].split())
    return replace(game, rows=rows) if rows else game, bool(found[4])
