"""Screenshots of made-up games, as phones and desktops take them."""

import io
import random
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from scoredle import Dictionary, Position

import naive

NYT = Dictionary.builtin()


class Theme(NamedTuple):
    page: str
    frame: str
    ink: str
    G: str
    Y: str
    N: str | None
    empty: str | None = None


THEMES = {
    "dark": Theme("#121213", "#3a3a3c", "#f8f8f8", "#538d4e", "#b59f3b", "#3a3a3c"),
    "light": Theme("#ffffff", "#d3d6da", "#ffffff", "#6aaa64", "#c9b458", "#787c7e"),
    "dark contrast": Theme("#121213", "#3a3a3c", "#121212", "#f5793a", "#85c0f9", "#3a3a3c"),
    "light contrast": Theme("#ffffff", "#d3d6da", "#000000", "#f5793a", "#85c0f9", "#787c7e"),
    "pastel": Theme("#ffffff", "#dee1e9", "#ffffff", "#79b851", "#f3c237", "#a4aec4", "#fbfcff"),
    "outlined": Theme("#18181c", "#78787c", "#ffffff", "#46a050", "#c9a227", None),
    "slate": Theme("#0f172a", "#1e293b", "#ffffff", "#22c55e", "#eab308", "#475569", "#1e293b"),
}
# Only the first of these is among the templates.
FONTS = ("libre_franklin", "work_sans", "source_sans_3", "public_sans")


@cache
def font(name, size, weight=700):
    folder = files(f"fontpkg_{name}") / "files"
    path = next(file for file in folder.iterdir() if "Italic" not in file.name)
    face = ImageFont.truetype(str(path), size)
    face.set_variation_by_axes([weight])
    return face


def random_game(rng, rows=None):
    answer, position = rng.choice(NYT.answers), Position()
    for _ in range(rows or rng.randint(1, 6)):
        guess = rng.choice(rng.choice([NYT.words, position.valid, position.likely]))
        if (position := position.after(guess, naive.score(guess, answer))).won:
            break
    return position.clues


class Shot:
    """A board with its surroundings, which a test may spoil further."""

    def __init__(self, clues, rng, theme="dark", tile=60, screen="crop", face=FONTS[0], typed=""):
        self.rng, self.theme, self.tile, self.face = rng, THEMES[theme], tile, face
        self.step = tile + max(2, round(tile * rng.uniform(0.07, 0.12)))
        self.letter = round(tile * rng.uniform(0.5, 0.62))
        self.radius = rng.choice([0, 0, tile // 8]) if theme in ("pastel", "slate") else 0
        wide, high = {"crop": (5.4, 6.4), "phone": (6.4, 13), "desktop": (30, 16)}[screen]
        self.image = Image.new(
            "RGB", (round(wide * self.step), round(high * self.step)), self.theme.page
        )
        self.draw = ImageDraw.Draw(self.image)
        self.left = round((wide - 5) * self.step * rng.uniform(0.3, 0.7))
        self.top = round(self.step * (0.2 if screen == "crop" else rng.uniform(1.6, 2.4)))
        for row in range(6):
            word, pattern = clues[row] if row < len(clues) else (typed * (row == len(clues)), "")
            for place in range(5):
                self.draw_tile(row, place, word[place : place + 1], pattern[place : place + 1])
        if screen != "crop":
            self._surround(screen)

    def box(self, row, place, lift=0):
        x, y = self.left + place * self.step, self.top + row * self.step - lift
        return x, y, x + self.tile - 1, y + self.tile - 1

    def draw_tile(self, row, place, letter, colour, lift=0):
        theme, box = self.theme, self.box(row, place, lift)
        fill = getattr(theme, colour) if colour else theme.empty
        frame = None if colour and fill else "#878a8c" if letter else theme.frame
        self.draw.rounded_rectangle(box, self.radius, fill, frame, max(self.tile // 30, 1))
        ink = "#ffffff" if colour == "N" else theme.ink
        ink = ink if colour else "#000000" if theme.page == "#ffffff" else "#ffffff"
        middle = box[0] + self.tile / 2, box[1] + self.tile / 2
        self.draw.text(middle, letter.upper(), ink, font(self.face, self.letter), "mm")

    def toast(self, depth):
        """Over the middle of the first row, down to a share of its height."""
        (left, top, right, _), reach = self.box(0, 2), self.tile * self.rng.uniform(0, 0.3)
        box = left - reach, top + (depth - 0.65) * self.tile, right + reach, top + depth * self.tile
        self.draw.rectangle(box, "#000000" if self.theme.page == "#ffffff" else "#ffffff")
        middle = (left + right) / 2, box[1] + self.tile / 3
        self.draw.text(middle, "Splendid", self.theme.page, font(FONTS[0], self.tile // 5), "mm")

    def bounce(self, row, clue):
        for place in self.rng.sample(range(5), 2):
            self.draw.rectangle(self.box(row, place), self.theme.page)
            lift = round(self.tile * self.rng.uniform(0.05, 0.3))
            self.draw_tile(row, place, clue.guess[place], clue.pattern[place], lift)

    def paint(self, row, colour, thickness):
        (left, top, *_), right = self.box(row, 0), self.box(row, 4)[2]
        line = left - 3, top + self.tile / 2, right + 3, top + self.tile / 2
        self.draw.line(line, colour, round(thickness * self.tile))

    def dialog(self, first_row, last_row):
        """The page is dimmed, and a card lies over some rows."""
        self.image.paste(
            Image.blend(self.image, Image.new("RGB", self.image.size, self.theme.page), 0.5)
        )
        (left, top, *_), (*_, right, bottom) = self.box(first_row, 0), self.box(last_row, 4)
        box = left - self.tile / 6, top - 2, right + self.tile / 6, bottom + 1
        self.draw.rounded_rectangle(box, 6, self.theme.page, self.theme.frame)
        corner = left + self.tile / 2, top + self.tile / 3
        self.draw.text(corner, "Statistics", "#888888", font(FONTS[0], self.tile // 3))

    def saved(self, form="PNG", quality=80):
        self.image.save(buffer := io.BytesIO(), form, quality=quality, compress_level=1, method=0)
        return buffer.getvalue()

    def _surround(self, screen):
        small, theme, unit = font(FONTS[0], max(self.tile // 4, 6)), self.theme, self.step
        self.draw.text((self.left, unit / 2), "9:41   Wordle", "#888888", font(FONTS[0], unit // 2))
        for line, keys in enumerate(("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")):
            width = unit * (0.58 if screen == "phone" else self.rng.choice([0.75, 0.95]))
            for place, key in enumerate(keys):
                x = self.left + 2.5 * unit + (place - len(keys) / 2) * width
                y = self.top + (6.5 + line) * unit
                fill = self.rng.choice([theme.G, theme.Y, theme.N, "#818384"])
                self.draw.rounded_rectangle((x, y, x + 0.87 * width, y + 0.87 * unit), 4, fill)
                self.draw.text((x + 0.43 * width, y + 0.43 * unit), key, "#ffffff", small, "mm")
        for icon in range(self.rng.choice([5, 9]) if screen == "desktop" else 0):
            x, y = (1 + 0.8 * icon) * unit, 15 * unit
            fill = tuple(self.rng.choices(range(256), k=3))
            self.draw.rounded_rectangle((x, y, x + 0.65 * unit, y + 0.65 * unit), 4, fill)


def random_shot(seed, screens=("crop", "crop", "phone", "desktop"), rows=None):
    rng = random.Random(seed)
    clues, screen = random_game(rng, rows), rng.choice(screens)
    tile = rng.choice([24, 28, 34, 45, 62] + [90, 130] * (screen != "desktop"))
    typed = "" if clues[-1].pattern == "GGGGG" else rng.choice(NYT.words)[: rng.randint(0, 5)]
    theme, face = list(THEMES)[seed % len(THEMES)], rng.choice(FONTS)
    return clues, Shot(clues, rng, theme, tile, screen, face, typed)
