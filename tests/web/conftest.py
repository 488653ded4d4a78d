import os
import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvicorn
from playwright.sync_api import sync_playwright

from scoredle import Position
from scoredle.web import server
from scoredle.web.app import create_app
from scoredle.web.hosting import Hosting

# Each window would spend a second on hidden pages for its address bar. This flag replaces
# Playwright's own list, so it repeats the features that Playwright needs to be off.
UNWANTED_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup PreloadTopChromeWebUI SpareRendererForSitePerProcess
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding RenderDocument Translate
""".split()
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
]


@pytest.fixture
def address(spawn):
    """A real server on a free port."""
    process = spawn("serve --port 0 --no-browser")
    return process.stdout.readline().split()[3]


@contextmanager
def _serving(position, site):
    running = uvicorn.Server(server.configure(create_app(position, site), site.proxies))
    with server.listen("127.0.0.1", 0) as listener:
        (thread := threading.Thread(target=running.run, args=[[listener]])).start()
        try:
            yield server.address_of(listener)
        finally:
            running.should_exit = running.force_exit = True
            thread.join()


class InThisProcess:
    """Stands in for a public server's helper processes, which take seconds to start."""

    def __init__(self, count):
        pass

    def run(self, work, stop):
        return work(stop)

    def close(self):
        pass


@pytest.fixture
def serve(monkeypatch):
    """Start a server in this process, which has its kernels loaded already.

    A public one searches here too unless it is given `processes`.
    """

    def start(position=None, processes=False, **site):
        if not processes:
            monkeypatch.setattr("scoredle.web.app.Processes", InThisProcess)
        return stack.enter_context(_serving(position or Position(), Hosting("127.0.0.1", **site)))

    with ExitStack() as stack:
        yield start


@pytest.fixture(scope="session")
def browser():
    found = os.environ.get("SCOREDLE_BROWSER") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not found:
        reason = "no Chromium on PATH or in SCOREDLE_BROWSER, so the page is not tested"
        (pytest.fail if os.environ.get("SCOREDLE_REQUIRE_BROWSER") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=BROWSER_FLAGS)


@pytest.fixture
def phone(browser, serve):
    """Open a touch screen, by default on a server that the test's phones share."""
    contexts, errors, shared = [], [], []

    def open_page(view="", size=(360, 700), address=None, prepare=None, **options):
        shared.extend([] if shared or address else [serve()])
        defaults = {
            "has_touch": True,
            "reduced_motion": "reduce",
            "service_workers": "block",
            "color_scheme": os.environ.get("SCOREDLE_SCREENSHOT_THEME", "dark"),
        }
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(browser.new_context(viewport=viewport, **defaults | options))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        if prepare:
            prepare(page)
        page.goto((address or shared[0]) + view)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
