"""Games in progress, saved after every guess."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import date
from threading import Lock
from typing import Self

from scoredle.errors import StorageError, UnknownGameError
from scoredle.game.match import Match
from scoredle.notices import Kind, notify
from scoredle.reviews.grades import GradedReview
from scoredle.storage.archive import Archive
from scoredle.storage.database import Database, default_path
from scoredle.storage.merging import merge
from scoredle.storage.queries import OWNER, Games
from scoredle.storage.records import DAILY, NYT, PLAYING, PRACTICE, SavedGame, record_of, replay
from scoredle.words.dictionary import Dictionary

_MOST_UNBEGUN = 10_000


@dataclass
class _Memory:
    """What is not in the file. All players share it."""

    waiting: Database = field(default_factory=lambda: Database(None))
    unbegun: OrderedDict[tuple[str, str], SavedGame] = field(default_factory=OrderedDict)
    lock: Lock = field(default_factory=Lock)
    trouble: str | None = None  # why the file fails


class Autosave(Archive):
    """While the file fails, the owner's games wait in memory, and follow with the next save.

    A game is saved with its first guess. Until then it is only remembered.
    """

    def __init__(self) -> None:
        """The file is not opened, or made, until it is needed."""
        self._database, self._player = Database(default_path()), OWNER
        self._memory = _Memory()

    def __exit__(self, *_: object) -> None:
        with suppress(StorageError):
            self._catch_up()
        self._memory.waiting.close()
        super().__exit__()

    @property
    def trouble(self) -> str | None:
        """Why games are not being saved, if they are not."""
        return self._memory.trouble if self._player == OWNER else None

    @property
    def database(self) -> Database:
        return self._database

    @property
    def size(self) -> int:
        """The number of stored games, or 1 if there is anything else and no game."""
        with self._rows(write=False) as rows:
            return rows.number() or bool(rows.documents_size())

    def of(self, player: str) -> Self:
        """Another player's games in the same file."""
        other = copy(self)
        other._player = player
        return other

    def start(self, game: Match, daily: bool, today: date | None = None) -> SavedGame:
        """A new game. A daily puzzle that has been begun is given in its place."""
        new = record_of(game, DAILY if daily else PRACTICE, today or date.today())
        if daily:  # every process names it alike, so that each sees the others' first guess
            puzzle = f"{new.day} {new.variant} {new.words} {new.length}"
            new = replace(new, id=hashlib.sha256(puzzle.encode()).hexdigest()[:24])
        if begun := [old for old in self._find(lambda rows: rows.same_puzzle(new)) if old.guesses]:
            return begun[0]
        with self._memory.lock:
            self._memory.unbegun[self._player, new.id] = new
            if len(self._memory.unbegun) > _MOST_UNBEGUN:
                self._memory.unbegun.popitem(last=False)
        return new

    def load(self, game_id: str) -> SavedGame:
        unbegun = self._memory.unbegun.get((self._player, game_id))
        stored = self._find(lambda rows: rows.select("id = ?", game_id))
        if not (found := [*stored, *filter(None, [unbegun])]):
            raise UnknownGameError("This game is not among the saved ones any more")
        return found[0]

    def nyt_games(self) -> list[SavedGame]:
        """A review asks for these, and must neither make the file nor fail with it."""
        try:
            if default_path().exists():
                with self._rows(write=False) as rows:
                    return rows.select("kind = ?", NYT)
        except StorageError as error:
            if self._player != OWNER:
                raise
            notify(Kind.USED_UNKNOWN, cause=str(error))
        return []

    def unfinished(self) -> list[SavedGame]:
        """Those that were begun here, the latest first."""
        wanted = "status = ? AND kind != ? AND guesses != ''"
        return self._find(lambda rows: rows.select(wanted, PLAYING, NYT)[::-1])

    def play(
        self, saved: SavedGame, guess: str, dictionary: Dictionary, turn: int | None = None
    ) -> SavedGame:
        """Add a guess to a game as it now stands, which another process may have moved on.

        With `turn`, the number of guesses before this one, a game that is further stays as it is.
        """

        def move(rows: Games) -> SavedGame:
            current = _current(rows, saved)
            if turn not in (None, len(current.guesses)):
                return current
            game = replay(current, dictionary)
            game.guess_and_check_word(guess)
            rows.put(moved := replace(record_of(game, saved.kind, saved.day), id=saved.id))
            return moved

        moved = self._save(move)
        with self._memory.lock:
            self._memory.unbegun.pop((self._player, saved.id), None)
        return moved

    def note_grade(self, saved: SavedGame, graded: GradedReview) -> None:
        def note(rows: Games) -> SavedGame:
            rows.note_totals(saved.id, graded.loss, graded.luck)
            return saved

        self._save(note)

    def _find(self, query: Callable[[Games], list[SavedGame]]) -> list[SavedGame]:
        """Among the waiting games, which are the newer, and then in the file."""
        found = []
        if self.trouble:
            with self._memory.waiting.transaction(write=False) as waiting:
                found = query(Games(waiting, self._player))
        try:
            with self._rows(write=False) as rows:
                found += query(rows)
        except StorageError as error:
            self._warn(error)
        return found

    def _save(self, change: Callable[[Games], SavedGame]) -> SavedGame:
        try:
            self._catch_up()
            with self._rows(write=True) as rows:
                changed = change(rows)
        except StorageError as error:
            self._warn(error)
            with self._memory.waiting.transaction(write=True) as waiting:
                return change(Games(waiting, self._player))
        if self._player == OWNER:
            self._memory.trouble = None
        return changed

    def _catch_up(self) -> None:
        if not self.trouble:
            return
        with self._memory.waiting.transaction(write=True) as connection:
            if games := (waiting := Games(connection, self._player)).select():
                with self._rows(write=True) as rows:
                    for game in games:
                        merge(rows, game)
                waiting.delete()

    def _warn(self, error: StorageError) -> None:
        if self._player != OWNER:  # a visitor's move counts only once it is in the file
            raise error
        self._memory.trouble = str(error)
        notify(Kind.NOT_SAVING, cause=str(error))


def _current(rows: Games, saved: SavedGame) -> SavedGame:
    """The stored game. Until its first guess, the rules that the player sees hold."""
    stored = rows.select("id = ?", saved.id) or rows.same_puzzle(saved)
    return next((old for old in stored if old.guesses), saved)
