"""Reading the rows of a game from a screenshot."""

import io
import math
import re
import warnings
from collections.abc import Iterator
from itertools import repeat
from typing import BinaryIO

import numpy as np

from scoredle.errors import ImageError
from scoredle.files import FilePath, read_bytes
from scoredle.game.state import DEFAULT_MAX_GUESSES, check_max_guesses
from scoredle.importers.screenshots.clues import as_seen, decode
from scoredle.importers.screenshots.grid import find_grids
from scoredle.importers.screenshots.pixels import Pixels, reduced
from scoredle.importers.screenshots.rows import SeenBoard
from scoredle.parallel import Budget
from scoredle.rules.clues import Clue
from scoredle.words.dictionary import Dictionary, or_default

MAX_BYTES, MAX_PIXELS = 20_000_000, 8192 * 6144  # what phones call 50 megapixels

_FIRST_LOOK, _CLOSEST_LOOK = 250_000, 9_000_000  # pixels
_CLEAR_TILE = 20  # pixels across, at which no square is missed
_FAINT_EDGE = 10  # below a dark tile's contrast behind a dialog
_STRONG_EDGE = 26  # above the noise that JPEG leaves on a small tile
_MOST_GRIDS = 8
_WORK_PER_PIXEL = 220
_PPM_HEADER = re.compile(rb"P6\n([1-9]\d{0,9}) ([1-9]\d{0,9})\n255\n")
_TOO_LARGE = f"The picture has over {MAX_PIXELS // 1_000_000} megapixels: crop it"


def read_screenshot(
    source: FilePath | bytes | BinaryIO,
    dictionary: Dictionary | None = None,
    *,
    max_guesses: int = DEFAULT_MAX_GUESSES,
) -> tuple[Clue, ...]:
    """The played rows of the board in a PNG, JPEG, WebP, AVIF or binary PPM picture.

    In a grid without letters each clue's guess is empty. Raises ImageError, which names the row,
    rather than drop or guess one.
    """
    return read_board(source, or_default(dictionary), check_max_guesses(max_guesses), Budget())


def read_board(
    source: FilePath | bytes | BinaryIO,
    dictionary: Dictionary,
    limit: int,
    budget: Budget,
) -> tuple[Clue, ...]:
    board = _find_board(picture := _open(source, budget), dictionary.length)
    if board.has_turned_letters:
        board = _find_board(picture[::-1, ::-1], dictionary.length)
    if board.goes_on_after_first_win:
        raise ImageError(
            "The top row is all green, but others follow: the picture may be upside down"
        )
    rows = board.read()
    seen = tuple(as_seen(row, dictionary) for row in rows)
    try:
        if hidden := board.hidden_row(limit):
            unknown = Clue("?" * dictionary.length, "?" * dictionary.length)
            seen = (*seen[: hidden - 1], unknown, *seen[hidden - 1 :])
            raise ImageError(f"Row {hidden} is hidden, painted over or cut off", rows=(hidden,))
        if board.has_letters:
            return decode(rows, dictionary)
        for number, clue in enumerate(seen, 1):
            if "?" in clue.pattern:
                raise ImageError(f"Row {number} has a colour that cannot be read", rows=(number,))
    except ImageError as error:
        error.seen = seen
        raise
    return tuple(Clue("", clue.pattern) for clue in seen)


def _open(source: FilePath | bytes | BinaryIO, budget: Budget) -> Pixels:
    data = read_bytes(
        io.BytesIO(source) if isinstance(source, bytes) else source, ImageError, MAX_BYTES
    )
    return _from_ppm(data) if data.startswith(b"P6\n") else _decompressed(data, budget)


def _from_ppm(data: bytes) -> Pixels:
    """The form in which a browser hands over a picture that it has decoded."""
    if not (header := _PPM_HEADER.match(data)):
        raise ImageError("The picture's PPM header is damaged: it needs P6, a size and 255")
    width, height = map(int, header.groups())
    if width * height > MAX_PIXELS:
        raise ImageError(_TOO_LARGE)
    if len(data) - header.end() != 3 * width * height:
        raise ImageError("The picture is damaged or cut off")
    return np.frombuffer(data, np.uint8, offset=header.end()).reshape(height, width, 3)


def _decompressed(data: bytes, budget: Budget) -> Pixels:
    try:
        from PIL import Image, ImageOps, UnidentifiedImageError
    except ImportError:  # as in a browser
        raise ImageError("This is not a binary PPM picture, and others need Pillow") from None
    try:
        with warnings.catch_warnings(action="ignore"):  # of size, which is checked here
            picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "AVIF"))
            if picture.width * picture.height > MAX_PIXELS:
                raise ImageError(_TOO_LARGE)
            budget.spend(_WORK_PER_PIXEL * picture.width * picture.height)
            ImageOps.exif_transpose(picture, in_place=True)
            width, height = picture.size
            pixels, lines = np.empty((height, width, 3), np.uint8), 1 + 250_000 // width
            for top in range(0, height, lines):  # all at once would take two more copies
                band = picture.crop((0, top, width, min(top + lines, height)))
                pixels[top : top + lines] = np.asarray(band.convert("RGB"))
            return pixels
    except Image.DecompressionBombError:
        raise ImageError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise ImageError("This is not a PNG, JPEG, WebP or AVIF picture") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise ImageError("The picture is damaged or cut off") from None


def _find_board(picture: Pixels, length: int) -> SeenBoard:
    best, is_empty = list[SeenBoard](), False
    factors = list(_reductions(math.prod(picture.shape[:2])))
    for factor, edge in [*zip(factors, repeat(_FAINT_EDGE)), (factors[-1], _STRONG_EDGE)]:
        grids = find_grids(reduced(picture, factor), length, edge)[:_MOST_GRIDS]
        boards = [SeenBoard(picture, grid.scaled(factor)) for grid in grids]
        is_empty |= any(len(board.grid.ys) > 2 and not board.played for board in boards)
        lettered = [board for board in boards if board.played and board.has_letters]
        lettered = [b for b in lettered if b.is_coloured or len(b.grid.ys) > 1] or lettered[:1]
        best = (
            lettered
            or [b for b in boards if b.is_coloured or (b.played and len(b.grid.ys) > 3)]
            or best
        )
        if best and best[0].grid.width >= _CLEAR_TILE * factor:
            break
    if not best and is_empty:
        raise ImageError("The board in this picture has no played row")
    if not best:
        raise ImageError(f"There is no board with rows of {length} tiles in this picture")
    # A board has more squares than a scrap of its keyboard, and larger ones than its own share.
    best.sort(key=lambda board: -board.grid.squares * board.grid.width)
    sizes = [board.grid.squares * board.grid.width for board in best if board.is_coloured]
    if sizes[1:] and sizes[1] > 0.7 * sizes[0]:
        raise ImageError("This picture has several boards: crop it to one")
    return best[0]


def _reductions(pixels: int) -> Iterator[int]:
    """A small copy is quick, and shows all but small tiles."""
    factor = max(round(math.sqrt(pixels / _FIRST_LOOK)), 1)
    while factor and pixels / factor**2 <= _CLOSEST_LOOK:
        yield factor
        factor = (factor + 1) // 2 if factor > 1 else 0
