"""One player's rows, inside a transaction. Every query on games and documents is here."""

import json
from datetime import date
from sqlite3 import Connection, DatabaseError
from typing import NamedTuple

from scoredle.storage.records import (
    COLUMNS,
    DAILY,
    NYT,
    PLAYING,
    PRACTICE,
    SavedGame,
    flatten,
    unflatten,
)

OWNER = ""  # the player of the terminal and of a server that is not public

_PUT = f"REPLACE INTO games (player, {', '.join(COLUMNS)}) VALUES (:player, :{', :'.join(COLUMNS)})"


class Games(NamedTuple):
    connection: Connection
    player: str

    def select(self, where: str = "TRUE", *values: str) -> list[SavedGame]:
        """The oldest first."""
        # A unary + stops SQLite from choosing an index only to sort.
        rows = self.connection.execute(
            f"SELECT * FROM games WHERE player = ? AND ({where}) ORDER BY +day, rowid",
            [self.player, *values],
        )
        try:
            return [unflatten({name: row[name] for name in COLUMNS}) for row in rows]
        except (ValueError, KeyError, AttributeError, TypeError) as error:
            raise DatabaseError(f"a game cannot be read: {error}") from None

    def number(self, where: str = "TRUE", *values: str) -> int:
        query = f"SELECT count(*) FROM games WHERE player = ? AND ({where})"
        return int(self.connection.execute(query, [self.player, *values]).fetchone()[0])

    def ids(self) -> set[str]:
        query = "SELECT id FROM games WHERE player = ?"
        return {game_id for (game_id,) in self.connection.execute(query, [self.player])}

    def variants(self) -> set[str]:
        query = "SELECT DISTINCT variant FROM games WHERE player = ? AND status != ?"
        return {variant for (variant,) in self.connection.execute(query, [self.player, PLAYING])}

    def put(self, saved: SavedGame) -> None:
        """Store a game, in place of any with its id or of the same puzzle."""
        self.connection.execute(_PUT, flatten(saved) | {"player": self.player})

    def same_puzzle(self, game: SavedGame) -> list[SavedGame]:
        """The game, if any, that stands for the same daily or NYT puzzle."""
        if game.kind == PRACTICE:
            return []
        if game.kind == NYT:
            return self.select(f"kind = '{NYT}' AND day = ?", str(game.day))
        same = f"kind = '{DAILY}' AND day = ? AND variant = ? AND words = ? AND length = ?"
        return self.select(same, str(game.day), game.variant, game.words, str(game.length))

    def delete(self, game_id: str | None = None) -> None:
        """One game, or all that the player has."""
        for table, key in (("games", "id"), ("grades", "game")):
            self.connection.execute(
                f"DELETE FROM {table} WHERE player = ? AND {key} = coalesce(?, {key})",
                [self.player, game_id],
            )
        if game_id is None:
            self.forget_deleted()
            self.connection.execute("DELETE FROM documents WHERE player = ?", [self.player])

    def set_aside(self, game: SavedGame, today: date) -> None:
        """Delete a game, but keep it until the next is deleted, so that this can be undone."""
        self.delete(game.id)
        row = [self.player, str(today), json.dumps(flatten(game))]
        self.connection.execute("REPLACE INTO deleted_games VALUES (?, ?, ?)", row)

    def last_deleted(self, since: date = date.min) -> SavedGame | None:
        query = "SELECT game FROM deleted_games WHERE player = ? AND day >= ?"
        found = self.connection.execute(query, [self.player, str(since)]).fetchone()
        return unflatten(json.loads(found[0])) if found else None

    def forget_deleted(self) -> None:
        self.connection.execute("DELETE FROM deleted_games WHERE player = ?", [self.player])

    def note_totals(self, game_id: str, loss: float, luck: float) -> None:
        """In place, so that the game keeps its turn among those of its day."""
        self.connection.execute(
            "UPDATE games SET loss = ?, luck = ? WHERE player = ? AND id = ?",
            [loss, luck, self.player, game_id],
        )

    def grades(self) -> dict[tuple[str, str], str]:
        """The coach's grades, by the game's id and by what they rest on."""
        query = "SELECT game, basis, grade FROM grades WHERE player = ?"
        rows = self.connection.execute(query, [self.player])
        return {(game, basis): grade for game, basis, grade in rows}

    def keep_grade(self, game_id: str, basis: str, grade: str) -> None:
        if self.number("id = ?", game_id):  # it may have been deleted meanwhile
            row = [self.player, game_id, basis, grade]
            self.connection.execute("REPLACE INTO grades VALUES (?, ?, ?, ?)", row)

    def documents(self, kind: str, name: str | None = None) -> list[str]:
        query = """SELECT body FROM documents
            WHERE player = ? AND kind = ? AND name = coalesce(?, name) ORDER BY name"""
        return [body for (body,) in self.connection.execute(query, [self.player, kind, name])]

    def document_titles(self, kind: str) -> list[str]:
        """The "name" in each, as the player wrote it."""
        query = """SELECT json_extract(body, '$.name') FROM documents
            WHERE player = ? AND kind = ? ORDER BY name"""
        return [title for (title,) in self.connection.execute(query, [self.player, kind])]

    def documents_size(self) -> int:
        query = "SELECT total(length(body)) FROM documents WHERE player = ?"
        return int(self.connection.execute(query, [self.player]).fetchone()[0])

    def put_document(self, kind: str, name: str, body: str) -> None:
        row = [self.player, kind, name, body]
        self.connection.execute("REPLACE INTO documents VALUES (?, ?, ?, ?)", row)

    def delete_document(self, kind: str, name: str) -> None:
        query = "DELETE FROM documents WHERE player = ? AND kind = ? AND name = ?"
        self.connection.execute(query, [self.player, kind, name])
