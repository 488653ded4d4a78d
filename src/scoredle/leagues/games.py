"""From messages to games: one for each player and puzzle, the first posted. No text is kept."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from scoredle.errors import TooLargeError
from scoredle.importers.chats.messages import (
    Entry,
    Message,
    NextFile,
    Score,
    Sender,
    Unreadable,
    day_of,
)
from scoredle.importers.shares import Posted, shares_in
from scoredle.phrases import printable
from scoredle.words.puzzle_numbers import FIRST_PUZZLE

LOST, MAX_PLAYERS = 7, 2000

_HAS_SCORE = re.compile(r"/ ?6|[🟩🟨🟧🟦]|_square")
_TITLE = re.compile(r"\W*[^\W\d]+ ")
_FAR_BEHIND, _AFTER_ALL = 60, 1 << 62
_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


class Game(NamedTuple):
    """`order` says which of two was posted first. A lost game scores LOST."""

    order: tuple[float, int]
    score: int
    patterns: tuple[str, ...] = ()
    guesses: tuple[str, ...] = ()
    hard: bool = False


class Results:
    def __init__(self, since: date | None) -> None:
        self.skipped = Counter[str]()
        self._first = (since - FIRST_PUZZLE).days if since else -math.inf
        self._last = (date.today() - FIRST_PUZZLE).days + 1  # somewhere it is tomorrow already
        self._games: dict[str, dict[int, Game]] = defaultdict(dict)  # by key, or else by name
        self._names: dict[str, tuple[tuple[float, int], str]] = {}  # each key's latest
        self._former: dict[str, str] = {}  # a key for each name that it has had
        self._recent = 0  # the puzzle of this file's last game
        self._words: dict[tuple[str, tuple[str, ...]], tuple[str, ...]] = {}

    def add(self, entries: Iterable[Entry]) -> None:
        for number, entry in enumerate(entries):
            if isinstance(entry, NextFile):
                self._recent = 0
                continue
            if isinstance(entry, Unreadable):
                self.skipped[entry.reason] += 1
                continue
            order = (math.inf if entry.time is None else entry.time, number)
            if isinstance(entry, Score):
                game = Game(order, entry.guesses or LOST)
                self._keep(self._who(entry.sender, order), entry.puzzle, game, self._last)
            elif _HAS_SCORE.search(entry.text):
                self._add_message(entry, self._who(entry.sender, order), order)
            elif entry.sender.key:
                self._who(entry.sender, order)

    def by_player(self, aliases: Mapping[str, str]) -> dict[str, dict[int, Game]]:
        """Names join a player's games across apps, and `aliases` join different names."""
        players: dict[str, dict[int, Game]] = defaultdict(dict)
        names, joined = (
            self._distinct_names(),
            {clean(old).casefold(): clean(new) for old, new in aliases.items()},
        )
        current = set(names.values())
        for who, games in self._games.items():
            name = names.get(who) or (
                who if who in current else names.get(self._former.get(who, ""), who)
            )
            for _ in joined:
                name = joined.get(name.casefold(), name)
            for puzzle, game in games.items():
                words = game.guesses or self._words.get((who, game.patterns), ())
                self._merge(players[name], puzzle, game._replace(guesses=words) if words else game)
        return {name: games for name, games in players.items() if games}

    def unused(self, aliases: Iterable[str]) -> list[str]:
        names = {name.casefold() for name in (*self._games, *self._distinct_names().values())}
        return [name for name in aliases if clean(name).casefold() not in names]

    def _add_message(self, message: Message, who: str, order: tuple[float, int]) -> None:
        last = (
            self._last if message.time is None else (day_of(message.time) - FIRST_PUZZLE).days + 2
        )
        posts = list(shares_in(message.text))
        if not posts and re.search(r"[🟩🟨🟧🟦]|_square", message.text):
            self.skipped["another game"] += 1
        for post in posts:
            if reason := self._why_no_game(post, message):
                self.skipped[reason] += 1
                if post.guesses:  # one of our own shares may have the words of a game
                    self._words[who, post.patterns] = post.guesses
            elif post.puzzle is not None:
                # Without a grid, and with words after it, it may be talk. So any other post counts.
                is_doubtful = not post.has_grid and re.search(r"\w", post.after)
                place = (math.inf, _AFTER_ALL + order[1]) if is_doubtful else order
                game = Game(place, post.score or LOST, post.patterns, post.guesses, post.hard)
                self._keep(who, post.puzzle, game, min(last, self._last))

    def _why_no_game(self, post: Posted, message: Message) -> str | None:
        if post.puzzle is None:
            return "another game"
        if _TITLE.fullmatch(post.before) and post.puzzle < self._recent - _FAR_BEHIND:
            return "another game"  # such as "Bible Wordle 12"
        if message.is_forwarded or post.before.lstrip().startswith(">"):
            return "someone else's"
        return "no grid" if not post.has_grid and re.search(r"\w", post.before) else None

    def _keep(self, who: str, puzzle: int, game: Game, last: int) -> None:
        if not 0 <= puzzle <= last:
            self.skipped["no such puzzle yet"] += 1
        elif puzzle < self._first:
            self.skipped["before the first day"] += 1
        else:
            self._merge(self._games[who], puzzle, game)
            self._recent = puzzle
        if len(self._games) > MAX_PLAYERS:
            raise TooLargeError(f"A league has at most {MAX_PLAYERS:,} players")

    def _merge(self, games: dict[int, Game], puzzle: int, game: Game) -> None:
        if (old := games.get(puzzle)) is None:
            games[puzzle] = game
            return
        self.skipped["posted again"] += 1
        first, later = sorted((old, game))
        is_fuller = later.score == first.score and later.patterns and not first.patterns
        games[puzzle] = later._replace(order=first.order) if is_fuller else first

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
