"""The player's saved games."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Self

from scoredle.errors import ScoredleError, UnknownGameError
from scoredle.files import FilePath
from scoredle.game.variants import CLASSIC, VARIANTS, Variant
from scoredle.phrases import listing, quoted
from scoredle.reviews.counting import Review
from scoredle.rules.modes import Mode, read_mode
from scoredle.storage.database import Database, default_path
from scoredle.storage.merging import Merged, merge, report
from scoredle.storage.queries import OWNER, Games
from scoredle.storage.records import NYT, PLAYING, SavedGame, nyt_game, with_grade
from scoredle.storage.statistics import Statistics, summarise
from scoredle.words.calendar import Calendar

if TYPE_CHECKING:
    from scoredle.storage.documents import Documents


class Archive:
    """Saved games in one SQLite file: `path`, or else the one that the commands use.

    Any number of processes may share it. Raises StorageError if it is damaged, too new or out of
    reach; such a file is never changed.
    """

    def __init__(self, path: FilePath | None = None) -> None:
        self._database = Database(default_path() if path is None else Path(path))
        self._player = OWNER
        self.variants()  # so that a bad file is refused at once

    def __repr__(self) -> str:
        return f"<Archive {self._database.path}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def games(self) -> list[SavedGame]:
        """Every game with a guess in it, the oldest first."""
        with self._rows(write=False) as rows:
            return rows.select("guesses != ''")

    def finished(self, variant: str = CLASSIC) -> list[SavedGame]:
        """The finished games of "classic", "adversary", or "boards-4" and the like."""
        with self._rows(write=False) as rows:
            return rows.select("variant = ? AND status != ?", Variant.named(variant).name, PLAYING)

    def variants(self) -> list[str]:
        """The variants that have finished games."""
        with self._rows(write=False) as rows:
            played = rows.variants()
        return [name for name in VARIANTS if name in played]

    def statistics(self, variant: str = CLASSIC, today: date | None = None) -> Statistics:
        return summarise(self.finished(variant), today or date.today())

    def used_answers(self) -> list[tuple[str, date]]:
        """The answers of the NYT puzzles recorded, for `Dictionary.with_history`."""
        with self._rows(write=False) as rows:
            return [(game.answers[0], game.day) for game in rows.select("kind = ?", NYT)]

    def record(self, review: Review, *, overwrite: bool = False) -> bool:
        """Save a reviewed game as the NYT puzzle of its number.

        A puzzle counts once: gives False, and changes nothing, if another finished game is there.
        """
        with self._rows(write=True) as rows:
            return record_in(rows, review, overwrite) is not None

    def delete(self, game: str) -> SavedGame:
        """Remove the game with this id, or the only one of this day, and give it."""
        with self._rows(write=True) as rows:
            rows.set_aside(found := one_game(rows, game), date.today())
        return found

    def export_to(self, path: FilePath) -> int:
        """Write all games to a .csv or .json file, and give their number.

        JSON has the drills and the groups too.
        """
        from scoredle.storage.exchange import write_games  # the readers are slow to load

        games = self.games()
        write_games(path, games, self._documents())
        return len(games)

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

        return self._add(*read_games(path, read_mode(mode), calendar, player), overwrite)

    def _add(
        self,
        games: list[SavedGame],
        documents: "Documents",
        overwrite: bool,
        step: int = 0,
        keeps_words: bool = False,
    ) -> tuple[int, int]:
        """In one transaction, or in one for each `step` games."""
        from scoredle.storage.documents import add_documents

        merged, step = Counter[Merged](), step or len(games) + 1
        for start in range(0, len(games) or 1, step):
            with self._rows(write=True) as rows:
                if not start:
                    add_documents(rows, documents)
                for game in games[start : start + step]:
                    merged[merge(rows, game, overwrite, keeps_words)] += 1
        return report(merged)

    def _documents(self) -> "Documents":
        from scoredle.storage.documents import (
            all_documents,  # it loads much that `play` does not need
        )

        with self._rows(write=False) as rows:
            return all_documents(rows)

    @contextmanager
    def _rows(self, *, write: bool) -> Iterator[Games]:
        with self._database.transaction(write=write) as connection:
            yield Games(connection, self._player)


def one_game(rows: Games, name: str) -> SavedGame:
    """The game with this id, or the only one of this day."""
    found = rows.select("id = ?", name) or rows.select("day = ?", name)
    if not found:
        raise UnknownGameError(f"No saved game has the day or the id {quoted(name)}")
    if found[1:]:
        choices = (f"{one.id} ({one.kind}: {' '.join(one.guesses[:3])})" for one in found)
        raise ScoredleError(f"{name} has several games: choose {listing(choices, 'or')}")
    return found[0]


def record_in(rows: Games, review: Review, overwrite: bool, game_id: str = "") -> SavedGame | None:
    saved = nyt_game(review)
    saved = replace(saved, id=game_id or saved.id)
    for old in rows.same_puzzle(saved):
        if (old.guesses, old.answers) == (saved.guesses, saved.answers):
            same = replace(saved, id=old.id, loss=old.loss, luck=old.luck)
            saved = same if same == old else replace(saved, id=old.id)  # a grade is for its rules
        elif old.status != PLAYING and not overwrite:
            return None
        else:
            rows.delete(old.id)
    rows.put(saved := with_grade(saved, review))
    return saved
