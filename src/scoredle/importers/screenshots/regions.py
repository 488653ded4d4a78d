"""The patches of even colour in a picture. A tile is one, whatever the theme."""

import numpy as np
from numpy.typing import NDArray

from scoredle.importers.screenshots.pixels import Pixels

Mask = NDArray[np.bool_]
Boxes = NDArray[np.int64]  # left, top, right, bottom, and the pixels that belong to it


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
