import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture
def address(spawn):
    """A real server on a free port."""
    server = spawn("serve --port 0 --no-browser")
    return server.stdout.readline().split()[3]


@pytest.fixture(scope="module")
def browser():
    found = os.environ.get("SCOREDLE_BROWSER") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not found:
        reason = "no Chromium on PATH or in SCOREDLE_BROWSER, so the page is not tested"
        (pytest.fail if os.environ.get("SCOREDLE_REQUIRE_BROWSER") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=found, args=["--disable-gpu", "--disable-quic"]
        )
