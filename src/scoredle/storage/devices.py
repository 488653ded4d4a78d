"""The anonymous players of a public server. Of their tokens, only hashes are kept."""

import hashlib
import secrets
import time
from dataclasses import replace

from scoredle.errors import ScoredleError
from scoredle.storage.database import Database
from scoredle.storage.queries import Games
from scoredle.storage.records import PRACTICE

LINK_SECONDS = 600
_MOST_KNOWN = 50_000


def new_token() -> str:
    return secrets.token_urlsafe(32)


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

    def invite(self, player: str) -> str:
        """A code that adds one device. It replaces the player's earlier one."""
        code, now = new_token(), time.time()
        with self._database.transaction(write=True) as connection:
            connection.execute("DELETE FROM links WHERE expires < ?", [now])
            row = [player, _hash(code), now + LINK_SECONDS]
            connection.execute("REPLACE INTO links VALUES (?, ?, ?)", row)
        return code

    def join(self, code: str, former: str) -> str:
        """Spend a code, and give the device its new token. Its former games and devices follow."""
        token = new_token()
        with self._database.transaction(write=True) as connection:
            query = "SELECT player FROM links WHERE code = ? AND expires >= ?"
            if not (found := connection.execute(query, [_hash(code), time.time()]).fetchone()):
                raise ScoredleError("This link has been used or has expired: make a new one")
            (player,) = found
            connection.execute("DELETE FROM links WHERE player = ?", [player])
            connection.execute("INSERT INTO devices VALUES (?, ?)", [_hash(token), player])
            if former != player:
                self._known.clear()
                _move_games(Games(connection, former), Games(connection, player))
                connection.execute("DELETE FROM links WHERE player = ?", [former])
                connection.execute("INSERT OR IGNORE INTO devices VALUES (?, ?)", [former, former])
                connection.execute(
                    "UPDATE devices SET player = ? WHERE player = ?", [player, former]
                )
        return token

    def forget(self, player: str) -> None:
        """Delete all that is stored of a player."""
        with self._database.transaction(write=True) as connection:
            self._known.clear()
            Games(connection, player).delete()
            for table in ("devices", "links"):
                connection.execute(f"DELETE FROM {table} WHERE player = ?", [player])


def _move_games(old: Games, new: Games) -> None:
    """A puzzle counts once, so a second game of one is kept as practice."""
    for game in old.select():
        rivals = new.select("id = ?", game.id) or new.same_puzzle(game)
        is_known = any(other.guesses[: len(game.guesses)] == game.guesses for other in rivals)
        if not (new.merge(game) or is_known):
            new.put(replace(game, id=secrets.token_hex(12), kind=PRACTICE))
    old.delete()


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]
