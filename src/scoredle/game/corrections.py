"""Guessing which tile was mistyped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from scoredle.errors import ScoredleError
from scoredle.game.state import State
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import LetterStatus

AnyState = TypeVar("AnyState", bound=State)


@dataclass(frozen=True)
class Correction(Generic[AnyState]):
    """Giving one tile another colour leads to `position`. Boards, rows and tiles count from 1."""

    board: int
    row: int
    tile: int
    colour: LetterStatus
    position: AnyState


def corrections(start: AnyState, clues: Sequence[tuple[str, str]]) -> list[Correction[AnyState]]:
    """The single-tile changes after which some word fits `clues`; the most likely words first.

    `start` gives the word list and the rules.
    """
    read: list[Clue] = []
    for guess, pattern in clues:
        read.append(Clue(start.dictionary.lookup(guess), start._read_pattern(pattern, read)))
    boards = range(len(start.boards))
    faulty = [board for board in boards if not _fits(start, read, board)]

    def words_left(fix: Correction[AnyState]) -> tuple[int, int]:
        board = fix.position.boards[fix.board - 1]
        return board.likely_count, board.valid_count

    found = [fix for board in faulty[:1] or boards for fix in _try_tiles(start, read, board)]
    return sorted(found, key=words_left, reverse=True)


def _try_tiles(start: AnyState, clues: list[Clue], board: int) -> Iterator[Correction[AnyState]]:
    for row, (guess, joined) in enumerate(clues):
        patterns = joined.split(",")
        for tile, old in enumerate(pattern := patterns[board]):
            for colour in (status for status in LetterStatus if status != old):
                patterns[board] = pattern[:tile] + colour + pattern[tile + 1 :]
                changed = [*clues[:row], Clue(guess, ",".join(patterns)), *clues[row + 1 :]]
                # Most changes fail on their own board, which is quicker to find out.
                if _fits(start, changed, board) and (position := _attempt(start, changed)):
                    yield Correction(board + 1, row + 1, tile + 1, colour, position)


def _fits(start: State, clues: list[Clue], board: int) -> bool:
    own = (Clue(guess, pattern.split(",")[board]) for guess, pattern in clues)
    return _attempt(start.boards[board], [clue for clue in own if clue.pattern]) is not None


def _attempt(start: AnyState, clues: list[Clue]) -> AnyState | None:
    try:
        return start.with_clues(clues)
    except ScoredleError:
        return None
