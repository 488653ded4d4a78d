"""Games in progress, saved after every guess."""

import hashlib
import json
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from threading import Lock
from typing import TYPE_CHECKING, Self

from scoredle.errors import StorageError, UnknownGameError
from scoredle.game.match import Match
from scoredle.game.saved import DAILY, NYT, PRACTICE, SavedGame, past_puzzle_id, record_of, replay
from scoredle.notices import Kind, notify
from scoredle.storage.changes import merge
from scoredle.storage.database import Database, default_path
from scoredle.storage.repository import OWNER, Repository
from scoredle.words.dictionary import Dictionary

if TYPE_CHECKING:  # most commands grade nothing
    from scoredle.training.game_grades import GameGrade

_MOST_UNBEGUN = 10_000


@dataclass
class _Memory:
    """What is not in the file. All players share it."""

    waiting: Repository = field(default_factory=lambda: Repository(Database(None)))
    unbegun: OrderedDict[tuple[str, str], SavedGame] = field(default_factory=OrderedDict)
    lock: Lock = field(default_factory=Lock)
    trouble: str | None = None  # why the file fails


class Autosave(Repository):
    """While the file fails, the owner's games wait in memory, and follow with the next save.

    A game is saved with its first guess. Until then it is only remembered. The file is not opened,
    or made, until it is needed. Another `player` shares the file of an `owner`.
    """

    def __init__(self, owner: "Autosave | None" = None, player: str = OWNER) -> None:
        super().__init__(owner.database if owner else Database(default_path()), player)
        self._memory: _Memory = owner._memory if owner else _Memory()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(StorageError):
            self._catch_up()
        self._memory.waiting.database.close()
        self.database.close()

    @property
    def trouble(self) -> str | None:
        """Why games are not being saved, if they are not."""
        return None if self.is_visitor else self._memory.trouble

    @property
    def is_visitor(self) -> bool:
        return self.player != OWNER

    def check_room(self, games: Sequence[SavedGame]) -> None:
        """Raise if these cannot all be kept. Only a public server sets a limit."""

    def start(
        self, game: Match, daily: bool, today: date | None = None, past: int | None = None
    ) -> SavedGame:
        """A new game, perhaps of a `past` puzzle; or the daily puzzle, if it has been begun."""
        new = record_of(game, DAILY if daily else PRACTICE, today or date.today())
        if past is not None:
            new = replace(new, id=past_puzzle_id(past))
        if daily:  # every process names it alike, so that each sees the others' first guess
            puzzle = f"{new.day} {new.variant} {new.words} {new.length}"
            new = replace(new, id=hashlib.sha256(puzzle.encode()).hexdigest()[:24])
        if begun := [old for old in self._find(lambda rows: rows.same_puzzle(new)) if old.guesses]:
            return begun[0]
        with self._memory.lock:
            self._memory.unbegun[self.player, new.id] = new
            if len(self._memory.unbegun) > _MOST_UNBEGUN:
                self._memory.unbegun.popitem(last=False)
        return new

    def load(self, game_id: str) -> SavedGame:
        unbegun = self._memory.unbegun.get((self.player, game_id))
        stored = self._find(lambda rows: rows.with_id(game_id))
        if not (found := [*stored, *filter(None, [unbegun])]):
            raise UnknownGameError("This game is not among the saved ones any more")
        return found[0]

    def reported_games(self, day: date | None = None, kind: str = NYT) -> list[SavedGame]:
        """A review asks for these, and must neither make the file nor fail with it."""
        try:
            if default_path().exists():
                return super().reported_games(day, kind)
        except StorageError as error:
            if self.is_visitor:
                raise
            notify(Kind.USED_UNKNOWN, cause=str(error))
        return []

    def unfinished(self) -> list[SavedGame]:
        return self._find(Repository.unfinished)

    def play(
        self, saved: SavedGame, guess: str, dictionary: Dictionary, turn: int | None = None
    ) -> SavedGame:
        """Add a guess to a game as it now stands, which another process may have moved on.

        With `turn`, the number of guesses before this one, a game that is further stays as it is.
        """

        def move(rows: Repository) -> SavedGame:
            current = _current(rows, saved)
            if turn not in (None, len(current.guesses)):
                return current
            game = replay(current, dictionary)
            game.guess_and_check_word(guess)
            moved = replace(record_of(game, saved.kind, saved.day), id=saved.id)
            self.check_room([moved])
            rows.put(moved)
            return moved

        moved = self._save(move)
        with self._memory.lock:
            self._memory.unbegun.pop((self.player, saved.id), None)
        return moved

    def note_grade(self, saved: SavedGame, basis: str, grade: "GameGrade") -> None:
        def note(rows: Repository) -> SavedGame:
            rows.note_totals(saved.id, grade.loss, grade.luck)
            rows.keep_grade(saved.id, basis, json.dumps(grade))
            return saved

        self._save(note)

    def _find(self, query: Callable[[Repository], list[SavedGame]]) -> list[SavedGame]:
        """Among the waiting games, which are the newer, and then in the file."""
        found = query(self._memory.waiting) if self.trouble else []
        try:
            found += query(self)
        except StorageError as error:
            self._warn(error)
        return found

    def _save(self, change: Callable[[Repository], SavedGame]) -> SavedGame:
        try:
            self._catch_up()
            with self.transaction():
                changed = change(self)
        except StorageError as error:
            self._warn(error)
            with self._memory.waiting.transaction():
                return change(self._memory.waiting)
        if not self.is_visitor:
            self._memory.trouble = None
        return changed

    def _catch_up(self) -> None:
        if not self.trouble:
            return
        with (waiting := self._memory.waiting).transaction():
            if games := waiting.games():
                with self.transaction():
                    for game in games:
                        merge(self, game)
                waiting.delete_all()

    def _warn(self, error: StorageError) -> None:
        if self.is_visitor:  # a visitor's move counts only once it is in the file
            raise error
        self._memory.trouble = str(error)
        notify(Kind.NOT_SAVING, cause=str(error))


def _current(rows: Repository, saved: SavedGame) -> SavedGame:
    """The stored game. Until its first guess, the rules that the player sees hold."""
    stored = rows.with_id(saved.id) or rows.same_puzzle(saved)
    return next((old for old in stored if old.guesses), saved)
