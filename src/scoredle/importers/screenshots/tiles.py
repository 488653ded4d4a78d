"""One place of the grid: its colour, and the ink on it."""

import colorsys
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property

import numpy as np

from scoredle.importers.screenshots.grid import Grid
from scoredle.importers.screenshots.pixels import Pixels, Plane, cropped, resized
from scoredle.rules.patterns import CORRECT, MISPLACED, WRONG

SIDE = 48  # each tile is looked at in this size
FAINTEST_INK = 22

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_ALIKE = 14  # in any channel
_RIM = np.ones((SIDE, SIDE), np.bool_)  # near the edge, but clear of a frame and of round corners
_RIM[8:-8, 8:-8] = _RIM[:4] = _RIM[-4:] = _RIM[:, :4] = _RIM[:, -4:] = False


class Hue(Enum):
    GREY = auto()
    ORANGE = auto()
    YELLOW = auto()
    GREEN = auto()
    BLUE = auto()
    OTHER = auto()


_HUES = {8: Hue.OTHER, 33: Hue.ORANGE, 70: Hue.YELLOW, 180: Hue.GREEN, 250: Hue.BLUE}  # up to


class Tile:
    def __init__(self, picture: Pixels, x: float, y: float, grid: Grid) -> None:
        self.y = y
        left, top = round(x - grid.width / 2), round(y - grid.height / 2)
        right, bottom = left + round(grid.width), top + round(grid.height)
        self.pixels = resized(cropped(picture, left, top, right, bottom), SIDE)
        lines, columns = (
            ((at := np.linspace(start, stop, SIDE)) >= 0) & (at <= size)
            for start, stop, size in zip(
                (top, left), (bottom, right), picture.shape[:2], strict=True
            )
        )
        self.in_view = np.outer(lines, columns)

    @cached_property
    def shades(self) -> list[Plane]:
        """The colours of its rim, the commonest first. A second one is something in front of it."""
        rim, shades = self.pixels[_RIM & self.in_view][::3], list[Plane]()
        least = max(len(rim) // 8, 1)
        while len(rim) >= least and len(shades) < 2:
            near = np.abs(rim[:, None] - rim[::8]).max(axis=2) <= _ALIKE
            members = near[:, near.sum(axis=0).argmax()]
            if shades and members.sum() < least:
                break
            shades.append(np.median(rim[members], axis=0))
            rim = rim[~members]
        return shades

    def share_of(self, shade: Plane) -> float:
        """How much of what is in view has this colour."""
        seen = self.pixels[self.in_view]
        return float((np.abs(seen - shade).max(axis=1) <= _ALIKE).mean()) if len(seen) else 0.0

    def light(self, shade: Plane) -> Plane:
        """How much brighter than a shade each pixel is. JPEG keeps brightness best."""
        light: Plane = (self.pixels - shade) @ _LUMA * self.in_view
        return light

    @cached_property
    def has_ink(self) -> bool:
        return bool(self.shades) and abs(contrast_of(self.light(self.shades[0]))) > FAINTEST_INK


def contrast_of(light: Plane) -> float:
    """That of the letter in the middle, which is negative for a dark one."""
    darkest, brightest = np.percentile(light[12:-12, 12:-12], (2, 98))
    return float(brightest if brightest > -darkest else darkest)


def alike(one: Plane, other: Plane) -> bool:
    return bool(np.abs(one - other).max() <= _ALIKE)


def hue_of(shade: Plane) -> Hue:
    chroma, degrees = float(np.ptp(shade)), 360 * colorsys.rgb_to_hsv(*shade.tolist())[0]
    hue = next((hue for limit, hue in _HUES.items() if degrees < limit), Hue.OTHER)
    return Hue.GREY if chroma < (45 if hue in (Hue.BLUE, Hue.OTHER) else 20) else hue


def meanings(hues: Sequence[Hue]) -> dict[Hue, str]:
    """High contrast has orange and blue. Beside green, orange is some theme's yellow."""
    usual = sum(hue in (Hue.GREEN, Hue.YELLOW) for hue in hues)
    if usual <= sum(hue in (Hue.ORANGE, Hue.BLUE) for hue in hues) and Hue.GREEN not in hues:
        return {Hue.GREY: WRONG, Hue.ORANGE: CORRECT, Hue.BLUE: MISPLACED}
    second = Hue.YELLOW if Hue.YELLOW in hues else Hue.ORANGE
    return {Hue.GREY: WRONG, Hue.GREEN: CORRECT, second: MISPLACED}


def background(picture: Pixels, grid: Grid) -> Plane:
    """The colour between the columns."""
    gaps = np.round((grid.xs[1:] + grid.xs[:-1]) / 2 - 0.5).astype(int)
    top, bottom = max(round(grid.ys[0] - grid.height / 3), 0), round(grid.ys[-1] + grid.height / 3)
    strips = [cropped(picture, x, top, x + 1, min(bottom, len(picture))) for x in gaps.tolist()]
    colour: Plane = np.median(np.concatenate(strips).reshape(-1, 3), axis=0).astype(np.float32)
    return colour
