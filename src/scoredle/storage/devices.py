"""The anonymous players of a public server. Of their tokens, only hashes are kept."""

import hashlib
import secrets
import time
from collections import Counter
from dataclasses import dataclass
from datetime import date
from sqlite3 import Connection

from scoredle.errors import ScoredleError
from scoredle.storage.database import Database
from scoredle.storage.documents import add_documents, all_documents
from scoredle.storage.merging import merge, report
from scoredle.storage.queries import Games

LINK_SECONDS = 600
_MOST_KNOWN = 50_000
_UNNAMED = "removed-"  # starts the id of a player that is not the hash of a token


def new_token() -> str:
    return secrets.token_urlsafe(32)


@dataclass(frozen=True)
class Device:
    """`id` is the hash of its token."""

    id: str
    name: str
    linked: date | None
    is_this: bool


class Devices:
    """A player is named by the hash of their first token, so a new one needs no row."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[str, str] = {}  # by a token's hash, so that a move needs no query

    def recall(self, token: str) -> str | None:
        return self._known.get(_hash(token))

    def player_of(self, token: str) -> str:
        with self._database.transaction(write=False) as connection:
            query = "SELECT player FROM devices WHERE token = ?"
            (player,) = connection.execute(query, [_hash(token)]).fetchone() or [_hash(token)]
            if len(self._known) >= _MOST_KNOWN:
                self._known.clear()
            self._known[_hash(token)] = player
        return str(player)

    def listed(self, player: str, token: str) -> list[Device]:
        """A player's first device is among them even if it has no row."""
        with self._database.transaction(write=False) as connection:
            query = "SELECT * FROM devices WHERE ? IN (player, token) ORDER BY rowid"
            rows = connection.execute(query, [player]).fetchall()
        found = [
            (row["token"], row["name"], row["linked"]) for row in rows if row["player"] == player
        ]
        if not player.startswith(_UNNAMED) and all(row["token"] != player for row in rows):
            found.insert(0, (player, "", None))
        return [
            Device(key, name, linked and date.fromisoformat(linked), key == _hash(token))
            for key, name, linked in found
        ]

    def invite(self, player: str, token: str, name: str) -> str:
        """A code that adds one device. It replaces the player's earlier one."""
        code, now = new_token(), time.time()
        with self._database.transaction(write=True) as connection:
            connection.execute("DELETE FROM links WHERE expires < ?", [now])
            row = [player, _hash(code), now + LINK_SECONDS]
            connection.execute("REPLACE INTO links VALUES (?, ?, ?)", row)
            _register(connection, _hash(token), player, name)
        return code

    def join(self, code: str, former: str, token: str, name: str) -> int:
        """Spend a code. The device's games and other devices follow; gives how many games."""
        with self._database.transaction(write=True) as connection:
            query = "SELECT player FROM links WHERE code = ? AND expires >= ?"
            if not (found := connection.execute(query, [_hash(code), time.time()]).fetchone()):
                raise ScoredleError("This link has been used or has expired: make a new one")
            if (player := found[0]) == former:
                raise ScoredleError("This device is linked already: open the link on the other one")
            self._known.clear()
            connection.execute("DELETE FROM links WHERE player IN (?, ?)", [player, former])
            _register(connection, _hash(token), former, name)
            if not former.startswith(_UNNAMED):  # the first device may have no row
                first = "INSERT OR IGNORE INTO devices VALUES (?, ?, '', NULL)"
                connection.execute(first, [former, former])
            connection.execute("UPDATE devices SET player = ? WHERE player = ?", [player, former])
            old, new = Games(connection, former), Games(connection, player)
            added, _ = report(Counter(merge(new, game) for game in old.select()))
            add_documents(new, all_documents(old))
            old.delete()
        return added

    def remove(self, player: str, device: str, token: str) -> None:
        """The device starts again, as a new player with no games."""
        if device not in (one.id for one in self.listed(player, token) if not one.is_this):
            raise ScoredleError("That device is no longer linked")
        with self._database.transaction(write=True) as connection:
            self._known.clear()
            connection.execute("DELETE FROM links WHERE player = ?", [player])
            row = [device, _UNNAMED + secrets.token_hex(16)]
            connection.execute("REPLACE INTO devices VALUES (?, ?, '', NULL)", row)

    def forget(self, player: str) -> None:
        """Delete all that is stored of a player."""
        with self._database.transaction(write=True) as connection:
            self._known.clear()
            Games(connection, player).delete()
            # Without its row, a removed first device would be the player that it named again.
            barred = """UPDATE devices SET player = ? || token, name = '', linked = NULL
                WHERE player = ? AND token != player AND token IN (SELECT player FROM devices)"""
            connection.execute(barred, [_UNNAMED + secrets.token_hex(16), player])
            for table in ("devices", "links"):
                connection.execute(f"DELETE FROM {table} WHERE player = ?", [player])
        self._database.scrub()


def _register(connection: Connection, key: str, player: str, name: str) -> None:
    connection.execute(
        "INSERT INTO devices VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name",
        [key, player, name, str(date.today())],
    )


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]
