"""Driving the page as a player does."""

import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scoredle import Archive

expect.set_options(timeout=120_000)  # the first review may have to wait for the compiler

# Axe's whole report would take longer to send from the browser than to make.
FINDINGS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map((one) => [one.id, one.nodes[0].html]);
}"""


def assert_presentable(page, name):
    """No accessibility finding, no sideways scrolling, no code; and a screenshot, if wanted."""
    expect(page.locator(".busy:visible")).to_have_count(0)
    if folder := os.environ.get("SCOREDLE_SCREENSHOTS"):
        path = Path(folder, f"{name}-{page.viewport_size['width']}.png")
        page.screenshot(path=path, full_page=True)
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    assert page.evaluate(FINDINGS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert not re.search(r"--[a-z]|\b[GYN]{5}\b|undefined|NaN", page.inner_text("body"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def visit(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).tap()


def enter(page, *words):
    for word in words:
        expect(page.locator(".keyboard")).to_be_visible()
        page.keyboard.type(f"{word}\n")


def played(page, word):
    return page.get_by_role("img", name=re.compile(f"^{word}: "))


def play(page, *words):
    for word in words:
        enter(page, word)
        expect(played(page, word).first).to_be_attached()


def choose(page, **choices):
    press(page, "Settings")
    for name, value in choices.items():
        page.locator(f"dialog [name={name}]").select_option(value)
    press(page, "Done")


def review(page, words, button="Review only"):
    page.get_by_label("Or type your words").fill(words)
    press(page, button)


def is_in_view(locator):
    """Whether all of it shows, with nothing in front of its corners."""
    return locator.evaluate(
        """(node) => {
          const { left, top, right, bottom } = node.getBoundingClientRect();
          return [[left + 3, top + 3], [right - 3, bottom - 3]]
            .every((corner) => node.contains(document.elementFromPoint(...corner)));
        }"""
    )


def double_tap(locator):
    """Two taps on one spot, whatever has come to be there by the second."""
    locator.tap(trial=True)
    box = locator.bounding_box()
    for pause in (120, 120):
        locator.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        locator.page.wait_for_timeout(pause)


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page, name):
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def graded(page):
    expect(page.locator(".lesson")).to_be_visible()


def shows(page, text):
    expect(page.get_by_text(text).first).to_be_in_viewport()


def as_file(name, content):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def saved_games():
    with Archive() as archive:
        return archive.games()


def come_back(page):
    """As from another app."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def lose_reply(page, pattern):
    """The next such request arrives, but its reply does not."""

    def lose(route):
        route.fetch()
        route.abort()

    page.route(pattern, lose, times=1)
