"""Guessing which tile was mistyped."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, cast

from scoredle.errors import ScoredleError
from scoredle.game.boards import Either, read_patterns
from scoredle.game.state import admitting
from scoredle.results import result
from scoredle.rules.clues import split_clue
from scoredle.rules.patterns import LetterStatus, is_win, read_pattern

OBSCURE = "Only obscure words fit these colours, so a tile may be wrong"

_BoardsRow = tuple[str, tuple[str, ...]]  # a guess, and its pattern on each board


@result
class Correction(Generic[Either]):
    """Giving one tile another colour leads to `position`. Boards, rows and tiles count from 1."""

    board: int
    row: int
    tile: int
    colour: LetterStatus
    position: Either
    was: LetterStatus


def corrections(start: Either, clues: Sequence[tuple[str, str]]) -> list[Correction[Either]]:
    """The single-tile changes after which some word fits `clues`; the most likely words first.

    `start` gives the word list and the rules.
    """
    read: list[_BoardsRow] = []
    start = admitting(start, *(split_clue(clue)[0] for clue in clues))
    is_open, length = [True] * len(start.boards), start.dictionary.length
    for row, (guess, text) in enumerate(map(split_clue, clues), 1):
        several = len(is_open) > 1
        shown = (
            read_patterns(text, is_open, row, length) if several else (read_pattern(text, length),)
        )
        read.append((start.dictionary.lookup(guess), shown))
        is_open = [not is_win(pattern) for pattern in shown]
    boards = range(len(start.boards))
    faulty = [board for board in boards if not _fits(start, read, board)]

    def words_left(fix: Correction[Either]) -> tuple[int, int]:
        board = fix.position.boards[fix.board - 1]
        return board.likely_count, board.valid_count

    found = [fix for board in faulty[:1] or boards for fix in _try_tiles(start, read, board)]
    return sorted(found, key=words_left, reverse=True)


def _try_tiles(start: Either, rows: list[_BoardsRow], board: int) -> Iterator[Correction[Either]]:
    for row, (guess, shown) in enumerate(rows):
        for tile, old in enumerate(pattern := shown[board]):
            for colour in (status for status in LetterStatus if status != old):
                mended = pattern[:tile] + colour + pattern[tile + 1 :]
                changed = list(rows)
                changed[row] = guess, (*shown[:board], mended, *shown[board + 1 :])
                # Most changes fail on their own board, which is quicker to find out.
                if _fits(start, changed, board) and (position := _attempt(start, changed)):
                    yield Correction(
                        board + 1, row + 1, tile + 1, colour, position, LetterStatus(old)
                    )


def _fits(start: Either, rows: list[_BoardsRow], board: int) -> bool:
    own = ((guess, (shown[board],)) for guess, shown in rows if shown[board])
    return _attempt(start.boards[board], own) is not None


def _attempt(start: Either, rows: Iterable[_BoardsRow]) -> Either | None:
    try:
        return cast(Either, start.with_clues((guess, ",".join(shown)) for guess, shown in rows))
    except ScoredleError:
        return None
