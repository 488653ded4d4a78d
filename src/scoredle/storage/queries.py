"""Reading and writing rows of the table `games`, inside a transaction."""

from sqlite3 import Connection, DatabaseError

from scoredle.storage.records import COLUMNS, NYT, PLAYING, PRACTICE, SavedGame, flatten, unflatten

_PUT = f"REPLACE INTO games ({', '.join(COLUMNS)}) VALUES (:{', :'.join(COLUMNS)})"


def select(connection: Connection, where: str, *values: str) -> list[SavedGame]:
    rows = connection.execute(f"SELECT * FROM games WHERE {where}", values)
    try:
        return [unflatten({name: row[name] for name in COLUMNS}) for row in rows]
    except (ValueError, KeyError, AttributeError, TypeError) as error:
        raise DatabaseError(f"a game cannot be read: {error}") from None


def put(connection: Connection, saved: SavedGame) -> None:
    """Store a game, in place of any with its id or of the same puzzle."""
    connection.execute(_PUT, flatten(saved))


def merge(connection: Connection, game: SavedGame) -> bool:
    """Store a game from elsewhere, unless that would replace anything but its own beginning."""
    for old in select(connection, "id = ?", game.id) or same_puzzle(connection, game):
        count = len(old.guesses)
        continues = len(game.guesses) > count and game.guesses[:count] == old.guesses
        if old.status != PLAYING or not continues:
            return False
    put(connection, game)
    return True


def same_puzzle(connection: Connection, game: SavedGame) -> list[SavedGame]:
    """The game, if any, that stands for the same daily or NYT puzzle."""
    if game.kind == PRACTICE:
        return []
    that_day = select(connection, "kind = ? AND day = ?", game.kind, str(game.day))
    puzzle = (game.variant, game.words, game.length)
    return [
        old
        for old in that_day
        if game.kind == NYT or (old.variant, old.words, old.length) == puzzle
    ]
