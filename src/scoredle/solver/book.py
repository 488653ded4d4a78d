"""The opening books: proven best openers and a best strategy, made by tools/build_books.py."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from scoredle.game.position import Position, key_of
from scoredle.solver.bounds import REVISION, Bounds, Value
from scoredle.trees.costs import Cost
from scoredle.trees.tree import PlayedGame, Tree

FOLDER = Path(__file__).parent / "books"
INDEX = FOLDER / "index.json"


@dataclass(frozen=True)
class Book:
    name: str
    openers: list[Value]  # the best first

    @property
    def tree_path(self) -> Path:
        return FOLDER / f"{self.name}.txt"

    @property
    def values_path(self) -> Path:
        return FOLDER / f"{self.name}-values.txt"

    @cached_property
    def tree(self) -> Tree:
        lines = [tuple(line.split(",")) for line in self.tree_path.read_text("utf-8").split()]
        return Tree(PlayedGame(words[-1], words) for words in lines)

    @cached_property
    def values(self) -> dict[str, Cost]:
        """The costs of the best openers, and of those that tools/value_openers.py has added."""
        text = self.values_path.read_text("utf-8") if self.values_path.exists() else ""
        rows, weight = map(str.split, text.splitlines()), self.openers[0].cost.weight
        added = {guess: Cost(int(losses), int(total), weight) for guess, losses, total in rows}
        return added | {value.guess: value.cost for value in self.openers}


def find_book(position: Position) -> Book | None:
    """The book that starts at exactly this position, if there is one."""
    return _books().get((key_of(position), REVISION))


def related_trees(position: Position) -> list[Tree]:
    """The books' trees that may be played here too, although the answers weigh differently."""
    if position.clues or position.mode is Mode.STRICT:
        return []
    modes, lists = {Mode.HARD, position.mode}, fingerprint(position.dictionary, weighted=False)
    return [
        book.tree
        for key, book in _books().items()
        if key[0].split()[1:] in ([mode, str(position.max_guesses)] for mode in modes)
        and _index()[book.name]["lists"] == lists
    ]


@cache
def _index() -> dict[str, Any]:
    return dict(json.loads(INDEX.read_text("utf-8")))


@cache
def _books() -> dict[tuple[str, int], Book]:
    books = {}
    for name, entry in _index().items():
        costs = {
            guess: Cost(lost, total, entry["weight"]) for guess, lost, total in entry["openers"]
        }
        openers = [Value(guess, Bounds(cost, cost), cost) for guess, cost in costs.items()]
        books[entry["key"], entry["revision"]] = Book(name, openers)
    return books
