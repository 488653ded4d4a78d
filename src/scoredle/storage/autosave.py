"""Games in progress, saved after every guess. If the file fails, play goes on in memory."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from sqlite3 import Connection

from scoredle.analysis.reviews import Review, review
from scoredle.errors import ScoredleError, StorageError, UnknownGameError
from scoredle.game.match import Match
from scoredle.game.variants import CLASSIC
from scoredle.storage.archive import Archive
from scoredle.storage.database import Database, default_path
from scoredle.storage.queries import put, same_puzzle, select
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
    def __init__(self) -> None:
        try:
            self._database = Database(default_path())
        except StorageError as error:
            self._give_up(error)

    def start(self, game: Match, daily: bool) -> SavedGame:
        """Save a new game. A daily puzzle that has been begun is given in its place."""
        new = record_of(game, DAILY if daily else PRACTICE, date.today())

        def new_or_begun(connection: Connection) -> SavedGame:
            for old in same_puzzle(connection, new):
                return old if old.guesses else replace(new, id=old.id)
            return new

        return self._save(new_or_begun)

    def load(self, game_id: str) -> SavedGame:
        with self._database.transaction(write=False) as connection:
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
        try:
            with self._database.transaction(write=True) as connection:
                put(connection, changed := change(connection))
        except StorageError as error:
            if self._database.path is None:
                raise
            self._give_up(error)
            return self._save(change)
        return changed

    def _give_up(self, error: StorageError) -> None:
        logging.getLogger("scoredle").warning("%s. Games are not being saved.", error)
        self._database = Database(None)


def _current(connection: Connection, saved: SavedGame) -> SavedGame:
    return next(iter(select(connection, "id = ?", saved.id)), saved)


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
