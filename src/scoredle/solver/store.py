"""What searches have found, kept so that nobody waits for it twice.

It is one SQLite file in the cache folder, which any number of processes share. It only ever saves
time: if it is missing, busy or damaged, the search is simply done again.
"""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs

from scoredle.game.position import Position, key_of
from scoredle.solver.bounds import REVISION

VERSION = 1
MAX_BYTES = 50_000_000

_WAIT_SECONDS = 0.5
_SCHEMA = "CREATE TABLE IF NOT EXISTS findings (key BLOB PRIMARY KEY, text TEXT, checksum BLOB)"
_DROP_OLDEST = """DELETE FROM findings WHERE rowid <=
    (SELECT (3 * min(rowid) + max(rowid)) / 4 FROM findings)"""


def store_path() -> Path:
    folder = os.environ.get("SCOREDLE_CACHE") or platformdirs.user_cache_dir("scoredle")
    return Path(folder, f"values-{VERSION}.db")


def recall(position: Position, question: str, work: int | None) -> Any:
    """The answer that was kept, if it is final or took at least this much `work`; else None."""
    key = _key(position, question)
    with _connection() as connection:
        for text, checksum in connection.execute(
            "SELECT text, checksum FROM findings WHERE key = ?", [key]
        ):
            if checksum == _digest(key, text):
                spent, answer = json.loads(text)
                return answer if spent is None or (work is not None and spent >= work) else None
    return None


def keep(position: Position, question: str, work: int | None, answer: Any) -> None:
    """`work` is what the answer took, or None if more could not change it."""
    key, text = _key(position, question), json.dumps([work, answer], separators=(",", ":"))
    with _connection() as connection, connection:
        connection.execute(
            "REPLACE INTO findings VALUES (?, ?, ?)", [key, text, _digest(key, text)]
        )
        pages, free, size = (
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
        if (pages - free) * size > MAX_BYTES:
            connection.execute(_DROP_OLDEST)


def _key(position: Position, question: str) -> bytes:
    return _digest(REVISION, key_of(position), question)


def _digest(*parts: object) -> bytes:
    return hashlib.sha256(repr(parts).encode()).digest()[:16]


@contextmanager
def _connection() -> Iterator[sqlite3.Connection]:
    """Swallows the file's faults. One that cannot be opened is stood in for by an empty one."""
    try:
        store_path().parent.mkdir(parents=True, exist_ok=True)
        connection = _open(store_path())
    except (OSError, sqlite3.Error) as error:
        _discard_if_damaged(error)
        connection = _open(":memory:")
    try:
        with closing(connection):
            yield connection
    except sqlite3.Error as error:
        _discard_if_damaged(error)


def _open(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, _WAIT_SECONDS)
    try:
        connection.execute("PRAGMA synchronous = OFF")  # each row has a checksum instead
        connection.execute(_SCHEMA)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _discard_if_damaged(error: Exception) -> None:
    passing = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_CANTOPEN")
    if isinstance(error, sqlite3.Error) and not getattr(error, "sqlite_errorname", "").startswith(
        passing
    ):
        with suppress(OSError):
            store_path().unlink()
