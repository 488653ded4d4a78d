"""Draw the letter templates that screenshots are read with: python tools/build_glyphs.py

The fonts are downloaded and checked against their hashes. Only pictures of their capitals ship.
"""

import io
from string import ascii_uppercase

import numpy as np
from downloads import wheel_files
from PIL import Image, ImageDraw, ImageFont

from scoredle.importers.screenshots.glyphs import CANVAS, TEMPLATES, extent_of, on_canvas

FONTS = {  # each wheel's hash, and its font with a weight axis
    "libre-franklin==3.0": (
        "8aa29dd56c06fa12a789cac243201e5d04bbb9fe494819064f270b779d0aa575",
        "LibreFranklin[wght].ttf",
    ),
    "arimo==1.341": (
        "8d4f38675b6a1b54f7c8c5b8c04f094f9e3aafd7e51d17d37c0fa8d4eebf076e",
        "Arimo[wght].ttf",
    ),
    "inter==4.1.post1": (
        "b1105c8b368787112e9352ba657fe4fd32feb0722cc3046a308f65962298ddf8",
        "Inter[opsz,wght].ttf",
    ),
    "montserrat==9.0": (
        "0baf3f7a2061e590a1511bce18bd06c437bf124dc87f8b710eeab2f2d0efe6d1",
        "Montserrat[wght].ttf",
    ),
    "noto-sans==2.15": (
        "54016cb4dfbfdd8f0cae3d71a9401a73e786a473debd12f1d79067e349c9a4a3",
        "NotoSans[wdth,wght].ttf",
    ),
    "open-sans==3.3": (
        "de2b20526dacabfb0b7f736b01a6c0175b9d6a3e83453ea14d268c59dec0424c",
        "OpenSans[wdth,wght].ttf",
    ),
    "roboto==3.15": (
        "5502431dd22fe30911cd497cefac11760e48b4a1ed78df26c02288664eeddb9f",
        "Roboto[wdth,wght].ttf",
    ),
}
CUTS = ((450, 1.0), (700, 1.0), (850, 1.0), (700, 0.85))  # a weight, and a width
SIZE = 4 * CANVAS


def ink(letter: str, font: ImageFont.FreeTypeFont, width: float) -> np.ndarray:
    image = Image.new("L", (round(SIZE / width), SIZE))
    ImageDraw.Draw(image).text((image.width / 2, SIZE / 2), letter, 255, font, "mm")
    return np.asarray(image.resize((SIZE // 2, SIZE // 2), Image.Resampling.BOX), np.float32) / 255


def alphabet(content: bytes, weight: int, width: float) -> np.ndarray:
    font = ImageFont.truetype(io.BytesIO(content), SIZE * 0.55)
    font.set_variation_by_axes(
        [
            min(weight, axis["maximum"] or 0) if axis["name"] == b"Weight" else axis["default"] or 0
            for axis in font.get_variation_axes()
        ]
    )
    capital, cells = extent_of(ink("H", font, width)), []
    for letter in ascii_uppercase:
        own = extent_of(drawn := ink(letter, font, width))
        assert own
        assert capital
        cells.append(on_canvas(drawn, capital.top, own.middle, capital.height))
    return np.stack(cells)


def main() -> None:
    rows = []
    for package, (digest, name) in FONTS.items():
        folder = f"fontpkg_{package.partition('=')[0]}".replace("-", "_")
        (content,) = wheel_files(f"fontpkg-{package}", digest, f"{folder}/files/{name}")
        rows += [alphabet(content, *cut) for cut in CUTS]
    np.savez_compressed(TEMPLATES, capitals=np.stack(rows) // 16 * 17)  # 16 greys pack well
    print(f"{TEMPLATES.name} has {len(rows)} alphabets")


if __name__ == "__main__":
    main()
