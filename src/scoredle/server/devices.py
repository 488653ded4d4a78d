"""The anonymous players of a public server. Of their tokens, only hashes are kept."""

import hashlib
import secrets
import time
from datetime import date

from scoredle.errors import ScoredleError
from scoredle.storage.changes import add
from scoredle.storage.database import Database
from scoredle.storage.documents import all_documents
from scoredle.storage.repository import Repository
from scoredle.web.models import Device

LINK_SECONDS = 600
_MOST_KNOWN = 50_000
_UNNAMED = "removed-"  # starts the id of a player that is not the hash of a token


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
        with self._database.transaction(write=False):  # so that no link is made meanwhile
            rows = self._rows(key := _hash(token)).devices()
            player = next((str(row["player"]) for row in rows if row["token"] == key), key)
            if len(self._known) >= _MOST_KNOWN:
                self._known.clear()
            self._known[key] = player
        return player

    def listed(self, player: str, token: str) -> list[Device]:
        """A player's first device is among them even if it has no row."""
        rows = self._rows(player).devices()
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
        with (rows := self._rows(player)).transaction():
            rows.put_link(_hash(code), now, now + LINK_SECONDS)
            rows.name_device(_hash(token), name, date.today())
        return code

    def join(self, code: str, former: str, token: str, name: str) -> int:
        """Spend a code. The device's games and other devices follow; gives how many games."""
        with (old := self._rows(former)).transaction():
            if (player := old.inviter(_hash(code), time.time())) is None:
                raise ScoredleError("This link has been used or has expired: make a new one")
            if player == former:
                raise ScoredleError("This device is linked already: open the link on the other one")
            self._known.clear()
            (new := self._rows(player)).delete_link()
            old.delete_link()
            old.name_device(_hash(token), name, date.today())
            has_row = any(row["token"] == former for row in old.devices())
            if not (has_row or former.startswith(_UNNAMED)):
                old.adopt_device(former)
            old.hand_over_devices(player)
            added, _ = add(new, old.games(), all_documents(old))
            old.delete_all()
        return added

    def remove(self, player: str, device: str, token: str) -> None:
        """The device starts again, as a new player with no games."""
        if device not in (one.id for one in self.listed(player, token) if not one.is_this):
            raise ScoredleError("That device is no longer linked")
        with (rows := self._rows(player)).transaction():
            self._known.clear()
            rows.delete_link()
            self._rows(_UNNAMED + secrets.token_hex(16)).adopt_device(device)

    def forget(self, player: str) -> None:
        """Delete all that is stored of a player."""
        with (rows := self._rows(player)).transaction():
            self._known.clear()
            rows.delete_all()
            rows.delete_link()
            # Without its row, a removed first device would be the player that it named again.
            rows.forget_devices(_UNNAMED + secrets.token_hex(16))
        self._database.scrub()

    def _rows(self, player: str) -> Repository:
        return Repository(self._database, player)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]
