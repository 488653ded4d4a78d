"""Drawing several boards side by side."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from scoredle.cli.terminal import columns
from scoredle.cli.tiles import Tiles, prior_line
from scoredle.game.position import Position
from scoredle.phrases import listing, plural
from scoredle.reviews.boards import BoardsReview

COUNTS_LEGEND = "Beside each row: words left/likely."
_GAP = 2  # what `columns` leaves


def draw_boards(
    tiles: Tiles, boards: Sequence[Position], width: int, show_counts: bool, first_row: int = 0
) -> Text:
    """The rows from `first_row` on, wrapped to `width` in bands of about equal length."""
    blocks: list[list[Text]] = [
        [Text(f"Board {number}", style="dim"), *rows]
        for number, board in enumerate(boards, 1)
        if (rows := [_row(tiles, after, show_counts) for after in board.history[first_row + 1 :]])
    ]
    widest = max(line.cell_len for block in blocks for line in block)
    bands = -(-len(blocks) // max((width + _GAP) // (widest + _GAP), 1))
    across = -(-len(blocks) // bands)
    for block in blocks:
        block[0].pad_right(widest - block[0].cell_len)  # so that the bands line up
    return Text("\n\n").join(
        columns(*zip_longest(*blocks[start : start + across], fillvalue=Text()), heading=False)
        for start in range(0, len(blocks), across)
    )


def show_boards_review(out: Console, tiles: Tiles, result: BoardsReview) -> None:
    guesses = plural(len(result.turns), "guess", "guesses")
    outcome = "won in" if result.won else "lost after" if result.over else "unfinished after"
    out.print(f"{len(result.boards)} boards: {outcome} {guesses}")
    out.print(f"{prior_line(result.boards[0].position.dictionary)}{COUNTS_LEGEND}\n")
    out.print(draw_boards(tiles, [board.position for board in result.boards], out.width, True))
    if result.over and not result.won:
        missed = (tiles.capitals(board.answer or "") for board in result.boards if not board.won)
        out.print(f"\nNot found: {listing(missed)}.")


def _row(tiles: Tiles, after: Position, show_counts: bool) -> Text:
    counted = show_counts and not after.won
    left = f" {after.valid_count:,}/{after.likely_count:,}" if counted else ""
    return tiles.row(after.clues[-1]) + left
