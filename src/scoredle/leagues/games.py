"""From posts to games: one for each player and puzzle, the first posted."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter

from scoredle.errors import TooLargeError
from scoredle.game.record import GameRecord
from scoredle.importers.chats.messages import Post, Sender
from scoredle.notices import Kind, notify
from scoredle.phrases import printable, quoted
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import is_win

LOST, MAX_PLAYERS = 7, 2000

_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")

Players = Mapping[str, Mapping[int, GameRecord]]  # each one's games, by puzzle

_Order = tuple[bool, float, int]  # whether a post is doubtful, its time, and its place in the files
_Games = dict[int, tuple[_Order, GameRecord]]  # by puzzle


def score_of(game: GameRecord) -> int:
    last = game.rows[-1].pattern
    return len(game.rows) if last and is_win(last) else LOST


class Results:
    def __init__(self) -> None:
        self.skipped = Counter[str]()
        self.clashes: dict[str, set[int]] = defaultdict(set)  # puzzles with two grids, by name
        self._games: dict[str, _Games] = defaultdict(dict)  # by key, or else by name
        self._names: dict[str, tuple[tuple[float, int], str]] = {}  # each key's latest
        self._keys: set[str] = set()
        self._former: dict[str, str] = {}  # a key for each name that it has had
        self._worded: dict[tuple[str, tuple[str, ...]], tuple[Clue, ...]] = {}  # by who and colours

    def add(self, posts: Iterable[Post]) -> None:
        for number, post in enumerate(posts):
            game, order = post.record, (math.inf if post.time is None else post.time, number)
            who = self._who(post.sender, order)
            if post.skipped:
                self.skipped[post.skipped] += 1
                if game.guesses:  # one of our own shares may have the words of a game
                    self._worded[who, game.patterns] = game.rows
            elif game.puzzle is not None:
                _, earlier = self._games[who].get(game.puzzle, (None, game))
                if (
                    game.patterns
                    and earlier.patterns not in ((), game.patterns)
                    and not post.sender.key
                ):
                    self.clashes[who].add(game.puzzle)
                self._merge(self._games[who], game.puzzle, (post.is_doubtful, *order), game)
            if len(self._games) > MAX_PLAYERS:
                raise TooLargeError(f"A league has at most {MAX_PLAYERS:,} players")

    def by_sender(self) -> Iterator[tuple[Sender, list[tuple[GameRecord, bool]]]]:
        """Each game with whether it is doubtful."""
        for who, games in self._games.items():
            sender = (
                Sender(self._names.get(who, (0, ""))[1], who) if who in self._keys else Sender(who)
            )
            own = (games[puzzle] for puzzle in sorted(games))
            yield sender, [(self._with_words(who, game), order[0]) for order, game in own]

    def former_names(self) -> dict[str, list[str]]:
        """By key. An export without ids may still have such a name."""
        names = defaultdict[str, list[str]](list)
        for name, key in self._former.items():
            names[key] += [name] * (name != self._names[key][1])
        return names

    def by_player(self, aliases: Mapping[str, str]) -> dict[str, dict[int, GameRecord]]:
        """Names join a player's games across apps, and `aliases` join different names."""
        players: dict[str, _Games] = defaultdict(dict)
        names = self._distinct_names()
        joined = {clean(old).casefold(): clean(new) for old, new in aliases.items()}
        current = set(names.values())
        everyone = current | self._games.keys()
        spellings = {
            one.casefold(): one for one in sorted(everyone) if one.casefold() not in joined
        }
        for who, games in self._games.items():
            key = who if who in names or who in current else self._former.get(who, who)
            name, passed = names.get(key, who), set()
            while (folded := name.casefold()) in joined and folded not in passed:
                name = joined[folded]
                passed.add(folded)
            if passed and name not in everyone:
                name = spellings.get(name.casefold(), name)
            for puzzle, (order, game) in games.items():
                self._merge(players[name], puzzle, order, self._with_words(who, game))
        return {
            name: {puzzle: game for puzzle, (_, game) in games.items()}
            for name, games in players.items()
        }

    def name_unknown(self, aliases: Mapping[str, str], others: Iterable[str] = ()) -> None:
        """Give notice of the aliases that are of no player, and of none of the `others`."""
        names = *self._games, *self._distinct_names().values(), *aliases.values(), *others
        known = {clean(name).casefold() for name in names}
        for name in (name for name in map(clean, aliases) if name.casefold() not in known):
            notify(Kind.UNKNOWN_PLAYER, name=quoted(name))

    def _with_words(self, who: str, game: GameRecord) -> GameRecord:
        rows = self._worded.get((who, game.patterns)) if self._worded else None
        return replace(game, rows=rows) if rows and not game.guesses else game

    def _merge(self, games: _Games, puzzle: int, order: _Order, game: GameRecord) -> None:
        """A later post of the same score may add the grid."""
        if puzzle in games:
            self.skipped["posted again"] += 1
            (order, game), (_, later) = sorted((games[puzzle], (order, game)), key=itemgetter(0))
            if later.patterns and not game.patterns and score_of(later) == score_of(game):
                game = later
        games[puzzle] = order, game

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
            self._names, key=lambda key: (min(self._games.get(key) or [math.inf]), key)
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
