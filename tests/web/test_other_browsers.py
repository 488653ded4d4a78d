"""The main paths in Firefox and WebKitGTK, which Playwright cannot drive as Debian builds them."""

import os
import random
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from datetime import date

import pytest

import scoredle
from scoredle import Dictionary, Position, daily_answer
from scoredle.words.puzzle_numbers import puzzle_number

from drawing import Shot

pytestmark = pytest.mark.slow

PATIENCE = 120  # seconds; the first answer may have to wait for the compiler
BACKSPACE, ENTER = "\ue003", "\ue007"  # as WebDriver names them

# The smallest visible element of a kind whose text has these words, once nothing is going on.
FIND = """
const [kind, words] = arguments;
if (document.querySelector(".busy, .pausing")) return null;
const found = [...document.querySelectorAll(kind)]
  .filter((node) => node.getClientRects().length && node.textContent.includes(words))
  .sort((one, other) => one.textContent.length - other.textContent.length)[0];
found?.scrollIntoView({ block: "center" });
return found ?? null;
"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not on PATH"
    )


def firefox(webdriver, environment, stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    # Firefox would call its makers' services. A proxy that is not there stops all but loopback.
    for name, value in {"type": 1, "failover_direct": False, "allow_bypass": False}.items():
        options.set_preference(f"network.proxy.{name}", value)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", stack.enter_context(closed_port()))
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    return webdriver.Firefox(options, service)


def webkit(webdriver, environment, stack):
    driver, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
    service = webdriver.WebKitGTKService(driver, env=environment | display)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@contextmanager
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


class Page:
    def __init__(self, driver):
        self.driver = driver

    def find(self, words, kind="main *"):
        deadline = time.monotonic() + PATIENCE
        while not (found := self.driver.execute_script(FIND, kind, words)):
            if time.monotonic() > deadline:
                shown = self.driver.execute_script("return document.body.innerText")
                pytest.fail(f"No {kind} has {words!r}. The page shows: {' '.join(shown.split())}")
            time.sleep(0.2)
        return found

    def text(self, kind):
        return self.find("", kind).text

    def press(self, *names):
        for name in names:
            self.find(name, "main :is(a, button)").click()

    def visit(self, view):
        self.find(view, "nav a").click()

    def field(self, label):
        return self.find(label, "label").find_element("css selector", "input, textarea, select")

    def figures(self):
        self.find("Past games")
        return [one.text for one in self.driver.find_elements("css selector", ".figures dd")]


@pytest.fixture(params=[firefox, webkit])
def page(request, front, monkeypatch, tmp_path):
    """With its driver named, Selenium has no need of its manager, which downloads and reports."""
    webdriver = pytest.importorskip("selenium.webdriver", reason="it needs the slow-tests extra")
    for name in ("SE_OFFLINE", "SE_AVOID_STATS"):
        monkeypatch.setenv(name, "true")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    with ExitStack() as stack:
        driver = request.param(webdriver, os.environ | {"HOME": str(tmp_path)}, stack)
        stack.callback(driver.quit)
        driver.set_window_size(500, 900)
        driver.get(front(shares_games=False))
        yield Page(driver)


def test_the_main_paths(page, tmp_path):
    """They share one test, as a browser takes seconds to start."""
    page.field("Or type your words").send_keys("tarse sushi")
    page.press("Review and save")
    assert page.text(".headline h2") == "SUSHI in 2"
    page.find("How it adds up")

    page.press("Edit")
    page.find("Correct a saved game")
    page.field("Or type your words").send_keys(BACKSPACE * 5 + "chore sushi")
    page.find("Yesterday", "select").find_element("css selector", "[value=yesterday]").click()
    page.press("Save the correction")
    assert page.text(".headline h2") == "SUSHI in 3"
    assert f"{puzzle_number(date.today()) - 1:,}" in page.text(".headline h2 + span")
    page.press("Delete", "Delete it")
    page.find("No finished games yet")
    page.press("Undo")
    assert page.figures()[:3] == ["1", "100%", "3.00"]

    page.visit("Play")
    for key in [*"AAHED", "Enter"]:
        page.find(key, ".key").click()
    page.find("AAHED", ".line.fresh")
    page.driver.refresh()
    page.find("AAHED", ".boards").send_keys(daily_answer(Dictionary.builtin()) + ENTER)
    page.find("You won in 2 guesses!")

    page.visit("Assist")
    page.field("Word").send_keys("slant" + ENTER)
    for _ in range(2):
        page.find("S", ".clue .tile").click()
    page.find(f"{Position(clues='slant=GNNNN').valid_count} words left", "h2")
    assert page.text(".results .primary") == "Play HIRED"

    page.visit("Review")
    clues = scoredle.review(["tarse", "chore", "sighs", "sushi"]).position.clues
    (picture := tmp_path / "game.png").write_bytes(Shot(clues, random.Random(0)).saved())
    page.field("Choose a screenshot").send_keys(str(picture))
    page.find("SIGHS", ".clue")
    page.press("Review and save")
    assert page.text(".headline h2") == "SUSHI in 4"

    page.visit("Statistics")
    played, won, mean, _skill, _luck, *streaks = page.figures()
    assert [played, won, mean, *streaks] == ["3", "100%", "3.00", "2", "2"]
