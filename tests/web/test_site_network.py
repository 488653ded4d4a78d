"""The site on a bad connection: each request of a first visit and of an update fails in turn."""

import re
from collections import Counter
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect
from sites import StaticHost

from scoredle import Position
from scoredle.site.builder import build_site
from scoredle.words.calendar import Calendar

from pages import graded, named, play, review, shows

pytestmark = [pytest.mark.slow, pytest.mark.site]

FAULTS = "drop", "cut", "stall"
IS_KEPT = "() => navigator.serviceWorker.controller"
IS_NEWER = """() => /"mode": "hard"/.test(document.getElementById("site")?.text)"""
# The end of a name, and which request for it. A second is an import's, or the service worker's.
REQUESTS = [
    *((end, 1) for end in ("engine.js", "vault.js", "loader.js", "runtime.js", "python.wasm")),
    *((end, 1) for end in ("stdlib.zip", "scoredle.zip", "later.zip", "calendar.json")),
    *((end, 1) for end in ("worker.js", "share-target.js", "icon-512.png")),
    *((end, 2) for end in ("runtime.js", "main.js")),
]


@pytest.fixture(scope="module")
def newer_site(tmp_path_factory):
    build_site(folder := tmp_path_factory.mktemp("newer"), Position(mode="hard"), Calendar())
    return folder


@pytest.fixture
def host(built_site):
    with StaticHost(built_site, is_hasty=True) as running:
        yield running


def fail_once(host, end, number, fault):
    """Gives a list, which gets the name once it has failed."""
    asked, failed = Counter(), []

    def fault_for(name):
        asked[name] += 1
        if name.endswith(end) and asked[name] == number:
            failed.append(name)
            return fault
        return None

    host.fault_for = fault_for
    return failed


def recovers(page, condition):
    """By itself, or with one tap."""
    can_retry = "[...document.querySelectorAll('button')].some((b) => b.innerText == 'Try again')"
    page.wait_for_function(f"() => ({condition})() || {can_retry}", timeout=60_000)
    if named(page, "Try again").count():
        shows(page, "could not be downloaded")
        named(page, "Try again").tap()
    page.wait_for_function(condition, timeout=60_000)


def works_offline(page, host):
    host.is_down = True
    (tab := page.context.new_page()).goto(host.address)
    page.close()
    review(tab, "tarse sushi")
    graded(tab)


@pytest.mark.parametrize(
    ("end", "number", "fault"),
    [*((*one, fault) for one in REQUESTS for fault in FAULTS), ("later.zip", 1, "hotspot")],
)
def test_a_first_visit_recovers(phone, host, end, number, fault):
    failed = fail_once(host, end, number, fault)
    page = phone("#statistics", address=host.address, service_workers="allow")
    recovers(page, IS_KEPT)
    shows(page, "No finished games yet")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert failed
    works_offline(page, host)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_page_that_lacks_one_of_its_scripts_offers_to_try_again(phone, host, built_site, fault):
    page = phone(address="about:blank", service_workers="allow")
    page.clock.install()
    scripts = {path.name for path in built_site.glob("page-*/*/*.js")} - {"engine.js", "vault.js"}
    for script in sorted(scripts):
        host.fault_for = lambda name, end=f"/{script}": fault if name.endswith(end) else None
        page.goto("about:blank")
        host.asked = []
        page.goto(f"{host.address}#statistics", wait_until="commit")
        if fault == "stall":
            while not any(name.endswith(f"/{script}") for name in host.asked):
                page.wait_for_timeout(20)
            shows(page, "Loading Scoredle")
            page.clock.fast_forward(16_000)
        shows(page, "connection is slow" if fault == "stall" else "could not be downloaded")
    host.fault_for = lambda name: None
    named(page, "Try again").tap()
    shows(page, "No finished games yet")
    page.wait_for_function(IS_KEPT)
    works_offline(page, host)


def test_a_connection_that_comes_back_finishes_the_download(phone, host):
    host.fault_for = lambda name: "cut" if name.endswith("later.zip") else None
    listen = """window.shares = [];
    addEventListener("DOMContentLoaded", () => new MutationObserver(() =>
      shares.push(document.getElementById("loading-text").textContent)
    ).observe(document.getElementById("loading-text"), { childList: true }));"""
    options = {"service_workers": "allow", "prepare": lambda new: new.add_init_script(listen)}
    page = phone("#play", address=host.address, **options)
    play(page, "aahed")
    while sum(name.endswith("later.zip") for name in host.asked) < 4:
        page.wait_for_timeout(200)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    named(page, "Hint").tap()
    shows(page, "could not be downloaded")
    host.is_down = True  # the game goes on without the network
    play(page, "aalii")
    host.is_down = False
    host.fault_for = lambda name: None
    page.wait_for_function(IS_KEPT)
    assert max(map(int, re.findall(r"(\d+)%", " ".join(page.evaluate("shares"))))) <= 100
    works_offline(page, host)


@pytest.mark.parametrize(
    ("end", "fault"),
    [("", None), *((end, fault) for end in ("worker.js", "scoredle.zip") for fault in FAULTS)],
)
def test_a_player_who_comes_back_gets_the_new_build(phone, host, newer_site, end, fault):
    page = phone("#play", address=host.address, service_workers="allow")
    play(page, "aahed")
    page.wait_for_function(IS_KEPT)
    host.folder, failed = newer_site, fail_once(host, end, 1, fault)
    back = page.context.new_page()
    page.close()
    with suppress(Error):  # the new build may take over while the old one loads
        back.goto(f"{host.address}#play")
    back.wait_for_function(IS_NEWER, timeout=120_000)
    assert failed
    works_offline(back, host)
