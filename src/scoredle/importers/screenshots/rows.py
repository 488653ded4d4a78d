"""The played rows of a grid, with what can be seen of each tile. No row is dropped in silence."""

from itertools import dropwhile
from typing import NamedTuple

import numpy as np

from scoredle.importers.screenshots.glyphs import Doubts, misfit, read_letters
from scoredle.importers.screenshots.grid import Grid
from scoredle.importers.screenshots.pixels import Pixels, Plane, cropped
from scoredle.importers.screenshots.tiles import Hue, Tile, alike, background, hue_of, meanings
from scoredle.notices import Kind, notify
from scoredle.rules.patterns import CORRECT, WRONG

_TURNED = 11  # letters, at most, that are also tried upside down


class Seen(NamedTuple):
    """Each is None if it is hidden."""

    colour: str | None
    letters: Doubts | None


class SeenBoard:
    def __init__(self, picture: Pixels, grid: Grid) -> None:
        self._picture, self.grid = picture, grid
        self._background = background(picture, grid)
        self._rows = [self._row_at(y) for y in grid.ys]
        self._above, self._below = (
            self._row_at(grid.ys[0] - grid.step),
            self._row_at(grid.ys[-1] + grid.step),
        )
        hues = [[hue_of(tile.shades[0]) for tile in row if tile.shades] for row in self._rows]
        self._meanings = meanings([hue for row in hues for hue in row])
        # Beside a coloured tile, a grey one is surely a played one.
        lit = [row for row, own in zip(self._rows, hues, strict=True) if set(own) - {Hue.GREY}]
        greys = _greys(lit)
        self._blanks = [self._background, *self._empty_shade(greys)]
        greys = [shade for shade in greys or _greys(self._rows) if not self._is_blank(shade)]
        self._grey = np.median(greys, axis=0) if greys else None
        self._unfilled: list[Tile] = []
        self._grow()
        self._unfilled = [] if greys else self._unfilled_greys()

    @property
    def played(self) -> list[list[Tile]]:
        """Up to the last row that has been scored, or up to a win."""
        scored = [n for n, row in enumerate(self._rows, 1) if self._is_scored(row)]
        wins = (n for n in scored if self._is_win(self._rows[n - 1]))
        return self._rows[: next(wins, max(scored, default=0))]

    @property
    def has_letters(self) -> bool:
        tiles = [tile for row in self.played for tile in row]
        return 4 * sum(tile.has_ink for tile in tiles) > len(tiles)

    @property
    def is_coloured(self) -> bool:
        return any(self._colour(t) not in (None, WRONG) for row in self.played for t in row)

    @property
    def has_turned_letters(self) -> bool:
        """Some letters are the same upside down, so a turned board could be read as another."""
        inked = [tile for row in self._rows for tile in row if tile.has_ink and self._colour(tile)]
        lights = self._lights(inked[:: len(inked) // _TURNED + 1])
        return misfit([light[::-1, ::-1] for light in lights]) < 0.8 * misfit(lights)

    @property
    def goes_on_after_first_win(self) -> bool:
        first, *later = dropwhile(lambda row: not self._is_scored(row), self._rows)
        return self._is_win(first) and any(
            self._colour(t) not in (None, WRONG) for row in later for t in row
        )

    def read(self) -> list[list[Seen]]:
        tiles = [tile for row in self.played for tile in row]
        if not self.has_letters:  # a share's dark squares may be as dark as the page
            seen = [Seen(WRONG if self._is_empty(t) else self._colour(t), None) for t in tiles]
        else:
            seen = list(map(Seen, map(self._colour, tiles), read_letters(self._lights(tiles))))
        length = len(self.grid.xs)
        return [seen[start : start + length] for start in range(0, len(seen), length)]

    def hidden_row(self, max_guesses: int) -> int | None:
        """The number of a row that may have been played, before or after those that are seen."""
        played, missing = len(self.played), max_guesses - len(self._rows)
        following = self._rows[played] if played < len(self._rows) else None
        is_open = played < max_guesses and not self._is_win(self.played[-1])
        if not self.has_letters:
            return self._lit_beyond(played) if is_open and missing > 0 else None
        if is_open and not self._is_unplayed(following):
            return played + 1
        if missing <= 0:
            return None
        if _in_view(self._above) > 0.2 and self._plain_share(self._above) < 0.5:
            return 1
        # A board that ends too soon lacks its top, if that may be cut off or painted over.
        has_room = self._rows[0][0].y - missing * self.grid.step > self.grid.height / 3
        is_cut = bool(following) and not self._ends(self._above, -1)
        ends = self._ends(self._below, 1)
        if (has_room and (ends or _in_view(self._below) > 0.5)) or (is_cut and ends):
            return 1
        notify(Kind.FEW_ROWS, rows=len(self._rows), limit=max_guesses)
        return None

    def _lights(self, tiles: list[Tile]) -> list[Plane]:
        return [
            0 * tile.pixels[..., 0] if (shade := self._shade(tile)) is None else tile.light(shade)
            for tile in tiles
        ]

    def _ends(self, beyond: list[Tile], way: int) -> bool:
        """Whether there is only background where the next row's near edge would be."""
        grid, y = self.grid, beyond[0].y
        gap, edge = y - way * (grid.step / 2 - 1), y - way * grid.height / 2
        if not 0 <= edge + way * max(grid.height / 25, 2) <= len(self._picture):
            return False
        inside = min(max(edge + way * max(grid.height / 6, 3), 0), len(self._picture))
        top, bottom = sorted((round(gap), round(inside)))
        left, right = round(grid.xs[0]), round(grid.xs[-1])
        strip = cropped(self._picture, left, top, right, max(bottom, top + 1))
        return bool(np.abs(np.mean(strip, axis=1) - self._background).max() < 6)

    def _lit_beyond(self, played: int) -> int | None:
        for number, row in ((1, self._above), (played + 1, self._below)):
            is_lit = any(self._colour(tile) not in (None, WRONG) for tile in row)
            if is_lit and self._plain_share(row) < 0.5:
                return number
        return None

    def _row_at(self, y: float) -> list[Tile]:
        return [Tile(self._picture, x, y, self.grid) for x in self.grid.xs]

    def _grow(self) -> None:
        """Take in the rows at either end whose squares a toast, a bounce or noise has spoilt."""
        while self._gaps_in(self._above) >= self._some_gaps and self._has_tile(self._above):
            self._rows.insert(0, self._above)
            self._above = self._row_at(self._above[0].y - self.grid.step)
        while self._gaps_in(self._below) == len(self.grid.xs) - 1:
            self._rows.append(self._below)
            self._below = self._row_at(self._below[0].y + self.grid.step)

    def _has_tile(self, row: list[Tile]) -> bool:
        """A title has gaps too, but none of its letters fills a tile."""
        shades = ((tile, self._shade(tile)) for tile in row)
        return any(shade is not None and tile.share_of(shade) > 0.6 for tile, shade in shades)

    @property
    def _some_gaps(self) -> int:
        return min(2, len(self.grid.xs) - 1)  # a toast hides those in the middle

    def _gaps_in(self, row: list[Tile]) -> int:
        """How many pairs of columns have their edges there, with the background between them."""
        if _in_view(row) < 0.5:
            return 0
        grid, y, half = self.grid, row[0].y, self.grid.height / 4
        strip = self._picture[max(round(y - half), 0) : round(y + half)]
        offs = np.abs(np.median(strip, axis=0) - self._background).max(axis=1)
        reach, gaps = max(round(grid.xs[1] - grid.xs[0] - 0.85 * grid.width), 3), 0
        for middle in np.round((grid.xs[1:] + grid.xs[:-1]) / 2).astype(int).tolist():
            sides = min(offs[middle - reach : middle].max(), offs[middle : middle + reach].max())
            gaps += sides > 6 and offs[middle - 1 : middle + 1].min() < sides / 2
        return int(gaps)

    def _empty_shade(self, greys: list[Plane]) -> list[Plane]:
        """Some games fill their empty tiles, unlike any that stands beside a coloured one."""
        last = self._rows[-1]
        shade = last[-1].shades[0]
        if hue_of(shade) is not Hue.GREY or any(_same_grey(shade, grey) for grey in greys):
            return []
        if last[-1].has_ink and not greys:  # nothing tells a full typed row from a played one
            return []
        is_plain = all(tile.share_of(shade) >= (0.5 if tile.has_ink else 0.7) for tile in last)
        return [shade] if is_plain else []

    def _unfilled_greys(self) -> list[Tile]:
        """Some games leave a wrong letter as it was typed. Then one comes before a coloured tile.

        A full row of them may be played or only typed, unless a scored row follows.
        """
        tiles, length = [tile for row in self._rows for tile in row], len(self.grid.xs)
        last = max((n for n, tile in enumerate(tiles) if self._colour(tile)), default=0)
        plain = [n for n, tile in enumerate(tiles) if self._is_empty(tile) and tile.has_ink]
        return [tiles[n] for n in plain if plain[0] < last and n // length <= last // length]

    def _is_blank(self, shade: Plane) -> bool:
        return any(alike(shade, blank) for blank in self._blanks)

    def _is_empty(self, tile: Tile) -> bool:
        return bool(tile.shades) and all(map(self._is_blank, tile.shades))

    def _shade(self, tile: Tile) -> Plane | None:
        """The tile's own colour, among those of a toast, a brush or a bouncing neighbour."""
        if tile in self._unfilled:
            return tile.shades[0]
        for shade in tile.shades:
            hue = hue_of(shade)
            is_our_grey = self._grey is None or _same_grey(shade, self._grey)
            is_ours = is_our_grey if hue is Hue.GREY else hue in self._meanings
            if is_ours and not self._is_blank(shade):
                return shade
        return None

    def _colour(self, tile: Tile) -> str | None:
        shade = self._shade(tile)
        return None if shade is None else self._meanings[hue_of(shade)]

    def _is_scored(self, row: list[Tile]) -> bool:
        return sum(self._colour(tile) is not None for tile in row) > (len(row) > 3)

    def _is_win(self, row: list[Tile]) -> bool:
        colours = [self._colour(tile) for tile in row]
        return colours.count(CORRECT) == len(row)

    def _is_unplayed(self, row: list[Tile] | None) -> bool:
        """Whether the row after the played ones is seen to be empty or typed, or is out of view."""
        if row is None:
            return _in_view(self._below) < 0.5 and not self._is_scored(self._below)
        if self._unfilled and all(tile.has_ink for tile in row):
            return False
        return (
            2 * sum(map(self._is_empty, row)) > len(row) and self._gaps_in(row) >= self._some_gaps
        )

    def _plain_share(self, row: list[Tile]) -> float:
        return float(np.mean([tile.share_of(self._background) for tile in row]))


def _same_grey(one: Plane, other: Plane) -> bool:
    """JPEG tints a small tile with its neighbours' colours, but keeps its brightness."""
    return bool(abs(float((one - other).mean())) < 13 and np.abs(one - other).max() < 30)


def _greys(rows: list[list[Tile]]) -> list[Plane]:
    shades = (tile.shades[0] for row in rows for tile in row if tile.shades)
    return [shade for shade in shades if hue_of(shade) is Hue.GREY]


def _in_view(row: list[Tile]) -> float:
    return float(np.mean([tile.in_view.mean() for tile in row]))
