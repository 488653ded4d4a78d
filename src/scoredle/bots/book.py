"""The opening books: proven best openers and a best strategy, made by tools/build_books.py."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scoredle.bots.games import PlayedGame
from scoredle.game.position import Position

FOLDER = Path(__file__).parent / "books"
INDEX = FOLDER / "index.json"


@dataclass(frozen=True)
class Book:
    name: str
    openers: list[tuple[str, int, int]]  # guess, losses and total, the best first

    @property
    def tree_path(self) -> Path:
        return FOLDER / f"{self.name}.txt"

    def games(self) -> list[PlayedGame]:
        lines = [tuple(line.split(",")) for line in self.tree_path.read_text("utf-8").split()]
        return [PlayedGame(words[-1], words) for words in lines]


def book_key(position: Position) -> str:
    """All that best play from the start depends on. Names of lists do not matter."""
    return f"{position.dictionary._fingerprint} {position.mode} {position.max_guesses}"


def find_book(position: Position) -> Book | None:
    """The book that starts at exactly this position, if there is one."""
    return None if position.clues else _books().get(book_key(position))


@cache
def _books() -> dict[str, Book]:
    entries = json.loads(INDEX.read_text("utf-8"))
    return {
        entry["key"]: Book(name, [tuple(opener) for opener in entry["openers"]])
        for name, entry in entries.items()
    }
