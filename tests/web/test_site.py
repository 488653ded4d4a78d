"""What only the site does: starting, storing and updating itself on the player's device."""

import io
import json
import random
import shutil
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect
from sites import StaticHost

from scoredle import Dictionary, Position, daily_answer
from scoredle.site.builder import build_site
from scoredle.words import calendar
from scoredle.words.calendar import Calendar

from drawing import Shot
from pages import (
    as_file,
    assert_presentable,
    choose,
    enter,
    graded,
    heading,
    play,
    played,
    press,
    review,
    saved_games,
    shows,
    visit,
)

pytestmark = [pytest.mark.slow, pytest.mark.site]

RELEASES = sorted(path.parent for path in Path(__file__).parents[1].glob("releases/*/games.db"))
ANSWER = daily_answer(Dictionary.builtin())
IS_KEPT = "() => navigator.serviceWorker.controller"
NEWER_IS_WAITING = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  while (!registration.waiting) await new Promise((resume) => setTimeout(resume, 50));
}"""
STORE_FILE = """async (bytes) => {
  const vault = await import(new URL("vault.js", document.querySelector("[type=module]").src));
  await vault.writeIfUnchanged("", new Uint8Array(bytes));
}"""


@pytest.fixture
def host(built_site):
    with StaticHost(built_site) as running:
        yield running


@pytest.fixture
def arrive(phone, host):
    return lambda view="", **options: phone(view, address=host.address, **options)


def another_tab(page, address):
    (tab := page.context.new_page()).goto(address)
    return tab


def before_the_engine(script):
    """Run a script in the engine's worker, to take something of the browser away."""

    def edit(route):
        route.fulfill(response=(reply := route.fetch()), body=f"{script}\n{reply.text()}")

    return lambda page: page.context.route("**/js/engine.js", edit)


def figures(page):
    visit(page, "Statistics")
    return page.locator(".figures dd")


def test_a_first_visit_takes_typing_at_once_and_the_next_needs_no_network(arrive, host, cli):
    native = cli("review tarse chore sighs sushi --json").json
    host.engine_may_load.clear()
    asked = []
    page = arrive(
        service_workers="allow", prepare=lambda new: new.context.on("request", asked.append)
    )
    review(page, "tarse chore sighs sushi", "Review and save")
    expect(page.get_by_role("progressbar")).to_be_in_viewport()
    host.engine_may_load.set()
    graded(page)
    expect(page.locator(".headline")).to_contain_text(str(native["skill"]))
    assert_presentable(page, "site-review")
    page.wait_for_function(IS_KEPT)
    assert {one.url.removeprefix("blob:")[:16] for one in asked} == {host.address[:16]}

    host.is_down = True
    tab = another_tab(page, f"{host.address}#play")
    page.close()
    play(tab, ANSWER)
    expect(figures(tab).first).to_have_text("2")
    tab.get_by_text("Your games are only in this browser").scroll_into_view_if_needed()
    assert_presentable(tab, "site-statistics")


def test_two_tabs_and_a_killed_tab_lose_no_move(arrive, host):
    one = arrive("#play")
    two = another_tab(one, host.address)
    play(one, "aahed")
    two.get_by_label("Or type your words").fill("tarse sushi")
    one.keyboard.type("aalii")
    press(two, "Review and save")  # while that is on its way
    one.keyboard.press("Enter")
    expect(played(one, "aalii")).to_be_visible()
    one.close()
    graded(two)
    visit(two, "Play")
    expect(played(two, "aalii")).to_be_visible()
    expect(figures(two).first).to_have_text("1")


def test_a_move_that_cannot_be_stored_is_not_shown(arrive):
    fill_up = """const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
      if (self.isFull) throw new DOMException("", "QuotaExceededError");
      return put.apply(this, given);
    };"""
    page = arrive("#play", prepare=before_the_engine(fill_up))
    play(page, "aahed")
    page.workers[0].evaluate("self.isFull = true")
    enter(page, "aalii")
    shows(page, "storage is full, so this was not saved")
    expect(played(page, "aalii")).to_have_count(0)
    page.workers[0].evaluate("self.isFull = false")
    press(page, "Try again")
    expect(played(page, "aalii")).to_have_count(1)
    page.reload()
    expect(page.locator(".tile[data-colour]")).to_have_count(10)


def test_a_browser_without_storage_says_so_and_still_plays(arrive):
    refuse = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };"
    page = arrive("#play", prepare=before_the_engine(refuse))
    play(page, ANSWER)
    expect(page.locator("#warning")).to_contain_text("export your games before you leave")
    expect(figures(page).first).to_have_text("1")


def test_a_browser_without_webassembly_gets_a_plain_message(arrive):
    page = arrive(prepare=before_the_engine("delete self.WebAssembly;"))
    shows(page, "This browser cannot run Scoredle")


def test_a_failed_download_can_be_tried_again(arrive, host):
    host.engine_may_load.clear()
    page = arrive()
    review(page, "tarse sushi")
    host.is_down = True
    host.engine_may_load.set()
    shows(page, "Scoredle could not be downloaded")
    host.is_down = False
    press(page, "Try again")
    graded(page)


def test_leaving_a_view_stops_its_search(arrive):
    listen = """const post = self.postMessage;
    self.statuses = [];
    self.postMessage = (data) => (statuses.push(data.status), post(data));"""
    page = arrive(prepare=before_the_engine(listen))
    choose(page, words="english", length="6")
    review(page, "banana papaya", "Review")
    shows(page, "Grading the game")
    page.wait_for_timeout(1500)
    visit(page, "Statistics")
    heading(page, "No finished games yet")
    assert 499 in page.workers[0].evaluate("statuses")


def test_a_new_build_waits_until_no_game_is_open(arrive, host, tmp_path):
    page = arrive("#play", service_workers="allow")
    play(page, "aahed")
    page.wait_for_function(IS_KEPT)
    build_site(tmp_path / "newer", Position(mode="hard"), Calendar())
    host.folder, host.asked = tmp_path / "newer", []
    page.evaluate(NEWER_IS_WAITING)
    assert [name.rpartition("-")[2] for name in host.asked if "/" in name] == ["scoredle.zip"]

    def mode(tab):
        return json.loads(tab.locator("#site").text_content())["config"]["defaults"]["mode"]

    second = another_tab(page, f"{host.address}#play")
    play(second, "abaca")
    assert mode(page) == mode(second) == "normal"
    second.goto("about:blank")
    page.wait_for_timeout(500)
    page.reload()
    page.wait_for_function("""() => /"mode": "hard"/.test(document.getElementById("site")?.text)""")
    expect(played(page, "abaca")).to_be_visible()


def test_a_new_calendar_is_the_only_download(arrive, host, keep_calendar):
    page = arrive("#statistics", service_workers="allow")
    heading(page, "No finished games yet")
    page.wait_for_function(IS_KEPT)
    keep_calendar({date.today() - timedelta(1): "drink"})
    host.asked = []
    page.reload()
    press(page, "Settings")
    shows(page, "It has 1 answer")
    assert set(host.asked) - {"worker.js", "share-target.js"} == {"calendar.json"}


def test_games_move_between_the_site_and_the_terminal(arrive, cli, tmp_path):
    cli("review tarse sushi --puzzle 1234 --save --counts")
    cli("stats --export", exported := tmp_path / "games.csv")
    page = arrive("#play")
    play(page, ANSWER)
    visit(page, "Statistics")
    page.get_by_label("Import").set_input_files(exported)
    expect(page.locator(".figures dd").first).to_have_text("2")
    with page.expect_download() as download:
        press(page, "Export")
    cli("stats --import", shutil.copy(download.value.path(), tmp_path / "games.json"))
    assert {game.guesses for game in saved_games()} == {("tarse", "sushi"), (ANSWER,)}
    press(page, "Delete all")
    press(page, "Delete everything")
    heading(page, "No finished games yet")


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_the_games_of_a_release_are_migrated(arrive, cli, release, tmp_path, monkeypatch):
    page = arrive()
    page.evaluate(STORE_FILE, list((release / "games.db").read_bytes()))
    monkeypatch.setenv("SCOREDLE_HOME", str(shutil.copytree(release, tmp_path / "release")))
    expect(figures(page).first).to_have_text(str(cli("stats --json").json["played"]))


def test_the_browser_decodes_pictures_and_refuses_other_files(arrive):
    page, clues = arrive(), Position(clues="tarse=NNNYN sushi=GGGGG".split()).clues
    picker = page.get_by_label("Choose a screenshot")
    picker.set_input_files(as_file("notes.png", "no picture"))
    shows(page, "This is not a picture")
    Shot(clues, random.Random(0)).image.save(bitmap := io.BytesIO(), "BMP")
    picker.set_input_files(as_file("game.bmp", bitmap.getvalue()))
    expect(page.get_by_role("group", name="Row 2")).to_contain_text("SUSHI")


LOSE_STORAGE = """const { transaction } = IDBDatabase.prototype;
self.losses = 0;
IDBDatabase.prototype.transaction = function (store, mode, ...given) {
  const made = transaction.call(this, store, mode, ...given);
  if (mode === self.lostMode && self.losses-- > 0) queueMicrotask(() => made.abort());
  return made;
};"""


@pytest.mark.parametrize("mode", ["readonly", "readwrite"])
def test_a_lost_connection_to_the_storage_is_mended_or_named(arrive, mode):
    page = arrive("#play", prepare=before_the_engine(LOSE_STORAGE))
    play(page, "aahed")
    page.workers[0].evaluate(f"self.lostMode = '{mode}'; self.losses = 1")
    play(page, "aalii")
    page.workers[0].evaluate("self.losses = 99")
    enter(page, "abaca")
    shows(page, "lost its link to your saved games, which are safe")
    press(page, "Try again")
    expect(page.locator(".tile[data-colour]")).to_have_count(15)


def test_a_storage_that_fails_at_the_start_shows_no_empty_history(arrive):
    lost = "IDBFactory.prototype.open = () => { throw new DOMException('', 'UnknownError'); };"
    page = arrive("#statistics", prepare=before_the_engine(lost))
    shows(page, "lost its link to your saved games")
    expect(page.get_by_text("No finished games yet")).to_have_count(0)


def test_a_backup_is_offered_once_when_there_is_something_to_lose(arrive):
    on_ios = "navigator.standalone = false"
    page = arrive("#play", size=(390, 664), prepare=lambda new: new.add_init_script(on_ios))
    play(page, "aahed")
    expect(page.locator("#offer")).to_be_empty()
    play(page, ANSWER)
    shows(page, "Add to Home Screen. The app there starts empty")
    assert_presentable(page, "site-backup")
    with page.expect_download() as download:
        press(page, "Save a backup")
    assert len(json.loads(Path(download.value.path()).read_text())["games"]) == 1
    visit(page, "Review")
    review(page, "tarse sushi", "Review and save")
    graded(page)
    expect(page.locator("#offer")).to_be_empty()


def test_an_app_on_an_iphone_says_how_the_games_come_along(arrive):
    page = arrive(prepare=lambda new: new.add_init_script("navigator.standalone = true"))
    press(page, "Go to Import")
    expect(page.get_by_label("Import")).to_be_attached()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_calendar_ends_at_the_players_own_day_and_never_shrinks(arrive, host, zone):
    def publish(days):
        answers = {date.today() + timedelta(day): "drink" for day in days}
        calendar.save(Calendar(answers, today=date.max), calendar.default_path())

    publish(range(-5, 3))
    page = arrive("#statistics", timezone_id=zone)
    own = (datetime.now(ZoneInfo(zone)).date() - date.today()).days
    for _ in range(2):
        heading(page, "No finished games yet")
        press(page, "Settings")
        shows(page, f"It has {6 + own} answers")
        publish([-5])
        page.reload()


def test_a_language_is_downloaded_when_chosen_and_then_works_offline(arrive, host):
    page = arrive(service_workers="allow")
    page.wait_for_function(IS_KEPT)
    kept = """async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).flatMap(({ url }) => url.match(/-(..)\\.zip$/)?.[1] ?? []);
    }"""
    assert page.evaluate(kept) == []
    choose(page, words="fr")
    for _ in range(600):
        if page.evaluate(kept):
            break
        page.wait_for_timeout(50)
    assert page.evaluate(kept) == ["fr"]
    host.is_down = True
    page.reload()
    review(page, "tarie école")
    graded(page)
    choose(page, words="de")
    visit(page, "Play")
    shows(page, "could not be downloaded")
