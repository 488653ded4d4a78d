"""Reading a strategy file into lines of play. Nothing here judges them."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from scoredle.errors import TreeFileError
from scoredle.files import FilePath
from scoredle.files.text import read_text, tidy
from scoredle.rules.letters import USUAL_LENGTH, word_length
from scoredle.trees.writer import JSON_FORMAT, JSON_VERSION

_SELBY_PATTERN = re.compile(r"([BYG]+)(\d{1,9})", re.IGNORECASE)
MAX_DEPTH = 200


class Line(NamedTuple):
    """The words played against one answer, which is the last, and any patterns claimed for them."""

    place: str
    words: tuple[str, ...]
    patterns: tuple[str, ...] = ()
    fault: str | None = None


class TreeFile(NamedTuple):
    """The lines of a file, and the position that it says they are for."""

    lines: list[Line]
    words: str | None = None
    mode: str | None = None
    max_guesses: int | None = None
    clues: tuple[str, ...] = ()
    length: int = USUAL_LENGTH
    first_turn: int = 1  # Selby's layout numbers them


def read_tree(path: FilePath) -> TreeFile:
    text = re.sub(r"(?m)^(?:```|//).*", "", tidy(read_text(path, TreeFileError)))
    if text.lstrip().startswith("digraph"):
        raise TreeFileError(f"{path} is a drawing: verify a .txt, .csv or .json tree instead")
    if text.lstrip().startswith("{"):
        return _read_json(text, path)
    numbered = [
        (f"line {number}", line)
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip(' \t,;"') and not line.lstrip('"').startswith(("#", "sep="))
    ]
    if not numbered:
        raise TreeFileError(f"{path} is empty: it needs a line for each answer")
    for top, (_, line) in enumerate(numbered[:5]):  # titles may stand above
        if len(tokens := line.split()) > 1 and (mark := _SELBY_PATTERN.fullmatch(tokens[1])):
            return TreeFile(
                list(_selby_lines(numbered[top:], int(mark[2]))), first_turn=int(mark[2])
            )
    return TreeFile(
        [Line(place, tuple(re.findall(r"[^\s,;|.\"]+", line))) for place, line in numbered]
    )


def _selby_lines(numbered: list[tuple[str, str]], first_turn: int) -> Iterator[Line]:
    """`salet BBBBB1 courd BBBBB2 ...`, where leading blanks stand for the line above."""
    above = ""
    for place, line in numbered:
        blanks = len(line := line.expandtabs()) - len(line.lstrip(" "))
        above = above[:blanks] + line[blanks:]
        tokens = above.split()
        marks = [_SELBY_PATTERN.fullmatch(token) for token in tokens[1::2]]
        patterns = tuple(mark[1].upper().replace("B", "N") for mark in marks if mark)
        turns = [mark and int(mark[2]) for mark in marks]
        well_formed = turns == list(range(first_turn, first_turn + len(tokens[::2])))
        fault = None if well_formed else "each word needs its pattern and turn, as in salet BBYBG1"
        yield Line(place, tuple(tokens[::2]), patterns, fault)


def _read_json(text: str, path: FilePath) -> TreeFile:
    try:
        document = json.loads(text)
        if document.get("format") != JSON_FORMAT:
            raise TreeFileError(f"{path} is JSON, but not a tree that Scoredle wrote")
        if document["version"] > JSON_VERSION:
            raise TreeFileError(f"{path} was written by a newer Scoredle: upgrade to read it")
        return TreeFile(
            list(_json_lines(document["tree"], (), ())),
            document["words"].strip(),
            document["mode"].strip().lower(),
            int(document["max_guesses"]),
            tuple(map(str, document["clues"])),
            word_length(document["tree"]["guess"]),
        )
    except json.JSONDecodeError as error:
        raise TreeFileError(f"{path} is not valid JSON: line {error.lineno}: {error.msg}") from None
    except KeyError as error:
        raise TreeFileError(f"{path} is damaged: the key {error} is missing") from None
    except (TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        raise TreeFileError(f"{path} is damaged: a value has the wrong type") from None


def _json_lines(node: Any, words: tuple[str, ...], patterns: tuple[str, ...]) -> Iterator[Line]:
    words = (*words, str(node["guess"]))
    if len(words) > MAX_DEPTH:
        raise TreeFileError(f"A game in this tree has over {MAX_DEPTH} guesses")
    place = f"after {' '.join(patterns)[:200]}" if patterns else "the first guess"
    if node.get("wins"):
        yield Line(place, words, patterns)
    for answer in node.get("lost", ()):
        yield Line(place, (*words, str(answer)), patterns)
    for pattern, child in node.get("next", {}).items():
        yield from _json_lines(child, words, (*patterns, pattern))
