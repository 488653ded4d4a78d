"""What a release's page and server left with their players keeps working."""

import json
import shutil
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from pages import played, press, visit

pytestmark = [pytest.mark.slow, pytest.mark.ci]


RELEASES = sorted(Path(__file__).parent.parent.glob("releases/*"))
WITH_DRAFTS = [folder for folder in RELEASES if folder.name != "b1e93ca"]


@pytest.fixture(autouse=True)
def _saved_games(release, monkeypatch, tmp_path):
    monkeypatch.setenv("SCOREDLE_HOME", str(shutil.copytree(release, tmp_path / "release")))


@pytest.fixture
def stored(release):
    return json.loads((release / "page.json").read_text())


@pytest.fixture
def returning(phone, stored):
    """Open the page in a browser that has what the release stored."""
    script = f"Object.assign(localStorage, {json.dumps(stored['storage'])})"
    return lambda view: phone(view, prepare=lambda page: page.add_init_script(script))


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_link_and_settings_still_work(returning, stored):
    page = returning(stored["link"])
    expect(page.get_by_role("heading", name="SUSHI: won in 3 guesses")).to_be_visible()
    expect(page.get_by_text("hard mode · 12,972 words")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("html")).to_have_attribute("data-contrast", "true")
    press(page, "Settings")
    expect(page.locator("dialog [name=words]")).to_have_value("original")
    expect(page.locator("dialog [name=mode]")).to_have_value("hard")
    counts = json.loads(stored["storage"]["scoredle.v1.looks"])["counts"]
    expect(page.locator("dialog [name=counts]")).to_be_checked(checked=counts)


@pytest.mark.parametrize("release", WITH_DRAFTS, ids=lambda folder: folder.name)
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
    expect(page.get_by_role("heading", name="SUSHI: won in 3 guesses")).to_be_visible()
    expect(page.get_by_text("Wordle 1,234")).to_contain_text("hard mode")


@pytest.mark.parametrize("release", WITH_DRAFTS, ids=lambda folder: folder.name)
def test_a_released_cookie_opens_its_players_games_and_no_others(serve, release):
    address = serve(is_public=True)
    for visitor in json.loads((release / "visitors.json").read_text()).values():
        options = {"cookies": visitor["cookies"], "trust_env": False, "timeout": 120}
        with httpx.Client(base_url=f"{address}api/", **options) as client:
            games = client.get("export").json()["games"]
            report = client.post("coach", json={"most": 9}).json()
        keys = visitor["games"][0]
        assert [{key: game[key] for key in keys} for game in games] == visitor["games"]
        for key in ("games", "graded", "mean", "par", "loss", "luck"):
            assert report[key] == pytest.approx(visitor["coach"][key])
