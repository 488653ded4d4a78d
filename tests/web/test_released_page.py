"""What a release's page, server and site left with their players keeps working."""

import json
import shutil

import httpx
import pytest
from playwright.sync_api import expect
from released import FOLDER, RELEASES, as_far_as, assert_same_export
from sites import StaticHost

from pages import played, press, shows, visit

pytestmark = [pytest.mark.slow, pytest.mark.ci]

every_release = pytest.mark.parametrize("release", RELEASES)
since_the_second = pytest.mark.parametrize("release", RELEASES[1:])
since_the_third = pytest.mark.parametrize("release", RELEASES[2:])

# It goes round the site's own code, which must find all this where the release put it.
WRITE_INDEXED_DB = """([{ name, version, store, entries }, games]) => new Promise((end) => {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    const files = request.result.createObjectStore(store);
    Object.entries(entries).forEach(([key, value]) => files.put(value, key));
    files.put(new Uint8Array(games), "games.db");
  };
  request.onsuccess = () => end(request.result.close());
})"""


@pytest.fixture(autouse=True)
def home(release, monkeypatch, tmp_path):
    folder = shutil.copytree(FOLDER / release, tmp_path / "release")
    monkeypatch.setenv("SCOREDLE_HOME", str(folder))
    return folder


def read(path):
    return json.loads(path.read_text())


@pytest.fixture
def stored(home, request):
    is_site = request.node.get_closest_marker("site") and (home / "site.json").exists()
    return read(home / ("site.json" if is_site else "page.json"))


@pytest.fixture
def returning(phone, stored, home, request):
    """Open the page or the site in a browser that has what the release stored."""

    def restore(page):
        page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored['storage'])})")

    def restore_site(page):
        page.goto(f"{host.address}licences.txt")
        page.evaluate(WRITE_INDEXED_DB, [stored["indexedDB"], [*(home / "site.db").read_bytes()]])
        restore(page)

    if "indexedDB" not in stored:
        yield lambda view: phone(view, prepare=restore)
        return
    with StaticHost(request.getfixturevalue("built_site")) as host:
        yield lambda view: phone(view, address=host.address, prepare=restore_site)


def exported(page):
    with page.expect_download(timeout=120_000) as download:
        press(page, "Export")
    return read(download.value.path())


@every_release
def test_a_released_link_and_settings_still_work(returning, stored):
    page = returning(stored["link"])
    expect(page.get_by_role("heading", name="SUSHI in 3")).to_be_visible()
    expect(page.get_by_text("hard mode")).to_be_visible()
    expect(page.get_by_text("of 269 words")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("html")).to_have_attribute("data-contrast", "true")
    press(page, "Settings")
    expect(page.locator("dialog [name=words]")).to_have_value("original")
    expect(page.locator("dialog [name=mode]")).to_have_value("hard")
    counts = json.loads(stored["storage"]["scoredle.v1.looks"])["counts"]
    expect(page.locator("dialog [name=counts]")).to_be_checked(checked=counts)


@since_the_second
def test_what_was_begun_goes_on(returning):
    def colours():
        return "".join(page.locator(".clue .tile").evaluate_all(tiles))

    tiles = "(all) => all.map((tile) => tile.dataset.colour)"
    page = returning("#play")
    expect(played(page, "aalii")).to_be_visible()

    visit(page, "Assist")
    expect(page.get_by_role("heading", name="Best guesses")).to_be_visible()
    assert colours() == "GNNNNGYNNN"
    press(page, "Undo")
    assert colours() == "GNNNNG????"

    visit(page, "Review")
    expect(page.get_by_label("Your words")).to_have_value("salet shore sushi")
    expect(page.get_by_label("Date", exact=True)).to_have_value("2024-11-04")
    assert colours() == "GNNNNGYNNNGGGGG"
    press(page, "Review only")
    expect(page.get_by_role("heading", name="SUSHI in 3")).to_be_visible()
    expect(page.get_by_text("Wordle 1,234")).to_contain_text("hard mode")


@since_the_third
def test_a_bookmark_of_a_saved_review_still_works(returning, stored):
    page = returning(stored["bookmark"])
    expect(page.get_by_role("heading", name="SUSHI in 3")).to_be_visible()
    expect(page.get_by_text("Wordle 1,234")).to_contain_text("hard mode")


@since_the_third
def test_the_past_puzzle_and_the_group_that_were_open_still_are(returning):
    page = returning("#play")
    shows(page, "NYT of 22 Nov 2025")
    visit(page, "Statistics")
    page.get_by_role("link", name="league").tap()
    expect(page.get_by_role("combobox", name="Group")).to_have_value("work")


@since_the_third
@pytest.mark.site
def test_the_sites_games_drills_and_groups_open_whole(returning, stored):
    assert_same_export(exported(returning("#statistics")), stored["export"])


@since_the_third
@pytest.mark.site
def test_a_released_build_of_the_site_is_replaced(cli, home, tmp_path):
    marker, folder = home / "site-marker.json", tmp_path / "public"
    for name in [*read(marker)["files"], "CNAME"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("old")
    shutil.copy(marker, folder / ".scoredle-site")
    assert cli("site", folder, "--json").json.keys() >= {"files", "bytes"}
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if path.read_bytes() == b"old"] == ["CNAME"]


@since_the_second
def test_a_released_cookie_opens_its_players_games_and_no_others(serve, home):
    for visitor in read(home / "visitors.json").values():
        url = visitor.get("url")
        address = serve(is_public=True, url=url)
        headers = {"Host": httpx.URL(url or address).netloc}
        options = {"cookies": visitor["cookies"], "trust_env": False, "timeout": 120}
        with httpx.Client(base_url=f"{address}api/", headers=headers, **options) as client:
            assert_same_export(client.get("export").json(), visitor)
            devices = client.get("devices").json()["devices"]
            for _ in visitor["games"]:  # a call may have time for only one game
                reply = client.post("coach", json={"settings": {"prior": "flat"}, "most": 9})
        if "devices" in visitor:
            assert as_far_as(devices, visitor["devices"]) == visitor["devices"]
        for key in ("games", "graded", "mean", "par", "loss", "luck"):
            assert reply.json()[key] == pytest.approx(visitor["coach"][key])


@since_the_third
@pytest.mark.server_only
def test_a_browser_with_a_released_cookie_is_still_its_player(phone, serve, home):
    ann, address = read(home / "visitors.json")["ann"], serve(is_public=True)
    cookies = [
        {"name": name, "value": value, "url": address, "httpOnly": True}
        for name, value in ann["cookies"].items()
    ]
    page = phone(
        "#statistics", address=address, prepare=lambda new: new.context.add_cookies(cookies)
    )
    assert_same_export(exported(page), ann)
