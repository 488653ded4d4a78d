import os
import shutil
import threading
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest
import uvicorn
from playwright.sync_api import sync_playwright
from sites import StaticHost

from scoredle import Position
from scoredle.server import listener
from scoredle.server.app import create_app
from scoredle.server.hosting import Hosting
from scoredle.site.builder import build_site
from scoredle.words.calendar import Calendar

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


def pytest_generate_tests(metafunc):
    """A test of the page runs on a server, and in the slow suite on the site too."""
    marks = {mark.name for mark in metafunc.definition.iter_markers()}
    if "front" in metafunc.fixturenames and not marks & {"server_only", "site"}:
        on_site = pytest.param("site", marks=[pytest.mark.slow, pytest.mark.site])
        metafunc.parametrize("front", ["server", on_site], indirect=True)


@pytest.fixture
def address(spawn):
    """A real server on a free port."""
    process = spawn("serve --port 0 --no-browser")
    return process.stdout.readline().split()[3]


@contextmanager
def _serving(position, site):
    running = uvicorn.Server(listener.configure(create_app(position, site), site.believed_proxies))
    with listener.listen("127.0.0.1", 0) as listening:
        (thread := threading.Thread(target=running.run, args=[[listening]])).start()
        try:
            yield listener.address_of(listening)
        finally:
            running.should_exit = running.force_exit = True
            thread.join()


class InThisProcess:
    """Stands in for a public server's helper processes, which take seconds to start."""

    def __init__(self, *_):
        pass

    def run(self, work, stop, is_large):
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
            monkeypatch.setattr("scoredle.server.lanes.Processes", InThisProcess)
        return stack.enter_context(_serving(position or Position(), Hosting("127.0.0.1", **site)))

    with ExitStack() as stack:
        yield start


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    build_site(folder := tmp_path_factory.mktemp("site"), Position(), Calendar())
    return folder


@pytest.fixture
def front(request, serve):
    """Starts the server or the site that a test's phones share, and gives its address."""
    with ExitStack() as stack:

        @cache
        def start(shares_games=True):
            if getattr(request, "param", "server") == "server":
                return serve()
            folder = request.getfixturevalue("built_site")
            return stack.enter_context(StaticHost(folder, shares_games)).address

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
def phone(browser, front):
    """Open a touch screen, by default on the test's `front`."""
    contexts, errors = [], []

    def open_page(view="", size=(360, 700), address=None, prepare=None, **options):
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
        page.goto((address or front()) + view)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
