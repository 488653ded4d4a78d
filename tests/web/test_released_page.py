"""Review links and settings that a release's page made keep working."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

PAGES = sorted(Path(__file__).parent.parent.glob("releases/*/page.json"))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.parent.name)
def test_a_released_link_and_settings_still_work(browser, address, path):
    stored = json.loads(path.read_text())
    page = browser.new_page()
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored['storage'])})")
    page.goto(address + stored["link"])
    expect(page.get_by_role("heading", name="SUSHI: won in 3 guesses")).to_be_visible(
        timeout=60_000
    )
    expect(page.get_by_text("hard mode · 12,972 words")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("html")).to_have_attribute("data-contrast", "true")
    page.get_by_role("button", name="Settings").click()
    expect(page.locator("dialog [name=words]")).to_have_value("original")
    expect(page.locator("[name=mode]")).to_have_value("hard")
    page.close()
