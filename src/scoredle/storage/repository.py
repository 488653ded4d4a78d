"""One player's rows in the database. Every query is here."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from datetime import date
from sqlite3 import Connection, DatabaseError, Row
from typing import Any, NamedTuple

from scoredle.game.saved import DAILY, NYT, PLAYING, PRACTICE, SavedGame
from scoredle.game.variants import VARIANTS
from scoredle.rules.modes import Mode
from scoredle.storage.database import Database

OWNER = ""  # the player of the terminal and of a server that is not public
COLUMNS = tuple(column.name for column in fields(SavedGame))

_MOST_AKIN = 20  # or a bot's many equal games would take quadratic time to import
_PUT = f"REPLACE INTO games (player, {', '.join(COLUMNS)}) VALUES (?1{', ?' * len(COLUMNS)})"


class Deletion(NamedTuple):
    """A game that was deleted, or saved over by a `successor` that may correct a `former` one."""

    game: SavedGame
    successor: str | None = None
    former: SavedGame | None = None


class Repository:
    """Each method is a transaction, or a part of the one that is open. Games come oldest first.

    In a statement, ?1 is the player.
    """

    def __init__(self, database: Database, player: str = OWNER) -> None:
        self.database, self.player = database, player

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """For changes, and for the reading that they rest on."""
        with self.database.transaction(write=True) as connection:
            yield connection

    # Games

    def games(self) -> list[SavedGame]:
        return self._games("guesses != ''")

    def finished(self, variant: str) -> list[SavedGame]:
        return self._games("variant = ? AND status != ?", variant, PLAYING)

    def unfinished(self) -> list[SavedGame]:
        """Those that were begun here, the latest first."""
        return self._games("status = ? AND kind != ? AND guesses != ''", PLAYING, NYT)[::-1]

    def nyt_games(self, day: date | None = None) -> list[SavedGame]:
        return self._games("kind = ? AND day = coalesce(?, day)", NYT, day and str(day))

    def with_id(self, game_id: str) -> list[SavedGame]:
        """One game, or none."""
        return self._games("id = ?", game_id)

    def on_day(self, day: str) -> list[SavedGame]:
        return self._games("day = ?", day)

    def same_puzzle(self, game: SavedGame) -> list[SavedGame]:
        """The game, if any, that stands for the same daily or NYT puzzle."""
        if game.kind == PRACTICE:
            return []
        if game.kind == NYT:
            return self._games(f"kind = '{NYT}' AND day = ?", str(game.day))
        same = f"kind = '{DAILY}' AND day = ? AND variant = ? AND words = ? AND length = ?"
        return self._games(same, str(game.day), game.variant, game.words, game.length)

    def akin(self, game: SavedGame) -> list[SavedGame]:
        """Games of its day and answers whose guesses begin with its own, or the reverse."""
        rows = f"""rowid IN (SELECT rowid FROM games WHERE player = ?1 AND day = ?2 AND answers = ?3
            AND (instr(guesses, ?4) = 1 OR instr(?4, guesses) = 1) LIMIT {_MOST_AKIN})"""
        return self._games(rows, *map(flatten(game).get, ("day", "answers", "guesses")))

    def count(self) -> int:
        return int(self._column("SELECT count(*) FROM games WHERE player = ?1")[0])

    def ids(self) -> set[str]:
        return set(self._column("SELECT id FROM games WHERE player = ?1"))

    def variants(self) -> list[str]:
        """Those that have finished games."""
        query = "SELECT DISTINCT variant FROM games WHERE player = ?1 AND status != ?"
        played = self._column(query, PLAYING)
        return [name for name in VARIANTS if name in played]

    def put(self, game: SavedGame) -> None:
        """Store a game, in place of any with its id or of the same puzzle."""
        self._change(_PUT, *map(flatten(game).get, COLUMNS))

    def delete(self, game_id: str) -> None:
        with self.transaction():
            self._change("DELETE FROM games WHERE player = ?1 AND id = ?", game_id)
            self._change("DELETE FROM grades WHERE player = ?1 AND game = ?", game_id)

    def delete_all(self) -> None:
        with self.transaction():
            for table in ("games", "grades", "deleted_games", "documents"):
                self._change(f"DELETE FROM {table} WHERE player = ?1")

    def set_aside(self, deletion: Deletion, today: date) -> None:
        """Delete a game, but keep it until the next is deleted, so that this can be undone."""
        game, former = (
            one and json.dumps(flatten(one)) for one in (deletion.game, deletion.former)
        )
        with self.transaction():
            self.delete(deletion.game.id)
            statement = "REPLACE INTO deleted_games VALUES (?1, ?, ?, ?, ?)"
            self._change(statement, str(today), game, deletion.successor, former)

    def last_deleted(self, since: date = date.min) -> Deletion | None:
        query = "SELECT game, successor, former FROM deleted_games WHERE player = ?1 AND day >= ?"
        for game, successor, former in self._rows(query, str(since)):
            corrected = unflatten(json.loads(former)) if former else None
            return Deletion(unflatten(json.loads(game)), successor, corrected)
        return None

    def forget_deleted(self) -> None:
        self._change("DELETE FROM deleted_games WHERE player = ?1")

    # Grades

    def note_totals(self, game_id: str, loss: float, luck: float) -> None:
        """In place, so that the game keeps its turn among those of its day."""
        statement = "UPDATE games SET loss = ?3, luck = ?4 WHERE player = ?1 AND id = ?2"
        self._change(statement, game_id, loss, luck)

    def grades(self) -> dict[tuple[str, str], str]:
        """The coach's grades, by the game's id and by what they rest on."""
        rows = self._rows("SELECT game, basis, grade FROM grades WHERE player = ?1")
        return {(game, basis): grade for game, basis, grade in rows}

    def keep_grade(self, game_id: str, basis: str, grade: str) -> None:
        """Unless the game has been deleted meanwhile."""
        statement = """REPLACE INTO grades
            SELECT player, id, ?3, ?4 FROM games WHERE player = ?1 AND id = ?2"""
        self._change(statement, game_id, basis, grade)

    # Drills and groups

    def documents(self, kind: str, name: str | None = None) -> list[str]:
        query = """SELECT body FROM documents
            WHERE player = ?1 AND kind = ? AND name = coalesce(?, name) ORDER BY name"""
        return self._column(query, kind, name)

    def document_titles(self, kind: str) -> list[str]:
        """The "name" in each, as the player wrote it."""
        query = """SELECT json_extract(body, '$.name') FROM documents
            WHERE player = ?1 AND kind = ? ORDER BY name"""
        return self._column(query, kind)

    def documents_size(self) -> int:
        return int(self._column("SELECT total(length(body)) FROM documents WHERE player = ?1")[0])

    def put_document(self, kind: str, name: str, body: str) -> None:
        self._change("REPLACE INTO documents VALUES (?1, ?, ?, ?)", kind, name, body)

    def delete_document(self, kind: str, name: str) -> None:
        self._change(
            "DELETE FROM documents WHERE player = ?1 AND kind = ? AND name = ?", kind, name
        )

    # A public server's devices, each known by its key. A player is named by the key of their first.

    def devices(self) -> list[Row]:
        """The player's, and their first one even if it has gone to another player."""
        return self._rows("SELECT * FROM devices WHERE ?1 IN (player, token) ORDER BY rowid")

    def name_device(self, key: str, name: str, today: date) -> None:
        statement = (
            "INSERT INTO devices VALUES (?2, ?1, ?3, ?4) ON CONFLICT DO UPDATE SET name = ?3"
        )
        self._change(statement, key, name, str(today))

    def adopt_device(self, key: str) -> None:
        self._change("REPLACE INTO devices VALUES (?2, ?1, '', NULL)", key)

    def hand_over_devices(self, player: str) -> None:
        self._change("UPDATE devices SET player = ?2 WHERE player = ?1", player)

    def forget_devices(self, prefix: str) -> None:
        """One whose key names another player stays, as the player `prefix` + its key."""
        barred = """UPDATE devices SET player = ?2 || token, name = '', linked = NULL
            WHERE player = ?1 AND token != player AND token IN (SELECT player FROM devices)"""
        with self.transaction():
            self._change(barred, prefix)
            self._change("DELETE FROM devices WHERE player = ?1")

    def put_link(self, code: str, now: float, expires: float) -> None:
        """It replaces the player's earlier one, and all that have expired go."""
        with self.transaction():
            self._change("DELETE FROM links WHERE player = ?1 OR expires < ?", now)
            self._change("INSERT INTO links VALUES (?1, ?, ?)", code, expires)

    def inviter(self, code: str, now: float) -> str | None:
        query = "SELECT player FROM links WHERE code = ?2 AND expires >= ?3"
        return next(iter(self._column(query, code, now)), None)

    def delete_link(self) -> None:
        self._change("DELETE FROM links WHERE player = ?1")

    def _games(self, where: str, *values: object) -> list[SavedGame]:
        # A unary + stops SQLite from choosing an index only to sort.
        query = f"SELECT * FROM games WHERE player = ?1 AND ({where}) ORDER BY +day, rowid"
        with self.database.transaction(write=False) as connection:
            rows = connection.execute(query, [self.player, *values])
            try:
                return [unflatten({name: row[name] for name in COLUMNS}) for row in rows]
            except (ValueError, KeyError, AttributeError, TypeError) as error:
                raise DatabaseError(f"a game cannot be read: {error}") from None

    def _rows(self, query: str, *values: object) -> list[Row]:
        with self.database.transaction(write=False) as connection:
            return connection.execute(query, [self.player, *values]).fetchall()

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._rows(query, *values)]

    def _change(self, statement: str, *values: object) -> None:
        with self.transaction() as connection:
            connection.execute(statement, [self.player, *values])


def flatten(saved: SavedGame) -> dict[str, Any]:
    texts = {"answers": " ".join(saved.answers), "guesses": " ".join(saved.guesses)}
    return vars(saved) | texts | {"day": saved.day.isoformat(), "mode": str(saved.mode)}


def unflatten(row: Mapping[str, Any]) -> SavedGame:
    """The reverse of `flatten`. Raises ValueError, KeyError or AttributeError if it is not."""
    words = {name: tuple(row[name].split()) for name in ("answers", "guesses")}
    named = {"mode": Mode(row["mode"]), "variant": VARIANTS[row["variant"]].name}
    values: dict[str, Any] = {**row, **words, **named, "day": date.fromisoformat(row["day"])}
    return SavedGame(**values)
