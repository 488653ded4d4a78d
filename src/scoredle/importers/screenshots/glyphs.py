"""Which letter a tile's ink may be, by the templates that tools/build_glyphs.py draws."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from scoredle.importers.screenshots.grid import Mask
from scoredle.importers.screenshots.pixels import Pixels, Plane, blurred, sampled
from scoredle.importers.screenshots.tiles import FAINTEST_INK, SIDE, contrast_of

TEMPLATES = Path(__file__).with_name("glyphs.npz")  # "capitals": A to Z for each font
CANVAS, CAPITAL, TOP = 32, 18, 5  # a glyph's square, a capital's height in it, and where it starts

_EDGE = 3  # of a tile, where its neighbours and JPEG's ringing show
_LEAST_VISIBLE = 0.08  # of a letter
_NO_LETTER = 0.16  # the distance beyond which ink is a scribble
_NOISE = 0.1
_ACCENT_GAP, _LEAST_ACCENT = 0.08, 0.015  # of a capital's height, and of its square
_MARGIN = 0.025  # between letters that can be told apart, on a perfect match


class Extent(NamedTuple):
    top: float
    bottom: float
    middle: float  # across

    @property
    def height(self) -> float:
        return self.bottom - self.top


class _Likeness(NamedTuple):
    distances: Plane  # to each letter
    visible: float  # the share of the letter
    has_accent: bool


ACCENT = "^"  # among a tile's letters, it says that there is a mark above
Doubts = dict[str, float]  # the letters that a tile may be, from 0 for the best match up to 1


def read_letters(lights: Sequence[Plane]) -> list[Doubts | None]:
    """None where nothing can be told."""
    return [_doubts(match) if match else None for match in _matches(lights)]


def misfit(lights: Sequence[Plane]) -> float:
    """How far the tiles' ink is from letters, in all."""
    return sum(float(match.distances.min()) if match else _NO_LETTER for match in _matches(lights))


def _matches(lights: Sequence[Plane]) -> list[_Likeness | None]:
    """The tiles of a board share their letters' size and place."""
    views = list(map(_ink, lights))
    extents = [extent_of(ink) for ink, _ in views]
    if not any(extents):
        return [None] * len(views)
    usual = Extent(*np.median([extent for extent in extents if extent], axis=0))
    pairs = zip(views, extents, strict=True)
    return [_match(*view, own, usual) if own else None for view, own in pairs]


def extent_of(ink: Plane) -> Extent | None:
    """Of the ink that is nearest the middle, to a fraction of a pixel."""
    size = len(ink)
    lines = ink[:, size // 5 : -size // 5].max(axis=1)
    inked = np.flatnonzero(lines > 0.5)
    if not len(inked):
        return None
    runs = np.split(inked, np.flatnonzero(np.diff(inked) > 1) + 1)
    run = max(runs, key=lambda run: len(run) - abs(run.mean() - size / 2) / 2)
    columns = ink[run[0] : run[-1] + 1].max(axis=0)
    across = np.flatnonzero(columns > 0.5)
    return Extent(*_ends(lines, run), sum(_ends(columns, across)) / 2)


def on_canvas(ink: Plane, top: float, middle: float, height: float) -> Pixels:
    scale = height / CAPITAL
    left = middle - scale * CANVAS / 2
    return sampled((255 * ink).astype(np.uint8), left, top - scale * TOP, scale, CANVAS)


def _ends(profile: Plane, inked: np.ndarray) -> tuple[float, float]:
    padded, first, last = np.pad(profile, 1), inked[0] + 1, inked[-1] + 1
    before, after = padded[first - 1 : first + 1].sum(), padded[last : last + 2].sum()
    return float(first - before), float(last - 1 + after)


def _ink(light: Plane) -> tuple[Plane, Plane]:
    """From 0 on the tile to 1 on its letter, and where that can be seen."""
    clear = _uncovered(np.abs(light) > max(0.2 * abs(contrast_of(light)), 0.75 * FAINTEST_INK))
    contrast = contrast_of(light * clear)
    if abs(contrast) < FAINTEST_INK:
        return 0 * light, clear
    ink = np.clip((light / contrast - _NOISE) / (1 - _NOISE), 0, 1)
    return ink.astype(np.float32) * clear, clear


def _uncovered(marked: Mask) -> Plane:
    """1 inside the tile's edges, except where a toast or the like reaches in from a side."""
    clear = np.zeros((SIDE, SIDE), np.float32)
    clear[_EDGE:-_EDGE, _EDGE:-_EDGE] = 1
    for side, marks in ((marked, clear), (marked[:, ::-1], clear[:, ::-1])):
        reach = np.cumprod(side[:, _EDGE:], axis=1).sum(axis=1)
        if (lines := reach >= 3).any():
            depth = _EDGE + round(np.percentile(reach[lines], 85)) + 1
            marks[np.convolve(lines, np.ones(3), "same") > 0, :depth] = 0
    return clear


def _match(ink: Plane, clear: Plane, own: Extent, usual: Extent) -> _Likeness | None:
    # A whole letter may be anywhere, as in a bounce. Of a part, one end or the usual place holds.
    tops = {round(top * 2) / 2 for top in (own.top, own.bottom - usual.height, usual.top)}
    best, least = None, 1.0
    # An accent may touch its capital, and a cedilla does.
    capital = min(own.top, own.bottom - usual.height, key=lambda top: abs(top - usual.top))
    above = np.s_[: max(int(capital - _ACCENT_GAP * usual.height), 0)]
    if has_accent := bool(ink[above].sum() > _LEAST_ACCENT * usual.height**2):
        ink = ink.copy()
        ink[above] = 0
    for top, middle in product(tops, {round(x * 2) / 2 for x in (own.middle, usual.middle)}):
        seen = on_canvas(clear, top, middle, usual.height) > 200
        if (visible := seen[TOP : TOP + CAPITAL, 2 * TOP : -2 * TOP].mean()) >= _LEAST_VISIBLE:
            least = min(least, visible)
            distances = _distances(on_canvas(ink, top, middle, usual.height), seen)
            best = distances if best is None else np.minimum(best, distances)
    return None if best is None or best.min() > _NO_LETTER else _Likeness(best, least, has_accent)


def _doubts(match: _Likeness) -> Doubts:
    best, least, has_accent = match
    doubts = (best - best.min()) / (_MARGIN / least**0.75 + 0.75 * best.min())
    pairs = zip(ascii_lowercase, doubts, strict=True)
    letters = {x: float(doubt) for x, doubt in pairs if doubt < 1}
    return letters | {ACCENT: 1.0} if has_accent else letters


def _distances(canvas: Pixels, seen: Mask) -> Plane:
    """For each letter, one less the best correlation with a font's, over what is seen."""
    (templates, squares), weights = _templates(), seen.ravel().astype(np.float32)
    glyph = _softened(canvas).ravel() * weights
    cosines = templates @ glyph / (np.sqrt(squares @ weights * (glyph @ glyph)) + 1e-6)
    distances: Plane = 1 - cosines.reshape(-1, len(ascii_lowercase)).max(axis=0)
    return distances


def _softened(canvases: Pixels) -> Plane:
    return blurred(canvases, 0.7) / np.float32(255)


@cache
def _templates() -> tuple[Plane, Plane]:
    """Each template's pixels, and their squares."""
    with np.load(TEMPLATES) as file:
        templates = _softened(file["capitals"]).reshape(-1, CANVAS * CANVAS)
    return templates, templates * templates
