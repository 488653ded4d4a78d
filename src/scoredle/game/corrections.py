"""Guessing which tile was mistyped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import LetterStatus


@dataclass(frozen=True)
class Correction:
    """Giving one tile another colour leads to `position`. Rows and tiles count from 1."""

    row: int
    tile: int
    colour: LetterStatus
    position: Position


def corrections(start: Position, clues: Sequence[tuple[str, str]]) -> list[Correction]:
    """The single-tile changes after which some word fits `clues`; the most likely words first.

    `start` gives the word list and the rules.
    """
    found = _try_tiles(start, [start._read_clue(*clue) for clue in clues])
    return sorted(found, key=lambda fix: (-fix.position.likely_count, -fix.position.valid_count))


def _try_tiles(start: Position, clues: list[Clue]) -> Iterator[Correction]:
    for row, (guess, pattern) in enumerate(clues):
        for tile, old in enumerate(pattern):
            for colour in (status for status in LetterStatus if status != old):
                changed = Clue(guess, pattern[:tile] + colour + pattern[tile + 1 :])
                try:
                    position = start.with_clues([*clues[:row], changed, *clues[row + 1 :]])
                except ScoredleError:
                    continue
                yield Correction(row + 1, tile + 1, colour, position)
