"""The library's face of a player's saved games."""

from datetime import date
from pathlib import Path
from typing import Self

from scoredle.errors import expect
from scoredle.files import FilePath
from scoredle.game.saved import SavedGame
from scoredle.game.variants import CLASSIC, Variant
from scoredle.reviews.counts import Review
from scoredle.rules.modes import Mode, read_mode
from scoredle.storage.changes import add, delete, record
from scoredle.storage.database import Database, default_path
from scoredle.storage.repository import Repository
from scoredle.storage.statistics import Statistics, summarise
from scoredle.training.game_grades import current_grades
from scoredle.words.calendar import Calendar


class Archive:
    """Saved games in one SQLite file: `path`, or else the one that the commands use.

    Any number of processes may share it. Raises StorageError if it is damaged, too new or out of
    reach; such a file is never changed.
    """

    def __init__(self, path: FilePath | None = None) -> None:
        self._repository = Repository(Database(default_path() if path is None else Path(path)))
        self.variants()  # so that a bad file is refused at once

    def __repr__(self) -> str:
        return f"<Archive {self._repository.database.path}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._repository.database.close()

    def games(self) -> list[SavedGame]:
        """Every game with a guess in it, the oldest first."""
        return self._repository.games()

    def finished(self, variant: str = CLASSIC) -> list[SavedGame]:
        """The finished games of "classic", "adversary", or "boards-4" and the like."""
        return self._repository.finished(Variant.named(variant).name)

    def variants(self) -> list[str]:
        """The variants that have finished games."""
        return self._repository.variants()

    def statistics(self, variant: str = CLASSIC, today: date | None = None) -> Statistics:
        games = self.finished(variant)
        grades = current_grades(games, self._repository.grades())
        return summarise(games, grades, today or date.today())

    def used_answers(self) -> list[tuple[str, date]]:
        """The answers of the NYT puzzles recorded, for `Dictionary.with_history`."""
        return [(game.answers[0], game.day) for game in self._repository.reported_games()]

    def record(self, review: Review, *, overwrite: bool = False) -> bool:
        """Save a reviewed game as the NYT puzzle of its number.

        A puzzle counts once: gives False, and changes nothing, if another finished game is there.
        """
        return record(self._repository, review, date.today(), overwrite) is not None

    def delete(self, game: str) -> SavedGame:
        """Remove the game with this id, or the only one of this day, and give it.

        Raises UnknownGameError if there is none.
        """
        return delete(self._repository, game, date.today())

    def export_to(self, path: FilePath) -> int:
        """Write all games to a .csv or .json file, and give their number.

        JSON has the drills and the groups too.
        """
        from scoredle.storage.exchange import write_export  # the readers are slow to load

        return write_export(self._repository, path)

    def import_from(
        self,
        path: FilePath,
        *,
        mode: str = Mode.NORMAL,
        calendar: Calendar | None = None,
        overwrite: bool = False,
        player: str | None = None,
    ) -> tuple[int, int]:
        """Add the games of an export, or of a log of NYT games. Gives the new and the known ones.

        Where a log lacks them, `mode` holds and the `calendar` has the answers. Its unusable rows
        are named to the `scoredle` logger. With `overwrite`, the file corrects saved games.
        Of a log of several players, `player` names the one to take.
        """
        from scoredle.storage.exchange import read_games

        games, documents = read_games(path, read_mode(mode), calendar, player)
        return add(self._repository, games, documents, overwrite)


def repository_of(archive: Archive) -> Repository:
    return expect(archive, Archive, "archive")._repository
