"""Writing a strategy as a leaderboard list, as JSON or as a Graphviz graph."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from scoredle.bots.games import PlayedGame
from scoredle.errors import TreeFileError
from scoredle.files import FilePath, why_unwritable, write_atomically
from scoredle.game.position import Position
from scoredle.phrases import listing
from scoredle.rules.patterns import is_win, partition

JSON_FORMAT, JSON_VERSION = "scoredle-tree", 1

_Games = Sequence[PlayedGame]


def write_tree(path: FilePath, games: Iterable[PlayedGame], position: Position) -> None:
    """Write the games of a strategy for `position`, atomically, in the format of the file's ending.

    They may be a solution's `tree` or a simulation's `played`.
    """
    check_tree_path(path)
    text = _FORMATS[Path(path).suffix.lower()](list(dict.fromkeys(games)), position)
    write_atomically(path, text, TreeFileError)


def check_tree_path(path: FilePath) -> None:
    if Path(path).suffix.lower() not in _FORMATS:
        raise TreeFileError(f"Cannot write {path}: a tree's name ends in {listing(_FORMATS, 'or')}")
    if reason := why_unwritable(path):
        raise TreeFileError(f"Cannot write {path}: {reason}")


def as_lines(games: _Games, position: Position) -> str:
    """Every line ends in its answer, so that of a lost game has one word more than is allowed."""
    lines = (game.guesses if game.won else (*game.guesses, game.answer) for game in games)
    return "".join(",".join(line) + "\n" for line in lines)


def _as_json(games: _Games, position: Position) -> str:
    document = {
        "format": JSON_FORMAT,
        "version": JSON_VERSION,
        "words": position.dictionary.name,
        "mode": position.mode,
        "max_guesses": position.max_guesses,
        "clues": list(map(str, position.clues)),
        "tree": _nest(games, 0),
    }
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def _nest(games: _Games, depth: int) -> dict[str, Any]:
    guess = games[0].guesses[depth]
    node: dict[str, Any] = {"guess": guess}
    game_of = {game.answer: game for game in games}
    for pattern, answers in sorted(partition(guess, game_of).items()):
        group = [game_of[answer] for answer in answers]
        if is_win(pattern):
            node["wins"] = True
        elif len(group[0].guesses) == depth + 1:
            node.setdefault("lost", []).extend(answers)
        else:
            node.setdefault("next", {})[pattern] = _nest(group, depth + 1)
    return node


def _as_dot(games: _Games, position: Position) -> str:
    numbers = count(1)

    def draw(node: dict[str, Any], number: int) -> Iterator[str]:
        lost = f"\\nlost: {' '.join(node['lost'])}" if "lost" in node else ""
        border = ", peripheries=2" if "wins" in node else ""
        yield f'  n{number} [label="{node["guess"]}{lost}"{border}];'
        for pattern, child in node.get("next", {}).items():
            child_number = next(numbers)
            yield f'  n{number} -> n{child_number} [label="{pattern}"];'
            yield from draw(child, child_number)

    body = "\n".join(draw(_nest(games, 0), 0))
    return f"digraph strategy {{\n  rankdir=LR;\n  node [shape=box];\n{body}\n}}\n"


_FORMATS: dict[str, Callable[[_Games, Position], str]] = {
    ".txt": as_lines,
    ".csv": as_lines,
    ".json": _as_json,
    ".dot": _as_dot,
}
