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

from scoredle.game.position import key_of
from scoredle.solver.bounds import REVISION, Bounds, Value
from scoredle.solver.queries import Query
from scoredle.trees.tree import Cost

VERSION = 2
MAX_BYTES = 50_000_000

_WAIT_SECONDS = 0.5
_SCHEMA = "CREATE TABLE IF NOT EXISTS findings (key BLOB PRIMARY KEY, text TEXT, checksum BLOB)"
_DROP_OLDEST = """DELETE FROM findings WHERE rowid <=
    (SELECT (3 * min(rowid) + max(rowid)) / 4 FROM findings)"""


def store_path() -> Path:
    folder = os.environ.get("SCOREDLE_CACHE") or platformdirs.user_cache_dir("scoredle")
    return Path(folder, f"values-{VERSION}.db")


def recall(query: Query, work: int | None) -> list[Value] | None:
    """The answer that was kept, if it is final or took at least this much `work`."""
    key = _key(query)
    with _connection() as connection:
        for text, checksum in connection.execute(
            "SELECT text, checksum FROM findings WHERE key = ?", [key]
        ):
            if checksum == _digest(key, text):
                spent, rows = json.loads(text)
                if spent is None or (work is not None and spent >= work):
                    return [_read_value(*row) for row in rows]
    return None


def keep(query: Query, work: int | None, answer: list[Value]) -> None:
    """`work` is what the answer took, or None if more could not change it."""
    rows = [(one.guess, one.bounds.lower, one.cost, one.rivals, one.outlooks) for one in answer]
    key, text = _key(query), json.dumps([work, rows], separators=(",", ":"))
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


def _read_value(guess: str, lower: Any, upper: Any, rivals: Any, outlooks: Any) -> Value:
    return Value(guess, Bounds(Cost(*lower), Cost(*upper)), rivals and Cost(*rivals), outlooks)


def _key(query: Query) -> bytes:
    facts = (sorted(fact) if isinstance(fact, frozenset) else fact for fact in query.facts)
    return _digest(REVISION, key_of(query.position), *facts)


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
    connection = sqlite3.connect(path, timeout=_WAIT_SECONDS)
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
