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
_PUT = f"REPLACE INTO games (player, {', '.join(COLUMNS)}) VALUES (:player, :{', :'.join(COLUMNS)})"


class Deletion(NamedTuple):
    """A game that was deleted, or saved over by a `successor` that may correct a `former` one."""

    game: SavedGame
    successor: str | None = None
    former: SavedGame | None = None


class Repository:
    """Each method is a transaction, or a part of the one that is open. Games come oldest first."""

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
        return self._games(f"variant = :variant AND status != '{PLAYING}'", variant=variant)

    def unfinished(self) -> list[SavedGame]:
        """Those that were begun here, the latest first."""
        begun_here = f"kind IN ('{PRACTICE}', '{DAILY}')"
        return self._games(f"status = '{PLAYING}' AND {begun_here} AND guesses != ''")[::-1]

    def reported_games(self, day: date | None = None, kind: str = NYT) -> list[SavedGame]:
        """Those that were not played here."""
        on_day = " AND day = :day" if day else ""
        return self._games(f"kind = :kind{on_day}", day=str(day), kind=kind)

    def with_id(self, game_id: str) -> list[SavedGame]:
        """One game, or none."""
        return self._games("id = :id", id=game_id)

    def on_day(self, day: str) -> list[SavedGame]:
        return self._games("day = :day", day=day)

    def same_puzzle(self, game: SavedGame) -> list[SavedGame]:
        """The game, if any, that stands for the same puzzle of a day."""
        if game.kind == PRACTICE:
            return []
        if game.kind == NYT:
            return self._games(f"kind = '{NYT}' AND day = :day", day=str(game.day))
        same = "day = :day AND variant = :variant AND words = :words AND length = :length"
        return self._games(f"kind = :kind AND {same}", **flatten(game))

    def akin(self, game: SavedGame) -> list[SavedGame]:
        """Games of its day and answers whose guesses begin with its own, or the reverse."""
        # A game against the adversary has no answer until it is won.
        answered = "AND answers IN (:answers, '')" if game.answers else ""
        rows = f"""rowid IN (SELECT rowid FROM games
            WHERE player = :player AND day = :day AND variant = :variant {answered}
            AND (instr(guesses, :guesses) = 1 OR instr(:guesses, guesses) = 1)
            LIMIT {_MOST_AKIN})"""
        return self._games(rows, **flatten(game))

    def count(self) -> int:
        return int(self._column("SELECT count(*) FROM games WHERE player = :player")[0])

    def ids(self) -> set[str]:
        return set(self._column("SELECT id FROM games WHERE player = :player"))

    def variants(self) -> list[str]:
        """Those that have finished games."""
        played = self._column(
            f"SELECT DISTINCT variant FROM games WHERE player = :player AND status != '{PLAYING}'"
        )
        return [name for name in VARIANTS if name in played]

    def put(self, game: SavedGame) -> None:
        """Store a game, in place of any with its id or of the same puzzle."""
        self._change(_PUT, **flatten(game))

    def delete(self, game_id: str) -> None:
        with self.transaction():
            self._change("DELETE FROM games WHERE player = :player AND id = :id", id=game_id)
            self._change("DELETE FROM grades WHERE player = :player AND game = :id", id=game_id)

    def delete_all(self) -> None:
        with self.transaction():
            for table in ("games", "grades", "deleted_games", "documents"):
                self._change(f"DELETE FROM {table} WHERE player = :player")

    def set_aside(self, deletion: Deletion, today: date) -> None:
        """Delete a game, but keep it until the next is deleted, so that this can be undone."""
        game, successor, former = deletion
        with self.transaction():
            self.delete(game.id)
            self._change(
                "REPLACE INTO deleted_games VALUES (:player, :day, :game, :successor, :former)",
                day=str(today),
                game=json.dumps(flatten(game)),
                successor=successor,
                former=former and json.dumps(flatten(former)),
            )

    def last_deleted(self, since: date = date.min) -> Deletion | None:
        query = "SELECT * FROM deleted_games WHERE player = :player AND day >= :day"
        for row in self._rows(query, day=str(since)):
            former = unflatten(json.loads(row["former"])) if row["former"] else None
            return Deletion(unflatten(json.loads(row["game"])), row["successor"], former)
        return None

    def forget_deleted(self) -> None:
        self._change("DELETE FROM deleted_games WHERE player = :player")

    # Grades

    def note_totals(self, game_id: str, loss: float, luck: float) -> None:
        """In place, so that the game keeps its turn among those of its day."""
        change = "UPDATE games SET loss = :loss, luck = :luck WHERE player = :player AND id = :id"
        self._change(change, id=game_id, loss=loss, luck=luck)

    def grades(self) -> dict[tuple[str, str], str]:
        """The coach's grades, by the game's id and by what they rest on."""
        rows = self._rows("SELECT game, basis, grade FROM grades WHERE player = :player")
        return {(game, basis): grade for game, basis, grade in rows}

    def keep_grade(self, game_id: str, basis: str, grade: str) -> None:
        """Unless the game has been deleted meanwhile."""
        change = """REPLACE INTO grades
            SELECT player, id, :basis, :grade FROM games WHERE player = :player AND id = :id"""
        self._change(change, id=game_id, basis=basis, grade=grade)

    # Drills and groups

    def documents(self, kind: str, name: str | None = None) -> list[str]:
        query = """SELECT body FROM documents WHERE player = :player AND kind = :kind
            AND name = coalesce(:name, name) ORDER BY name"""
        return self._column(query, kind=kind, name=name)

    def document_titles(self, kind: str) -> list[str]:
        """The "name" in each, as the player wrote it."""
        query = """SELECT json_extract(body, '$.name') FROM documents
            WHERE player = :player AND kind = :kind ORDER BY name"""
        return self._column(query, kind=kind)

    def documents_size(self) -> int:
        query = "SELECT total(length(body)) FROM documents WHERE player = :player"
        return int(self._column(query)[0])

    def put_document(self, kind: str, name: str, body: str) -> None:
        change = "REPLACE INTO documents VALUES (:player, :kind, :name, :body)"
        self._change(change, kind=kind, name=name, body=body)

    def delete_document(self, kind: str, name: str) -> None:
        change = "DELETE FROM documents WHERE player = :player AND kind = :kind AND name = :name"
        self._change(change, kind=kind, name=name)

    # A public server's devices, each known by its key. A player is named by the key of their first.

    def devices(self) -> list[Row]:
        """The player's, and their first one even if it has gone to another player."""
        return self._rows("SELECT * FROM devices WHERE :player IN (player, token) ORDER BY rowid")

    def name_device(self, key: str, name: str, today: date) -> None:
        change = """INSERT INTO devices VALUES (:key, :player, :name, :day)
            ON CONFLICT DO UPDATE SET name = :name"""
        self._change(change, key=key, name=name, day=str(today))

    def adopt_device(self, key: str) -> None:
        self._change("REPLACE INTO devices VALUES (:key, :player, '', NULL)", key=key)

    def hand_over_devices(self, other: str) -> None:
        self._change("UPDATE devices SET player = :other WHERE player = :player", other=other)

    def forget_devices(self, prefix: str) -> None:
        """One whose key names another player stays, as the player `prefix` + its key."""
        barred = """UPDATE devices SET player = :prefix || token, name = '', linked = NULL
            WHERE player = :player AND token != player AND token IN (SELECT player FROM devices)"""
        with self.transaction():
            self._change(barred, prefix=prefix)
            self._change("DELETE FROM devices WHERE player = :player")

    def put_link(self, code: str, now: float, end: float) -> None:
        """It replaces the player's earlier one, and all that have expired go."""
        with self.transaction():
            self._change("DELETE FROM links WHERE expires < :now", now=now)
            self._change("REPLACE INTO links VALUES (:player, :code, :end)", code=code, end=end)

    def inviter(self, code: str, now: float) -> str | None:
        query = "SELECT player FROM links WHERE code = :code AND expires >= :now"
        return next(iter(self._column(query, code=code, now=now)), None)

    def delete_link(self) -> None:
        self._change("DELETE FROM links WHERE player = :player")

    def _games(self, where: str, **values: object) -> list[SavedGame]:
        # A unary + stops SQLite from choosing an index only to sort.
        query = f"SELECT * FROM games WHERE player = :player AND ({where}) ORDER BY +day, rowid"
        with self.database.transaction(write=False) as connection:
            rows = connection.execute(query, values | {"player": self.player})
            try:
                return [unflatten({name: row[name] for name in COLUMNS}) for row in rows]
            except (ValueError, KeyError, AttributeError, TypeError) as error:
                raise DatabaseError(f"a game cannot be read: {error}") from None

    def _rows(self, query: str, **values: object) -> list[Row]:
        with self.database.transaction(write=False) as connection:
            return connection.execute(query, values | {"player": self.player}).fetchall()

    def _column(self, query: str, **values: object) -> list[Any]:
        return [row[0] for row in self._rows(query, **values)]

    def _change(self, change: str, **values: object) -> None:
        with self.transaction() as connection:
            connection.execute(change, values | {"player": self.player})


def flatten(saved: SavedGame) -> dict[str, Any]:
    texts = {"answers": " ".join(saved.answers), "guesses": " ".join(saved.guesses)}
    return vars(saved) | texts | {"day": saved.day.isoformat(), "mode": str(saved.mode)}


def unflatten(row: Mapping[str, Any]) -> SavedGame:
    """The reverse of `flatten`. Raises ValueError, KeyError or AttributeError if it is not."""
    words = {name: tuple(row[name].split()) for name in ("answers", "guesses")}
    named = {"mode": Mode(row["mode"]), "variant": VARIANTS[row["variant"]].name}
    values: dict[str, Any] = {**row, **words, **named, "day": date.fromisoformat(row["day"])}
    return SavedGame(**values)
