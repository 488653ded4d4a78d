"""From posts to games: one for each player and puzzle."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from scoredle.errors import TooLargeError
from scoredle.game.record import GameRecord
from scoredle.importers.chats.messages import Post, Sender, Trust
from scoredle.notices import Kind, notify
from scoredle.phrases import printable, quoted
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import is_win

STRUCK, LOST, MAX_PLAYERS = 0, 7, 2000

_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")

Players = Mapping[str, Mapping[int, GameRecord]]  # each one's games, by puzzle
Aliases = Mapping[str, str]  # a player's name, by a sender's in any case


class Result(NamedTuple):
    """Of a player's results for one puzzle, the least counts."""

    trust: Trust
    is_typed: bool  # it has no grid
    order: tuple[float, int]  # its time, and its place among the posts
    who: str  # the sender's key, or else their name
    game: GameRecord


Scorecard = dict[int, list[Result]]  # by puzzle, with the one that counts first


def score_of(game: GameRecord) -> int:
    if not game.rows:
        return STRUCK
    last = game.rows[-1].pattern
    return len(game.rows) if last and is_win(last) else LOST


def counted(card: Scorecard) -> dict[int, Result]:
    return {puzzle: first for puzzle, (first, *_) in card.items() if first.game.rows}


def with_joins(aliases: Aliases, joins: Aliases, senders: Set[str] | None = None) -> dict[str, str]:
    """A join renames whoever goes by a name now. One with itself parts that sender again.

    A name that none of the `senders` has, in lower case, stays free for a newcomer.
    """
    named = {old.casefold(): (old, new) for old, new in aliases.items()}
    for old, new in ((clean(old), clean(new)) for old, new in joins.items()):
        if old == new:
            named.pop(old.casefold(), None)
            continue
        key = old.casefold()
        renamed = {at: (one, new) for at, (one, now) in named.items() if now.casefold() == key}
        is_own = key not in named and (senders is None or {key, key.rpartition(" (")[0]} & senders)
        named |= renamed | {key: (old, new)} if is_own or not renamed else renamed
    return {old: new for old, new in named.values() if old != new}


class Results:
    def __init__(self) -> None:
        self.skipped = Counter[str]()
        self.clashes: dict[str, set[int]] = defaultdict(set)  # puzzles with two grids, by name
        self._cards: dict[str, Scorecard] = defaultdict(dict)  # by key, or else by name
        self._names: dict[str, tuple[tuple[float, int], str]] = {}  # each key's latest
        self._keys: set[str] = set()
        self._former: dict[str, str] = {}  # a key for each name that it has had
        self._worded: dict[tuple[str, tuple[str, ...]], tuple[Clue, ...]] = {}  # by who and colours
        self._places = count()

    def add(self, posts: Iterable[Post]) -> None:
        for post in posts:
            order = math.inf if post.time is None else post.time, next(self._places)
            game, who = post.record, self._who(post.sender, order)
            if post.skipped:
                self.skipped[post.skipped] += 1
                if game.guesses:  # one of our own shares may have the words of a game
                    self._worded[who, game.patterns] = game.rows
            elif game.puzzle is not None and not game.rows and post.trust is Trust.DOUBTFUL:
                self._cards[who].pop(game.puzzle, None)  # it only takes back corrections
            elif game.puzzle is not None:
                if post.trust is Trust.CORRECTED:
                    order = 0, -order[1]  # the last correction stands
                is_typed = not post.has_grid and post.trust is not Trust.CORRECTED
                self._keep(game.puzzle, Result(post.trust, is_typed, order, who, game))
            if len(self._cards) > MAX_PLAYERS:
                raise TooLargeError(f"A league has at most {MAX_PLAYERS:,} players")

    def sender(self, who: str) -> Sender:
        return Sender(self._names.get(who, (0, ""))[1], who) if who in self._keys else Sender(who)

    def __iter__(self) -> Iterator[Result]:
        """Each sender's, by puzzle."""
        for card in self._cards.values():
            yield from (self._with_words(one) for puzzle in sorted(card) for one in card[puzzle])

    def former_names(self) -> dict[str, list[str]]:
        """By key. An export without ids may still have such a name."""
        names = defaultdict[str, list[str]](list)
        for name, key in self._former.items():
            names[key] += [name] * (name != self._names[key][1])
        return names

    def players(self, aliases: Aliases) -> dict[str, str]:
        """Each sender's player. Names join them across apps, and `aliases` join different names."""
        names, joined = self._distinct_names(), {old.casefold(): aliases[old] for old in aliases}
        current = set(names.values())
        everyone = current | self._cards.keys()
        spellings = {
            one.casefold(): one for one in sorted(everyone) if one.casefold() not in joined
        }
        found = {}
        for who in self._cards:
            key = who if who in names or who in current else self._former.get(who, who)
            name = names.get(key, key)
            name = joined.get(name.casefold(), name)
            found[who] = name if name in everyone else spellings.setdefault(name.casefold(), name)
        return found

    def by_player(self, aliases: Aliases) -> dict[str, Scorecard]:
        cards, players = defaultdict[str, Scorecard](dict), self.players(aliases)
        for one in self:
            card, puzzle = cards[players[one.who]], one.game.puzzle or 0
            card[puzzle] = sorted([*card[puzzle], one]) if puzzle in card else [one]
        return dict(cards)

    def name_unknown(self, joins: Aliases, others: Iterable[str] = ()) -> None:
        """Give notice of the joins that are of no player, and of none of the `others`."""
        names = *self._cards, *self._distinct_names().values(), *joins.values(), *others
        known = {clean(name).casefold() for name in names}
        for name in (name for name in map(clean, joins) if name.casefold() not in known):
            notify(Kind.UNKNOWN_PLAYER, name=quoted(name))

    def _with_words(self, one: Result) -> Result:
        rows = self._worded.get((one.who, one.game.patterns)) if self._worded else None
        return (
            one._replace(game=replace(one.game, rows=rows))
            if rows and not one.game.guesses
            else one
        )

    def _keep(self, puzzle: int, new: Result) -> None:
        """Only the best result of each score is kept."""
        kept = self._cards[new.who].setdefault(puzzle, [])
        if kept:
            self.skipped["posted again"] += 1
            if (
                len({one.game.patterns for one in (kept[0], new)} - {()}) > 1
                and new.who not in self._keys
            ):
                self.clashes[new.who].add(puzzle)
        best = {score_of(one.game): one for one in sorted([*kept, new], reverse=True)}
        kept[:] = sorted(best.values())

    def _who(self, sender: Sender, order: tuple[float, int]) -> str:
        if not sender.key:
            return clean(sender.name)
        self._keys.add(sender.key)
        if sender.name and order >= self._names.get(sender.key, (order,))[0]:
            self._names[sender.key] = order, clean(sender.name)
        if sender.name:
            self._former[clean(sender.name)] = sender.key
        return sender.key

    def _distinct_names(self) -> dict[str, str]:
        """Two players of one app may share a name. It stays with the one who played first."""
        names, seen = {}, Counter[tuple[str, str]]()
        for key in sorted(
            self._names, key=lambda key: (min(self._cards.get(key) or [math.inf]), key)
        ):
            seen[app_and_name := (key.partition(" ")[0], self._names[key][1])] += 1
            count = seen[app_and_name]
            names[key] = app_and_name[1] + f" ({count})" * (count > 1)
        return names


@lru_cache(maxsize=4096)
def clean(name: str) -> str:
    """WhatsApp marks those who are not among one's contacts with a tilde."""
    words = unicodedata.normalize("NFC", _MARKS.sub("", name)).split()
    return printable(" ".join(words).removeprefix("~ ")[:100].strip()) or "?"
