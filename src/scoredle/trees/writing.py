"""Writing a strategy as a leaderboard list, as JSON, as a Graphviz graph or as a cheat sheet."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from scoredle.errors import ArgumentError, TreeFileError
from scoredle.files import FilePath, check_writable, write_atomically
from scoredle.game.position import Position
from scoredle.phrases import listing
from scoredle.trees.sheets import cheat_sheet
from scoredle.trees.tree import PlayedGame, Tree

JSON_FORMAT, JSON_VERSION = "scoredle-tree", 1


def write_tree(path: FilePath, games: Iterable[PlayedGame], position: Position) -> None:
    """Write the games of a strategy for `position`, atomically, in the format of the file's ending.

    They may be a solution's `tree` or a simulation's `played`.
    """
    if not games:
        raise ArgumentError("There is no tree to write: ask for one with solve(tree=True)")
    check_tree_path(path)
    text = _FORMATS[Path(path).suffix.lower()](Tree(dict.fromkeys(games)), position)
    write_atomically(path, text, TreeFileError)


def check_tree_path(path: FilePath) -> None:
    if Path(path).suffix.lower() not in _FORMATS:
        raise TreeFileError(f"Cannot write {path}: a tree's name ends in {listing(_FORMATS, 'or')}")
    check_writable(path, TreeFileError)


def is_sheet(path: FilePath) -> bool:
    return _FORMATS.get(Path(path).suffix.lower()) is cheat_sheet


def _as_lines(tree: Tree, position: Position) -> str:
    """Every line ends in its answer, so that of a lost game has one word more than is allowed."""
    lines = (game.guesses if game.won else (*game.guesses, game.answer) for game in tree)
    return "".join(",".join(line) + "\n" for line in lines)


def _as_json(tree: Tree, position: Position) -> str:
    document = {
        "format": JSON_FORMAT,
        "version": JSON_VERSION,
        "words": position.dictionary.name,
        "mode": position.mode,
        "max_guesses": position.max_guesses,
        "clues": list(map(str, position.clues)),
        "tree": _nest(tree),
    }
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def _nest(tree: Tree) -> dict[str, Any]:
    branches = {pattern: _nest(branch) for pattern, branch in tree.branches.items()}
    node = {"guess": tree.guess, "wins": tree.wins, "lost": tree.lost, "next": branches}
    return {key: value for key, value in node.items() if value}


def _as_dot(tree: Tree, position: Position) -> str:
    numbers = count(1)

    def draw(node: Tree, number: int) -> Iterator[str]:
        lost = f"\\nlost: {' '.join(node.lost)}" if node.lost else ""
        yield f'  n{number} [label="{node.guess}{lost}"{", peripheries=2" * node.wins}];'
        for pattern, branch in node.branches.items():
            yield f'  n{number} -> n{(child := next(numbers))} [label="{pattern}"];'
            yield from draw(branch, child)

    body = "\n".join(draw(tree, 0))
    return f"digraph strategy {{\n  rankdir=LR;\n  node [shape=box];\n{body}\n}}\n"


_FORMATS: dict[str, Callable[[Tree, Position], str]] = {
    ".txt": _as_lines,
    ".csv": _as_lines,
    ".json": _as_json,
    ".dot": _as_dot,
    ".html": cheat_sheet,
}
