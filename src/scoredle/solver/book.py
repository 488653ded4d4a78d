"""The opening books: proven best openers and a best strategy, made by tools/build_books.py."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from scoredle.game.position import Position, key_of
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.rules.modes import Mode
from scoredle.solver.bounds import REVISION, Bounds, Value, regret
from scoredle.trees.tree import Cost, PlayedGame, Tree, extended
from scoredle.words.builtin import LIST_NAMES
from scoredle.words.dictionary import Dictionary, has_usual_guesses

FOLDER = Path(__file__).parent / "books"
INDEX = FOLDER / "index.json"


@dataclass(frozen=True)
class Book:
    name: str
    openers: list[Value]  # the best first
    familiar: Value  # the best of the familiar words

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

    def tree_for(self, position: Position) -> Tree | None:
        """The tree's part for a position, if it gets there and knows nearly all its candidates."""
        played = tuple(clue.guess for clue in position.clues)
        if played and played[0] != self.openers[0].guess:  # spares reading the tree
            return None
        candidates = set(position.candidates)
        tree = Tree(
            PlayedGame(game.answer, game.guesses[len(played) :])
            for game in self.tree
            if game.answer in candidates and game.guesses[: len(played)] == played
        )
        newcomers = candidates.difference(game.answer for game in tree)
        if len(newcomers) > len(tree) // 10:
            return None
        return extended(tree, sorted(newcomers), position.guesses_left)

    @cached_property
    def values(self) -> dict[str, tuple[int, int]]:
        """The losses and totals of the best openers, and of those from tools/value_openers.py."""
        cells = self.values_path.read_text("utf-8").split() if self.values_path.exists() else []
        costs = zip(map(int, cells[1::3]), map(int, cells[2::3]), strict=True)
        best = {value.guess: value.cost[:2] for value in (*self.openers, self.familiar)}
        return dict(zip(cells[::3], costs, strict=True)) | best

    def value(self, guess: str) -> Value | None:
        cost = self.values.get(guess)
        return cost and _proven([guess, *cost], self.familiar.cost.weight)


def opener_rank(position: Position, opener: Value) -> tuple[int, int] | None:
    """A proven opener's place among those whose values are shipped, and their number with it.

    Equals share a place. In hard mode most openers lose a game or two, and to put all of those
    last would rank SLATE below PIOUS, so there a lost game counts as it does in a regret.
    """
    if not ((book := find_book(position)) and book.values_path.exists() and opener.bounds.exact):
        return None
    own, others = opener.cost[:2], book.values.values()
    if position.mode is Mode.NORMAL:
        better = sum(other < own for other in others)
    else:
        better = sum(regret(*other[::-1]) < regret(*own[::-1]) for other in others)
    return better + 1, len(book.values) + (opener.guess not in book.values)


def find_book(position: Position) -> Book | None:
    """The book that starts at exactly this position, if there is one."""
    if position.clues:
        return None
    return _books().get((key_of(position, position.dictionary.lexicon.listed), REVISION))


def related_books(position: Position) -> list[Book]:
    """The books for the same playable words, whose play the mode allows, under any weights."""
    modes = {Mode.NORMAL: ("normal", "hard"), Mode.HARD: ("hard",)}.get(position.mode, ())
    dictionary = position.dictionary
    name = dictionary.lexicon.base_name
    if name not in LIST_NAMES or position.max_guesses < DEFAULT_MAX_GUESSES:
        return []
    is_same = dictionary.lexicon.listed.words == Dictionary.builtin(name).words
    if not (is_same and has_usual_guesses(dictionary)):
        return []
    wanted = [f"{name}{prior}-{mode}" for prior in ("", "-common", "-history") for mode in modes]
    return [book for book in _books().values() if book.name in wanted]


@cache
def _index() -> dict[str, Any]:
    return dict(json.loads(INDEX.read_text("utf-8")))


@cache
def _books() -> dict[tuple[str, int], Book]:
    books = {}
    for name, entry in _index().items():
        openers = [_proven(row, entry["weight"]) for row in entry["openers"]]
        familiar = _proven(entry["familiar"], entry["weight"])
        books[entry["key"], entry["revision"]] = Book(name, openers, familiar)
    return books


def _proven(row: list[Any], weight: int) -> Value:
    guess, losses, total = row
    cost = Cost(losses, total, weight)
    return Value(guess, Bounds(cost, cost), cost)
