"""Games in progress, saved after every guess."""

import logging
from collections.abc import Callable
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
from scoredle.words.history import puzzle_number


class Autosave(Archive):
    """While the file fails, games wait in memory; they follow with the next save that works."""

    def __init__(self) -> None:
        self._waiting, self._has_warned = Database(None), False
        try:
            super().__init__()
        except StorageError as error:
            self._warn(error)
            self._database = Database(None)

    def __exit__(self, *_: object) -> None:
        self._waiting.close()
        super().__exit__()

    def start(self, game: Match, daily: bool) -> SavedGame:
        """Save a new game. A daily puzzle that has been begun is given in its place."""
        new = record_of(game, DAILY if daily else PRACTICE, date.today())

        def new_or_begun(connection: Connection) -> SavedGame:
            for old in same_puzzle(connection, new):
                return old if old.guesses else replace(new, id=old.id)
            return new

        return self._save(new_or_begun)

    def load(self, game_id: str) -> SavedGame:
        for database in (self._waiting, self._database):
            with database.transaction(write=False) as connection:
                for saved in select(connection, "id = ?", game_id):
                    return saved
        raise UnknownGameError("There is no such saved game")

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

    def _save(self, change: Callable[[Connection], SavedGame]) -> SavedGame:
        with self._waiting.transaction(write=True) as waiting:
            try:
                with self._database.transaction(write=True) as connection:
                    for game in select(waiting, "TRUE"):
                        merge(connection, game)
                    put(connection, changed := change(connection))
                waiting.execute("DELETE FROM games")
            except StorageError as error:
                self._warn(error)
                put(waiting, changed := change(waiting))
        return changed

    def _warn(self, error: StorageError) -> None:
        if not self._has_warned:
            logging.getLogger("scoredle").warning("%s. Games are not being saved.", error)
        self._has_warned = True


def _current(connection: Connection, saved: SavedGame) -> SavedGame:
    """The stored game. Until its first guess, the rules that the player sees hold."""
    return next((old for old in select(connection, "id = ?", saved.id) if old.guesses), saved)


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
