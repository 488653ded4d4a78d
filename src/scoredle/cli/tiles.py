"""Drawing clues, keyboards and word counts."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from scoredle.cli.terminal import can_print, columns
from scoredle.game.boards import AnyPosition
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.phrases import listing, percent, plural, word_list
from scoredle.reviews.boards import BoardsReview
from scoredle.rules.clues import Clue, best_colours, tiles
from scoredle.rules.patterns import CORRECT, MISPLACED, WRONG
from scoredle.words.dictionary import Dictionary
from scoredle.words.priors import COMMON, FLAT

# Each tile's background among 256 colours, and among 16, where Rich's own choice would be grey.
_COLOURS = {CORRECT: (71, 2), MISPLACED: (178, 11), WRONG: (240, 8)}
_HIGH_CONTRAST = {CORRECT: (208, 9), MISPLACED: (117, 14), WRONG: (240, 8)}
_SYMBOLS = {CORRECT: "[{}]", MISPLACED: "({})", WRONG: " {} "}

COUNTS_LEGEND = "Beside each row: words left/likely."
_GAP = 2  # what `columns` leaves


class Tiles:
    """Letters in colour or, where the console has none, in brackets."""

    def __init__(self, console: Console, dictionary: Dictionary, high_contrast: bool) -> None:
        self.capitals = dictionary.capitals
        self._lexicon = dictionary.lexicon
        self.coloured = console.color_system is not None and not console.no_color
        has_few = console.color_system in ("standard", "windows")
        self._styles = {
            tile: f"bold {'bright_white' if tile == WRONG else 'black'} on color({pair[has_few]})"
            for tile, pair in (_HIGH_CONTRAST if high_contrast else _COLOURS).items()
        }

    def tile(self, letter: str, colour: str) -> Text:
        if self.coloured:
            return Text.assemble((f" {self.capitals(letter)} ", self._styles[colour]))
        return Text(_SYMBOLS[colour].format(self.capitals(letter)))

    def row(self, clue: Clue) -> Text:
        return Text().join(self.tile(letter, colour) for letter, colour in tiles(clue))

    def legend(self) -> Text:
        return Text.assemble(
            self.tile("a", CORRECT),
            " right place   ",
            self.tile("b", MISPLACED),
            " wrong place   ",
            self.tile("c", WRONG),
            " not in the word",
        )

    def keyboard(self, clues: Iterable[Clue]) -> Text:
        """Each letter's best colour so far."""
        shown = best_colours(clues)
        return Text("\n").join(
            Text(" " * indent) + Text().join(self._key(letter, shown.get(letter)) for letter in row)
            for indent, row in enumerate(self._lexicon.keyboard)
        )

    def _key(self, letter: str, colour: str | None) -> Text:
        if colour is None:
            return Text(f" {self.capitals(letter)} ")
        if colour == WRONG and not self.coloured:
            return Text(" . ")
        return self.tile(letter, colour)


def share_tiles(high_contrast: bool) -> str:
    """The tiles for a share text that this terminal can print."""
    if not can_print("🟩"):
        return "letters"
    return "high-contrast" if high_contrast else "normal"


def prior_line(dictionary: Dictionary, usual: str = FLAT.name) -> str:
    """A line that names the prior, or nothing for the flat one and the command's `usual` one."""
    prior = dictionary.prior
    return f"Prior {prior.name}: {prior.note}.\n" if prior.weights and prior.name != usual else ""


def likely_words(position: Position, most: int | None = None) -> str:
    """The candidates; if their chances differ, the likeliest first and with those."""
    if len(set(position.probabilities.values())) <= 1:
        return word_list(position.candidates, most)
    chances = position.probabilities.items()
    return word_list([f"{word} {percent(chance)}" for word, chance in chances], most, ", ")


def words_left(position: Position, most: int | None = None) -> str:
    """The likely words, then the other valid ones; of each, no more than `most`."""
    text = f"{'Valid' if position.widened else 'Likely'}: {likely_words(position, most)}"
    others = sorted(set(position.valid).difference(position.candidates))
    return f"{text}\nAlso valid: {word_list(others, most)}" if others else text


def each_board(position: AnyPosition, describe: Callable[[Position], str]) -> str:
    """A text for each open board, under its number if there are several."""
    if len(position.boards) == 1:
        return describe(position.boards[0])
    numbered = enumerate(position.boards, 1)
    return "\n".join(f"Board {n}: {describe(board)}" for n, board in numbered if not board.won)


def histogram(wins: dict[int, int], losses: int, width: int = 40) -> str:
    """A bar for the games won with each number of guesses, and one for those lost."""
    fewest, most = min(wins, default=1), max(wins, default=1)
    counted = range(fewest if fewest >= DEFAULT_MAX_GUESSES else 1, most + 1)
    games = {str(guesses): wins.get(guesses, 0) for guesses in counted}
    if losses:
        games["X"] = losses
    block = "█" if can_print("█") else "#"
    highest, indent = max(*games.values(), 1), max(map(len, games))
    return "\n".join(
        f"{label:>{indent}} {block * -(-count * width // highest)} {count:,}"
        for label, count in games.items()
    )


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
    out.print(f"{prior_line(result.boards[0].position.dictionary, COMMON)}{COUNTS_LEGEND}\n")
    out.print(draw_boards(tiles, [board.position for board in result.boards], out.width, True))
    if result.over and not result.won:
        missed = (tiles.capitals(board.answer or "") for board in result.boards if not board.won)
        out.print(f"\nNot found: {listing(missed)}.")


def _row(tiles: Tiles, after: Position, show_counts: bool) -> Text:
    counted = show_counts and not after.won
    left = f" {after.valid_count:,}/{after.likely_count:,}" if counted else ""
    return tiles.row(after.clues[-1]) + left
