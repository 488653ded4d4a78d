"""The opening books: proven best openers and a best strategy, made by tools/build_books.py."""

import json
from dataclasses import dataclass
from functools import cache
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
    tree_path: Path
    openers: list[Value]  # the best first

    def tree(self) -> Tree:
        lines = [tuple(line.split(",")) for line in self.tree_path.read_text("utf-8").split()]
        return Tree(PlayedGame(words[-1], words) for words in lines)


def find_book(position: Position) -> Book | None:
    """The book that starts at exactly this position, if there is one."""
    for name, entry in _index().items():
        if (entry["key"], entry["revision"]) == (key_of(position), REVISION):
            weight = sum(position.dictionary.weights(position.candidates))
            costs = {guess: Cost(lost, total, weight) for guess, lost, total in entry["openers"]}
            openers = [Value(guess, Bounds(cost, cost), cost) for guess, cost in costs.items()]
            return Book(FOLDER / f"{name}.txt", openers)
    return None


@cache
def _index() -> dict[str, Any]:
    return dict(json.loads(INDEX.read_text("utf-8")))
