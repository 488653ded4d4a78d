"""From posts to games: one for each player and puzzle, the first posted."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from functools import lru_cache
from operator import itemgetter

from scoredle.errors import TooLargeError
from scoredle.game.record import GameRecord
from scoredle.importers.chats.messages import Post, Sender
from scoredle.phrases import printable
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import is_win
from scoredle.words.puzzle_numbers import FIRST_PUZZLE

LOST, MAX_PLAYERS = 7, 2000

_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")

_Order = tuple[bool, float, int]  # whether a post is doubtful, its time, and its place in the files
_Games = dict[int, tuple[_Order, GameRecord]]  # by puzzle


def score_of(game: GameRecord) -> int:
    last = game.rows[-1].pattern
    return len(game.rows) if last and is_win(last) else LOST


class Results:
    def __init__(self, since: date | None) -> None:
        self.skipped = Counter[str]()
        self._first = (since - FIRST_PUZZLE).days if since else 0
        self._games: dict[str, _Games] = defaultdict(dict)  # by key, or else by name
        self._names: dict[str, tuple[tuple[float, int], str]] = {}  # each key's latest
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
            elif game.puzzle is not None and game.puzzle < self._first:
                self.skipped["before the first day"] += 1
            elif game.puzzle is not None:
                self._merge(self._games[who], game.puzzle, (post.is_doubtful, *order), game)
            if len(self._games) > MAX_PLAYERS:
                raise TooLargeError(f"A league has at most {MAX_PLAYERS:,} players")

    def by_player(self, aliases: Mapping[str, str]) -> dict[str, dict[int, GameRecord]]:
        """Names join a player's games across apps, and `aliases` join different names."""
        players: dict[str, _Games] = defaultdict(dict)
        names = self._distinct_names()
        joined = {clean(old).casefold(): clean(new) for old, new in aliases.items()}
        current = set(names.values())
        for who, games in self._games.items():
            key = who if who in names or who in current else self._former.get(who, who)
            name = names.get(key, who)
            for _ in joined:
                name = joined.get(name.casefold(), name)
            for puzzle, (order, game) in games.items():
                rows = self._worded.get((who, game.patterns)) if self._worded else None
                if rows and not game.guesses:
                    game = replace(game, rows=rows)
                self._merge(players[name], puzzle, order, game)
        return {
            name: {puzzle: game for puzzle, (_, game) in games.items()}
            for name, games in players.items()
        }

    def unused(self, aliases: Iterable[str]) -> list[str]:
        names = {name.casefold() for name in (*self._games, *self._distinct_names().values())}
        return [name for name in aliases if clean(name).casefold() not in names]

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
        if sender.name and order >= self._names.get(sender.key, (order,))[0]:
            self._names[sender.key] = order, clean(sender.name)
        if sender.name:
            self._former[clean(sender.name)] = sender.key
        return sender.key

    def _distinct_names(self) -> dict[str, str]:
        """Two players of one app may share a name."""
        names, seen = {}, Counter[tuple[str, str]]()
        for key in sorted(self._names, key=lambda key: -len(self._games.get(key, ()))):
            seen[app_and_name := (key.partition(" ")[0], self._names[key][1])] += 1
            count = seen[app_and_name]
            names[key] = app_and_name[1] + f" ({count})" * (count > 1)
        return names


@lru_cache(maxsize=4096)
def clean(name: str) -> str:
    """WhatsApp marks those who are not among one's contacts with a tilde."""
    words = unicodedata.normalize("NFC", _MARKS.sub("", name)).split()
    return printable(" ".join(words).removeprefix("~ ")[:100]) or "?"
