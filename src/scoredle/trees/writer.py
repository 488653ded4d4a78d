"""Writing a strategy as a leaderboard list, as JSON, as a Graphviz graph or as a cheat sheet."""

import json
from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

from scoredle.errors import ArgumentError, TreeFileError
from scoredle.files import FilePath, check_writable, write_atomically
from scoredle.game.position import Position
from scoredle.markup import tiles_html
from scoredle.phrases import listing, plural
from scoredle.trees.tree import PlayedGame, Tree, cost_of
from scoredle.words.familiar import is_rare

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


def cheat_sheet(tree: Tree, position: Position) -> str:
    dictionary, cost = position.dictionary, cost_of(tree, position.dictionary)
    capitals = dictionary.capitals

    def branches(node: Tree) -> str:
        """The commonest pattern first."""
        weights = {shown: cost_of(part, dictionary).weight for shown, part in node.branches.items()}
        lines = []
        for shown in sorted(weights, key=lambda shown: -weights[shown]):
            part = node.branches[shown]
            lost = f" (or lost to {', '.join(map(capitals, part.lost))})" if part.lost else ""
            rarity = "uncommon · " * is_rare(dictionary, part.guess)
            line = (
                f"{tiles_html(capitals(node.guess), shown)}<b>{escape(capitals(part.guess))}</b>"
                f"<small>{rarity}{plural(len(part), 'word')}{escape(lost)}</small>"
            )
            inner = branches(part)
            lines.append(
                f"<details><summary>{line}</summary>{inner}</details>"
                if inner
                else f"<p>{line}</p>"
            )
        return "".join(lines)

    given = "".join(f"<p>{tiles_html(capitals(word), shown)}</p>" for word, shown in position.clues)
    facts = (
        f"{plural(len(tree), 'answer')} of {dictionary.name}, {position.mode} mode: "
        f"{cost.mean:.3f} guesses on average, {cost_of(tree).losses:,} lost."
    )
    content = (
        f"<header>{given}<h1>Play {escape(capitals(tree.guess))}</h1><div>{escape(facts)} "
        "Find your colours, and play the word beside them. The commonest come first."
        f"<span class=screen> Open a line to go on.</span></div></header>"
        f"<main>{branches(tree)}</main>"
    )
    return Path(__file__).with_name("sheet.html").read_text("utf-8").replace("$content", content)


_FORMATS: dict[str, Callable[[Tree, Position], str]] = {
    ".txt": _as_lines,
    ".csv": _as_lines,
    ".json": _as_json,
    ".dot": _as_dot,
    ".html": cheat_sheet,
}
