import pytest
from playwright.sync_api import expect

from pages import assert_presentable, choose, graded, played, press, review, shows, visit

pytestmark = [pytest.mark.slow, pytest.mark.ci]


def test_the_browsers_language_is_offered_once(phone):
    page = phone(locale="es-MX")
    shows(page, "Which words does your game use?")
    assert_presentable(page, "language-offer")
    press(page, "Spanish")
    review(page, "nacer mnudo árbol", "Review and save")
    graded(page)
    shows(page, "You may mean MUNDO.")
    assert_presentable(page, "language-review")
    meaning = page.get_by_role("link", name="meaning")
    expect(meaning).to_have_attribute("href", "https://es.wiktionary.org/wiki/%C3%A1rbol")
    assert "Wordle" not in page.locator("main").inner_text()
    visit(page, "Statistics")
    shows(page, "Played elsewhere")
    visit(page, "Practice")
    expect(page.get_by_role("button", name="Ñ", exact=True)).to_be_visible()
    visit(page, "Review")
    page.reload()
    shows(page, "How good was your Wordle?")
    expect(page.get_by_text("Which words")).to_have_count(0)


def test_an_unlisted_answer_is_saved_only_after_a_question_and_keeps_its_letters(phone):
    page = phone()
    choose(page, words="es")
    review(page, "mundo señro", "Review and save")
    shows(page, "You may mean SEÑOR")
    press(page, "Save it as typed")
    graded(page)
    choose(page, words="pt")
    press(page, "Edit")
    press(page, "Review only")
    shows(page, "SEÑRO is not in our Spanish list")


def test_an_umlaut_fills_two_tiles(phone):
    page = phone("#play")
    choose(page, words="de")
    expect(page.locator(".keyboard > div").first).to_have_text("QWERTZUIOP")
    for key in "höhe":
        page.dispatch_event("body", "keydown", {"key": key})
    page.keyboard.press("Enter")
    expect(played(page, "hoehe").first).to_be_attached(timeout=20_000)
    assert_presentable(page, "language-play")
