"""Photograph the page at phone size for the README: python tools/build_page_picture.py"""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

TARGET = Path(__file__).resolve().parent.parent / "docs" / "page.png"
WIDTH, HEIGHT, GAP, SCALE = 390, 700, 24, 1.5


def screens(page: Page, address: str) -> Iterator[bytes]:
    page.goto(address)
    expect(example := page.get_by_role("link", name="See an example")).to_be_visible()
    yield page.screenshot()
    example.tap()
    expect(page.get_by_text("How it adds up")).to_be_attached(timeout=120_000)
    yield page.screenshot()
    page.get_by_role("navigation").get_by_role("link", name="Play").tap()
    for word in ("crane", "moist"):
        expect(page.locator(".keyboard")).to_be_visible()
        page.keyboard.type(f"{word}\n")
        expect(page.locator(f"[aria-label^='{word}: ']").first).to_be_visible()
    yield page.screenshot()


def main() -> None:
    command = [sys.executable, "-m", "scoredle", "serve", "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        environment = os.environ | {"SCOREDLE_HOME": home}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                page = playwright.chromium.launch(
                    executable_path=shutil.which("chromium")
                ).new_page(
                    viewport={"width": WIDTH, "height": HEIGHT},
                    device_scale_factor=SCALE,
                    has_touch=True,
                    reduced_motion="reduce",
                )
                shots = list(screens(page, server.stdout.readline().split()[3]))
            finally:
                server.terminate()
    step = int((WIDTH + GAP) * SCALE)
    sheet = Image.new("RGB", (step * len(shots) - int(GAP * SCALE), int(HEIGHT * SCALE)), "white")
    for place, shot in enumerate(shots):
        sheet.paste(Image.open(io.BytesIO(shot)), (place * step, 0))
    sheet.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
