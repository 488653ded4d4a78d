"""Reading screenshots: python benchmarks/screenshots.py [FOLDER]

Without a folder of pictures, it draws phone screens of 1170 by 2380 pixels, as the tests do.
"""

import random
import sys
import time
from importlib import import_module
from pathlib import Path
from statistics import median

from scoredle import ImageError, read_screenshot

from timing import row


def drawn() -> list[bytes]:
    sys.path.append(str(Path(__file__).parent.parent / "tests"))
    drawing, rng = import_module("drawing"), random.Random(0)
    return [
        drawing.Shot(drawing.random_game(rng), rng, theme, 167, "phone").saved(form)
        for theme in drawing.THEMES
        for form in ("PNG", "JPEG", "PNG", "JPEG")
    ]


def main() -> None:
    files = sorted(Path(sys.argv[1]).iterdir()) if sys.argv[1:] else []
    seconds, refused = [], 0
    for picture in [file.read_bytes() for file in files] or drawn():
        started = time.perf_counter()
        try:
            read_screenshot(picture)
        except ImageError:
            refused += 1
        seconds.append(time.perf_counter() - started)
    row("Pictures", "Refused", "Median", "Worst")
    row(*["---"] * 4)
    row(str(len(seconds)), str(refused), f"{median(seconds):.2f} s", f"{max(seconds):.2f} s")


if __name__ == "__main__":
    main()
