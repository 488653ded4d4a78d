"""Games in progress, saved after every guess."""

import hashlib
import logging
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from sqlite3 import Connection

from scoredle.errors import ScoredleError, StorageError, UnknownGameError
from scoredle.game.match import Match
from scoredle.game.variants import CLASSIC
from scoredle.reviews.counting import Review, review
from scoredle.storage.archive import Archive
from scoredle.storage.database import Database
from scoredle.storage.queries import merge, put, same_puzzle, select
from scoredle.storage.records import (
    DAILY,
    NYT,
    PLAYING,
    PRACTICE,
    SavedGame,
    record_of,
    replay,
    with_grade,
)
from scoredle.words.dictionary import Dictionary
from scoredle.words.puzzle_numbers import puzzle_number

_MOST_UNBEGUN = 2000


class Autosave(Archive):
    """While the file fails, games wait in memory; they follow with the next save that works.

    A game is saved with its first guess. Until then it is only remembered.
    """

    def __init__(self) -> None:
        self._waiting, self._has_warned = Database(None), False
        self._unbegun: OrderedDict[str, SavedGame] = OrderedDict()
        try:
            super().__init__()
        except StorageError as error:
            self._warn(error)

    def __exit__(self, *_: object) -> None:
        with suppress(StorageError):
            self._catch_up()
        self._waiting.close()
        super().__exit__()

    def start(self, game: Match, daily: bool) -> SavedGame:
        """A new game. A daily puzzle that has been begun is given in its place."""
        new = record_of(game, DAILY if daily else PRACTICE, date.today())
        if daily:  # every process names it alike, so that each sees the others' first guess
            puzzle = f"{new.day} {new.variant} {new.words} {new.length}"
            new = replace(new, id=hashlib.sha256(puzzle.encode()).hexdigest()[:24])
        if begun := [old for old in self._find(lambda db: same_puzzle(db, new)) if old.guesses]:
            return begun[0]
        self._unbegun[new.id] = new
        if len(self._unbegun) > _MOST_UNBEGUN:
            self._unbegun.popitem(last=False)
        return new

    def load(self, game_id: str) -> SavedGame:
        stored = self._find(lambda connection: select(connection, "id = ?", game_id))
        if not (found := [*stored, *filter(None, [self._unbegun.get(game_id)])]):
            raise UnknownGameError("There is no such saved game")
        return found[0]

    def used_answers(self) -> list[tuple[str, date]]:
        saved = self._find(lambda connection: select(connection, "kind = ?", NYT))
        return [(game.answers[0], game.day) for game in saved]

    def latest_unfinished(self, dictionary: Dictionary, variant: str | None) -> SavedGame:
        wanted = (PLAYING, dictionary.name, dictionary.length)
        for saved in reversed(self.games()):
            is_wanted = (saved.status, saved.words, saved.length) == wanted and saved.kind != NYT
            if is_wanted and variant in (None, saved.variant):
                return saved
        game = "game" if variant is None else f"game ({variant})"
        raise UnknownGameError(f"There is no unfinished {game} on the word list {dictionary.name}")

    def play(self, saved: SavedGame, guess: str, dictionary: Dictionary) -> SavedGame:
        """Add a guess to a game as it now stands, which another process may have moved on."""

        def moved(connection: Connection) -> SavedGame:
            game = replay(_current(connection, saved), dictionary)
            game.guess_and_check_word(guess)
            return replace(record_of(game, saved.kind, saved.day), id=saved.id)

        return self._save(moved)

    def note_grade(self, saved: SavedGame, graded: Review) -> None:
        self._save(lambda connection: with_grade(_current(connection, saved), graded))

    def _find(self, query: Callable[[Connection], list[SavedGame]]) -> list[SavedGame]:
        """Among the waiting games, which are the newer, and then in the file."""
        found = []
        for database in (self._waiting, self._database):
            try:
                with database.transaction(write=False) as connection:
                    found += query(connection)
            except StorageError as error:
                self._warn(error)
        return found

    def _save(self, change: Callable[[Connection], SavedGame]) -> SavedGame:
        try:
            self._catch_up()
            with self._database.transaction(write=True) as connection:
                put(connection, changed := change(connection))
        except StorageError as error:
            self._warn(error)
            with self._waiting.transaction(write=True) as waiting:
                put(waiting, changed := change(waiting))
        return changed

    def _catch_up(self) -> None:
        with self._waiting.transaction(write=True) as waiting:
            if games := select(waiting, "TRUE"):
                with self._database.transaction(write=True) as connection:
                    for game in games:
                        merge(connection, game)
                waiting.execute("DELETE FROM games")

    def _warn(self, error: StorageError) -> None:
        if not self._has_warned:
            logging.getLogger("scoredle").warning(
                "%s. Games are not being saved until that is mended.", error
            )
        self._has_warned = True


def _current(connection: Connection, saved: SavedGame) -> SavedGame:
    """The stored game. Until its first guess, the rules that the player sees hold."""
    stored = select(connection, "id = ?", saved.id) or same_puzzle(connection, saved)
    return next((old for old in stored if old.guesses), saved)


def review_saved(saved: SavedGame, dictionary: Dictionary) -> Review:
    if saved.status == PLAYING:
        raise ScoredleError("A game is reviewed once it is over")
    if saved.variant != CLASSIC:
        raise ScoredleError("Only games on one board, with a fixed answer, are graded")
    return review(
        saved.guesses,
        saved.answers[0],
        dictionary,
        mode=saved.mode,
        max_guesses=saved.max_guesses,
        puzzle=puzzle_number(saved.day) if saved.kind == NYT else None,
    )
