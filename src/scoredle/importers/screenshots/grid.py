"""Finding the board: patches of even colour that are equal squares, evenly spaced in rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scoredle.importers.screenshots.pixels import Pixels

_SMALLEST = 9  # pixels across the even part of a tile
_MOST_SQUARES = 1500
_SLACK = 0.16  # of a tile, in its size and in its place

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Boxes = NDArray[np.int64]  # left, top, right, bottom, and the pixels that belong to it


class Grid(NamedTuple):
    """`xs` and `ys` are the centres of the columns and of the rows in which squares were found."""

    xs: Floats
    ys: Floats
    width: float
    height: float
    step: float  # from one row to the next
    squares: int

    def scaled(self, factor: int) -> "Grid":
        xs, ys, width, height, step, squares = self
        return Grid(
            factor * xs, factor * ys, factor * width, factor * height, factor * step, squares
        )


def find_grids(pixels: Pixels, length: int, edge: int) -> list[Grid]:
    """Those with `length` columns, the ones with the most squares first."""
    squares = _squares(pixels, edge)
    chains = list(_chains(squares))
    rows = sorted((squares[one] for one in chains if len(one) == length), key=lambda row: row[0, 1])
    # A keyboard's keys can be of a tile's size, and in line with the board. Its rows are longer.
    keys = {at for one in chains if len(one) > length + 1 for at in one}
    squares = np.delete(
        squares, [*keys.difference(*(one for one in chains if len(one) == length))], 0
    )
    grids: list[Grid] = []
    for grid in sorted((_grid_around(row, squares) for row in rows), key=lambda one: -one.squares):
        if not any(_overlap(grid, other) for other in grids):
            grids.append(grid)
    return grids


def _squares(pixels: Pixels, edge: int) -> Floats:
    """The centre, the width and the height of each patch that may be a tile."""
    left, top, right, bottom, area = regions(even_pixels(pixels, edge)).T
    width, height = right - left, bottom - top
    is_tile = (np.minimum(width, height) >= _SMALLEST) & (area >= 0.3 * width * height)
    is_tile &= (width < 1.35 * height) & (height < 1.3 * width)
    found = np.column_stack([(left + right) / 2, (top + bottom) / 2, width + 2, height + 2])[
        is_tile
    ]
    largest: Floats = found[np.argsort(-found[:, 2], kind="stable")[:_MOST_SQUARES]]
    return largest


def _chains(squares: Floats) -> Iterator[list[int]]:
    """Evenly spaced neighbours, from left to right."""
    x, y, width, height = squares.T
    slack, ahead = _SLACK * width[:, None] + 1, x - x[:, None]
    is_next = (ahead > 0.85 * width[:, None]) & (ahead < 1.6 * width[:, None])
    for measure in (y, width, height):
        is_next &= np.abs(measure - measure[:, None]) < slack
    for first in np.flatnonzero(~is_next.any(axis=0)):
        chain = [int(first)]
        while is_next[chain[-1]].any():
            chain.append(int(is_next[chain[-1]].argmax()))
        if chain[1:] and np.ptp(np.diff(x[chain])) < 2 * slack[first, 0]:
            yield chain


def _grid_around(row: Floats, squares: Floats) -> Grid:
    """The squares above and below a row, in its columns."""
    _, y, width, height = np.median(row, axis=0)
    across, slack = np.diff(row[:, 0]).mean(), _SLACK * width + 1
    xs = row[:, 0].mean() + across * (np.arange(len(row)) - (len(row) - 1) / 2)
    off = np.abs(squares[:, :1] - xs)
    is_alike = (np.abs(squares[:, 2:] - (width, height)) < 1.5 * slack).all(axis=1)
    members = squares[is_alike & (off.min(axis=1) < slack)]

    distances = np.abs(members[:, 1] - y)
    beside = distances[(distances > 0.85 * height) & (distances < 1.7 * height)]
    step = float(np.median(beside)) if len(beside) else across + height - width
    centres = {0: float(y)}
    for way in (-1, 1):
        last = 0
        for place in range(way, way * len(members), way):
            expected = centres[last] + (place - last) * step
            if len(here := members[np.abs(members[:, 1] - expected) < 1.5 * slack, 1]) > 1:
                centres[last := place] = float(np.median(here))
            if abs(place - last) > 4:  # more rows than a dialog is likely to hide
                break
    places = sorted(centres)
    ys = np.interp(range(places[0], places[-1] + 1), places, [centres[at] for at in places])
    members = members[(members[:, 1] > ys[0] - height / 2) & (members[:, 1] < ys[-1] + height / 2)]
    width, height = np.percentile(members[:, 2:], 75, axis=0)  # an empty tile's frame takes some
    step = float(np.diff(ys).mean()) if len(ys) > 1 else step
    return Grid(xs, ys, min(width, across), min(height, step), step, len(members))


def _overlap(one: Grid, other: Grid) -> bool:
    pairs = (one.xs, other.xs), (one.ys, other.ys)
    return all(a[0] - one.width / 2 < b[-1] and b[0] < a[-1] + one.width / 2 for a, b in pairs)


def even_pixels(pixels: Pixels, edge: int) -> Mask:
    """Where the neighbours on either side differ by `edge` at most, both across and down."""
    even = np.ones(pixels.shape[:2], np.bool_)
    for channel in range(pixels.shape[2]):
        plane = np.pad(pixels[:, :, channel], 1, "edge").astype(np.int16)
        even &= np.abs(plane[1:-1, 2:] - plane[1:-1, :-2]) <= edge
        even &= np.abs(plane[2:, 1:-1] - plane[:-2, 1:-1]) <= edge
    return even


def regions(mask: Mask) -> Boxes:
    """The bounding box of each connected part of a mask.

    SciPy has this, but once it is installed, Numba loads it with every command.
    """
    width = mask.shape[1] + 1
    flat = np.pad(mask, ((0, 0), (0, 1))).ravel()
    starts, stops = np.flatnonzero(np.diff(flat, prepend=False)).reshape(-1, 2).T

    # Each run of pixels touches a range of the runs in the next line.
    first = np.searchsorted(stops, starts + width, "right")
    counts = np.searchsorted(starts, stops + width) - first
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(len(upper)) + np.repeat(first - (np.cumsum(counts) - counts), counts)

    root = np.arange(len(starts))
    while (apart := root[upper] != root[lower]).any():
        upper, lower = upper[apart], lower[apart]
        ends = root[upper], root[lower]
        np.minimum.at(root, np.maximum(*ends), np.minimum(*ends))
        while ((further := root[root]) != root).any():
            root = further

    roots, part = np.unique(root, return_inverse=True)
    boxes = np.zeros((5, len(roots)), np.int64)
    boxes[0], boxes[1] = width, starts[roots] // width
    np.minimum.at(boxes[0], part, starts % width)
    np.maximum.at(boxes[2], part, stops % width)
    np.maximum.at(boxes[3], part, starts // width + 1)
    np.add.at(boxes[4], part, stops - starts)
    return boxes.T
