"""The player's saved games."""

import logging
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Self

from scoredle.errors import ScoredleError, StorageError, UnknownGameError
from scoredle.files import FilePath
from scoredle.game.variants import CLASSIC, VARIANTS, Variant
from scoredle.phrases import listing, quoted
from scoredle.reviews.counting import Review
from scoredle.rules.modes import Mode, read_mode
from scoredle.storage.database import Database, default_path
from scoredle.storage.queries import merge, put, select
from scoredle.storage.records import NYT, PLAYING, SavedGame, nyt_game, with_grade
from scoredle.storage.statistics import Statistics, summarise
from scoredle.words.calendar import Calendar, is_stale, users_calendar
from scoredle.words.dictionary import Dictionary
from scoredle.words.history import HISTORY

_log = logging.getLogger("scoredle")


class Archive:
    """Saved games in one SQLite file: `path`, or else the one that the commands use.

    Any number of processes may share it. Raises StorageError if it is damaged, too new or out of
    reach; such a file is never changed.
    """

    def __init__(self, path: FilePath | None = None) -> None:
        self._database = Database(default_path() if path is None else Path(path))
        self.variants()  # so that a bad file is refused at once

    def __repr__(self) -> str:
        return f"<Archive {self._database.path}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def games(self) -> list[SavedGame]:
        """Every game with a guess in it, the oldest first."""
        with self._database.transaction(write=False) as connection:
            return select(connection, "guesses != '' ORDER BY day, rowid")

    def finished(self, variant: str = CLASSIC) -> list[SavedGame]:
        """The finished games of "classic", "adversary", or "boards-4" and the like."""
        wanted = "variant = ? AND status != ? ORDER BY day, rowid"
        with self._database.transaction(write=False) as connection:
            return select(connection, wanted, Variant.named(variant).name, PLAYING)

    def variants(self) -> list[str]:
        """The variants that have finished games."""
        with self._database.transaction(write=False) as connection:
            rows = connection.execute(
                "SELECT DISTINCT variant FROM games WHERE status != ?", [PLAYING]
            )
            played = {row["variant"] for row in rows}
        return [name for name in VARIANTS if name in played]

    def statistics(self, variant: str = CLASSIC, today: date | None = None) -> Statistics:
        return summarise(self.finished(variant), today or date.today())

    def used_answers(self) -> list[tuple[str, date]]:
        """The answers of the NYT puzzles recorded, for `Dictionary.with_history`."""
        with self._database.transaction(write=False) as connection:
            return [(game.answers[0], game.day) for game in select(connection, "kind = ?", NYT)]

    def record(self, review: Review, *, overwrite: bool = False) -> bool:
        """Save a reviewed game as the NYT puzzle of its number.

        A puzzle counts once: gives False, and changes nothing, if another finished game is there.
        """
        saved = nyt_game(review)
        with self._database.transaction(write=True) as connection:
            for old in select(connection, "kind = ? AND day = ?", NYT, str(saved.day)):
                if (old.guesses, old.answers) == (saved.guesses, saved.answers):
                    saved = replace(saved, id=old.id, loss=old.loss, luck=old.luck)
                elif old.status != PLAYING and not overwrite:
                    return False
            put(connection, with_grade(saved, review))
        return True

    def delete(self, game: str) -> SavedGame:
        """Remove the game with this id, or the only one of this day, and give it."""
        with self._database.transaction(write=True) as connection:
            found = select(connection, "id = ?", game) or select(connection, "day = ?", game)
            if not found:
                raise UnknownGameError(f"No saved game has the day or the id {quoted(game)}")
            if found[1:]:
                choices = (f"{one.id} ({one.kind}: {' '.join(one.guesses[:3])})" for one in found)
                raise ScoredleError(f"{game} has several games: choose {listing(choices, 'or')}")
            connection.execute("DELETE FROM games WHERE id = ?", [found[0].id])
            connection.execute("DELETE FROM grades WHERE game = ?", [found[0].id])
        return found[0]

    def export_to(self, path: FilePath) -> int:
        """Write all games to a .csv or .json file, and give their number."""
        from scoredle.storage.exchange import write_games  # Pydantic is slow to load

        games = self.games()
        write_games(path, games)
        return len(games)

    def import_from(
        self, path: FilePath, *, mode: str = Mode.NORMAL, calendar: Calendar | None = None
    ) -> tuple[int, int]:
        """Add the games of an export, or of a log of NYT games. Gives the new and the known ones.

        Where a log lacks them, `mode` holds and the `calendar` has the answers. Its unusable rows
        are named to the `scoredle` logger.
        """
        from scoredle.storage.exchange import read_games

        games = read_games(path, read_mode(mode), calendar)
        with self._database.transaction(write=True) as connection:
            added = sum(merge(connection, game) for game in games)
        return added, len(games) - added


def kept_grades(archive: Archive) -> dict[tuple[str, str], str]:
    """The coach's grades, by the game's id and by what they rest on."""
    with archive._database.transaction(write=False) as connection:
        rows = connection.execute("SELECT game, basis, grade FROM grades")
        return {(game, basis): grade for game, basis, grade in rows}


def keep_grade(
    archive: Archive, game: SavedGame, basis: str, grade: str, totals: tuple[float, float] | None
) -> None:
    """`totals` are a loss and a luck for the game, if it has none yet."""
    with archive._database.transaction(write=True) as connection:
        connection.execute("REPLACE INTO grades VALUES (?, ?, ?)", [game.id, basis, grade])
        if totals:
            connection.execute(
                "UPDATE games SET loss = ?, luck = ? WHERE id = ? AND loss IS NULL",
                [*totals, game.id],
            )


def with_saved_history(dictionary: Dictionary) -> Dictionary:
    """Under the prior `history`, add the user's calendar and the answers of saved NYT games."""
    if dictionary.prior.name != HISTORY:
        return dictionary
    calendar, used = users_calendar(), []
    if is_stale(calendar, date.today()):
        _log.warning(
            "The calendar ends on %s, over a month ago",
            calendar.latest,
            extra={"setting": "calendar"},
        )
    try:
        if default_path().exists():
            with Archive() as archive:
                used = [pair for pair in archive.used_answers() if pair[0] in dictionary]
    except StorageError as error:
        _log.warning("%s. Its answers are not counted as used.", error)
    return dictionary.with_history(used, calendar=calendar)
