"""Cropping, scaling and blurring as Pillow does them, for the browser, which has only NumPy."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # rows, columns, and red, green and blue
Plane = NDArray[np.float32]


def cropped(pixels: Pixels, left: int, top: int, right: int, bottom: int) -> Pixels:
    """Black where the box reaches beyond the picture."""
    part = pixels[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    box = np.zeros((bottom - top, right - left, 3), np.uint8)
    box[max(-top, 0) :, max(-left, 0) :][: part.shape[0], : part.shape[1]] = part
    return box


def reduced(pixels: Pixels, factor: int) -> Pixels:
    """The mean of each square of `factor` pixels a side, or of what the edges leave of it."""
    if factor == 1:
        return pixels
    narrowest = np.min_scalar_type(256 * factor**2)  # that holds a square's sum
    sums, counts = pixels, []
    for size in pixels.shape[:2]:
        lines, sums = sums, sums[::factor].astype(narrowest)
        for offset in range(1, factor):
            sums[: len(lines[offset::factor])] += lines[offset::factor]
        sums = sums.swapaxes(0, 1)
        counts.append(np.minimum(np.arange(size, 0, -factor), factor).astype(narrowest))
    areas = np.outer(*counts)[..., None]
    sums += areas // 2
    sums //= areas
    return sums.astype(np.uint8)


def resized(pixels: Pixels, side: int) -> Plane:
    """To a square, bilinearly. In shrinking, every pixel counts."""
    values: np.ndarray = pixels
    for size in pixels.shape[:2]:
        lines, weights = _taps(size, side)
        near = values.take(lines, axis=0).reshape(*lines.shape, -1)
        values = (weights[:, None] @ near).reshape(side, -1, 3).swapaxes(0, 1)
    rounded: Plane = np.rint(values, order="C")
    return rounded


@lru_cache(16)
def _taps(size: int, side: int) -> tuple[NDArray[np.intp], Plane]:
    """The old lines near each new one, and their weights. A full matrix is slow without BLAS."""
    centres, reach = (np.arange(side)[:, None] + 0.5) * size / side - 0.5, max(size / side, 1)
    lines = np.ceil(centres - reach).astype(np.intp) + np.arange(math.ceil(2 * reach) + 1)
    weights = np.maximum(reach - np.abs(lines - centres), 0) * (lines >= 0) * (lines < size)
    weights /= weights.sum(axis=1, keepdims=True)
    return lines.clip(0, size - 1), weights.astype(np.float32)


def sampled(grey: Pixels, left: float, top: float, step: float, side: int) -> Pixels:
    """A square of bilinear samples that are `step` apart, black beyond the picture."""
    values = grey.astype(np.float64)
    for start in (left, top):
        values, at = values.T, start + step * (np.arange(side) + 0.5)
        line, part = np.divmod(at - 0.5, 1)
        one, other = values.take(line.astype(np.intp) + np.array([[0], [1]]), axis=0, mode="clip")
        values = (one + (other - one) * part[:, None]) * ((at >= 0) & (at < len(values)))[:, None]
    return values.astype(np.uint8)


def blurred(squares: Pixels, sigma: float) -> Plane:
    """Over the last two axes. Nearly Gaussian for a `sigma` up to 1.4."""
    spread = _spread(squares.shape[-1], sigma)
    return spread @ squares @ spread.T


@lru_cache(1)
def _spread(side: int, sigma: float) -> Plane:
    """Three passes, in each of which a pixel gives a share to either neighbour."""
    same = np.pad(np.eye(side, dtype=np.float32), ((1, 1), (0, 0)), "edge")
    once = same[1:-1] + sigma**2 / 6 * np.diff(same, 2, axis=0)
    return np.linalg.matrix_power(once, 3).astype(np.float32)
