"""Draw the page's icons from icon.svg, for phones that need them: python tools/build_icons.py"""

from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageDraw

STATIC = Path(__file__).resolve().parent.parent / "src" / "scoredle" / "web" / "static"
SCALE, MARGIN, SIDE = 32, 13, 58  # the margin survives any mask that a phone cuts an icon with


def main() -> None:
    image = Image.new("RGB", (SIDE * SCALE, SIDE * SCALE), "#faf8f3")
    for square in ElementTree.parse(STATIC / "icon.svg").getroot():
        x, y, width, radius = (SCALE * int(square.attrib[key]) for key in ("x", "y", "width", "rx"))
        left, top = x + SCALE * MARGIN, y + SCALE * MARGIN
        box = left, top, left + width, top + width
        ImageDraw.Draw(image).rounded_rectangle(box, radius, square.attrib["fill"])
    for size in (192, 512):
        icon = image.resize((size, size), Image.Resampling.BOX).quantize(64)
        icon.save(STATIC / f"icon-{size}.png", optimize=True)


if __name__ == "__main__":
    main()
