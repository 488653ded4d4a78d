"""The SQLite file: where it is, its schema, and safe access to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import RLock

from scoredle.errors import Fault, StorageError
from scoredle.files import data_folder

_APPLICATION_ID = 0x53434F52
_WAIT_SECONDS = 15

# Step n brings a file from version n to n + 1. Add steps; never edit one that was released.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            id TEXT PRIMARY KEY, day TEXT NOT NULL, kind TEXT NOT NULL, variant TEXT NOT NULL,
            words TEXT NOT NULL, length INTEGER NOT NULL, mode TEXT NOT NULL,
            max_guesses INTEGER NOT NULL, prior TEXT NOT NULL, answers TEXT NOT NULL,
            guesses TEXT NOT NULL, status TEXT NOT NULL, loss REAL, luck REAL
        )""",
        """CREATE UNIQUE INDEX one_a_day ON games (kind, day, variant, words, length)
            WHERE kind = 'daily'""",
        "CREATE UNIQUE INDEX one_puzzle_a_day ON games (day) WHERE kind = 'nyt'",
    ),
    (
        """CREATE TABLE grades (
            game TEXT NOT NULL, basis TEXT NOT NULL, grade TEXT NOT NULL, PRIMARY KEY (game, basis)
        )""",
    ),
    (  # Each row gets its player. Those so far are the owner's.
        """CREATE TABLE owned_games (
            player TEXT NOT NULL DEFAULT '',
            id TEXT NOT NULL, day TEXT NOT NULL, kind TEXT NOT NULL, variant TEXT NOT NULL,
            words TEXT NOT NULL, length INTEGER NOT NULL, mode TEXT NOT NULL,
            max_guesses INTEGER NOT NULL, prior TEXT NOT NULL, answers TEXT NOT NULL,
            guesses TEXT NOT NULL, status TEXT NOT NULL, loss REAL, luck REAL,
            PRIMARY KEY (player, id)
        )""",
        "INSERT INTO owned_games SELECT '', * FROM games ORDER BY rowid",
        "DROP TABLE games",
        "ALTER TABLE owned_games RENAME TO games",
        """CREATE UNIQUE INDEX one_a_day ON games (player, day, variant, words, length)
            WHERE kind = 'daily'""",
        "CREATE UNIQUE INDEX one_puzzle_a_day ON games (player, day) WHERE kind = 'nyt'",
        "CREATE INDEX by_day ON games (player, day)",
        "CREATE INDEX by_status ON games (player, status, day)",
        """CREATE TABLE owned_grades (
            player TEXT NOT NULL, game TEXT NOT NULL, basis TEXT NOT NULL, grade TEXT NOT NULL,
            PRIMARY KEY (player, game, basis)
        )""",
        "INSERT INTO owned_grades SELECT '', * FROM grades",
        "DROP TABLE grades",
        "ALTER TABLE owned_grades RENAME TO grades",
        "CREATE TABLE devices (token TEXT PRIMARY KEY, player TEXT NOT NULL)",
        "CREATE INDEX devices_of ON devices (player)",
        """CREATE TABLE links (
            player TEXT PRIMARY KEY, code TEXT NOT NULL UNIQUE, expires REAL NOT NULL
        )""",
    ),
    (
        """CREATE TABLE deleted_games (
            player TEXT PRIMARY KEY, day TEXT NOT NULL, game TEXT NOT NULL
        )""",
        "ALTER TABLE devices ADD COLUMN name TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE devices ADD COLUMN linked TEXT",
    ),
    (
        """CREATE TABLE documents (
            player TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (player, kind, name)
        )""",
    ),
    (
        "ALTER TABLE deleted_games ADD COLUMN successor TEXT",  # the id of what replaced it
        "ALTER TABLE deleted_games ADD COLUMN former TEXT",  # that game, before it was corrected
        "DROP INDEX by_day",
        "CREATE INDEX by_day ON games (player, day, answers)",
    ),
    (
        """CREATE UNIQUE INDEX one_for_each_language ON games (player, day, words)
            WHERE kind = 'elsewhere'""",
    ),
)


def default_path() -> Path:
    return data_folder() / "games.db"


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    return connection


class Database:
    """One connection, which threads take turns on. Without a path it lives in memory.

    It is opened by the first transaction that can, so a passing failure passes.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = RLock()
        self._connection: sqlite3.Connection | None = None
        self._in_transaction: sqlite3.Connection | None = None

    def close(self) -> None:
        """The next transaction, if there is one, opens the file again."""
        with self._lock:  # closing it under another thread's query crashes the process
            if self._connection:
                self._connection.close()
            self._connection = None

    def prepare_for_many(self) -> None:
        """A write-ahead log makes each move one append, and lets a backup run beside the server."""
        with self._lock, self._explaining():
            self._connection = self._connection or self._open()
            self._connection.execute("PRAGMA journal_mode = WAL")

    def scrub(self) -> None:
        """Empty the write-ahead log, which would keep what has been deleted."""
        with self._lock, self._explaining():
            if self._connection:
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        """All or nothing. Writers lock first, so what they read cannot change under them.

        Inside another transaction, it is part of that one.
        """
        with self._lock, self._explaining(), ExitStack() as stack:
            if self._in_transaction:
                yield self._in_transaction
                return
            try:
                connection = self._connection = self._connection or self._open()
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if write or is_busy or not (self.path and self.path.is_file()):
                    raise
                connection = stack.enter_context(closing(self._open(self._copy(self.path))))
            with connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                self._in_transaction = connection
                try:
                    yield connection
                finally:
                    self._in_transaction = None

    @staticmethod
    def _copy(path: Path) -> sqlite3.Connection:
        """In memory, where an older file can be migrated though its disk is read-only or full."""
        # Even to read a file that keeps a log, SQLite would make one.
        has_log = any(Path(f"{path}-{name}").exists() for name in ("wal", "journal"))
        address = f"{path.resolve().as_uri()}?{'mode=ro' if has_log else 'immutable=1'}"
        with closing(sqlite3.connect(address, uri=True)) as file:
            file.execute("SELECT 1 FROM sqlite_master")  # a copy would wait for ever on a lock
            file.backup(copy := _connect(":memory:"))
        return copy

    def _open(self, copy: sqlite3.Connection | None = None) -> sqlite3.Connection:
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = copy or _connect(self.path or ":memory:")
        with ExitStack() as on_failure:
            on_failure.callback(connection.close)
            connection.execute("PRAGMA secure_delete = ON")
            with connection:
                connection.execute("BEGIN")
                is_current = self._version(connection) == len(MIGRATIONS)
            if not is_current:
                self._migrate(connection)
            on_failure.pop_all()
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        """The schema version of a file that is ours, whole, and not from the future."""
        owner, version, verdict = (
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "quick_check(1)")
        )
        is_blank = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's own check")
        if owner != _APPLICATION_ID and not is_blank:
            raise sqlite3.DatabaseError("it belongs to another program")
        if version > len(MIGRATIONS):
            raise StorageError(Fault.GAMES_TOO_NEW.of(path=self.path))
        return int(version)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for step in MIGRATIONS[self._version(connection) :]:
                for statement in step:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", error)
            raise StorageError(
                Fault.GAMES_UNREACHABLE.of(path=self.path, cause=str(cause))
            ) from None
        except sqlite3.DatabaseError as error:
            raise StorageError(Fault.GAMES_DAMAGED.of(path=self.path, cause=str(error))) from None
