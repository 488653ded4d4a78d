from datetime import date

import pytest
from playwright.sync_api import expect

from pages import assert_presentable, double_tap, enter, heading, named, press, review, shows, visit


@pytest.mark.slow
@pytest.mark.ci
def test_a_drill_is_one_tap_from_a_review_with_a_mistake(phone):
    page = phone()
    review(page, "ounce bunch punch lunch")
    page.get_by_role("link", name="Practise this").wait_for()
    assert_presentable(page, "review-with-lesson")
    page.get_by_role("link", name="Practise this").tap()
    heading(page, "A family of words")
    enter(page, "zzzzz")
    shows(page, "not in the word list")
    for _ in range(5):
        page.keyboard.press("Backspace")
    enter(page, "qajaq")
    shows(page, "Not yet.")
    expect(page.locator(".groups li").first).to_be_visible()
    press(page, "Nudge me")
    shows(page, "likely. ")
    assert_presentable(page, "drill-missed")
    double_tap(named(page, "Show me"))
    shows(page, "It comes back on")
    assert_presentable(page, "drill-shown")
    double_tap(named(page, "Next drill"))
    shows(page, "2 of 5")
    page.go_back()
    page.go_forward()
    shows(page, "2 of 5")


@pytest.mark.slow
@pytest.mark.ci
def test_the_days_drills_come_to_an_end(phone):
    page = phone(size=(320, 600))
    visit(page, "Practice")
    for number in range(1, 6):
        shows(page, f"{number} of 5")
        press(page, "Show me")
        press(page, "Next drill" if number < 5 else "Finish")
    shows(page, "You solved 0 of 5")
    page.reload()
    heading(page, "Done for today")
    assert_presentable(page, "practice-done")
    page.get_by_label("Second guesses after your opener").fill("Slate")
    press(page, "Train")
    enter(page, "diner")
    shows(page, "Solved.")
    assert_presentable(page, "drill-solved")


@pytest.mark.slow
@pytest.mark.ci
def test_assist_nudges_and_checks_without_spoilers(phone):
    page = phone("#assist")
    page.get_by_label("Only nudges").check()
    page.get_by_label("Word", exact=True).fill("mummy")
    press(page, "Check")
    shows(page, "MUMMY would be a")
    press(page, "Add")
    press(page, "The others are grey")
    press(page, "Nudge me")
    expect(page.get_by_text("likely.")).to_be_visible()
    expect(page.get_by_text("Best guesses")).to_have_count(0)
    assert_presentable(page, "assist-nudges")


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.server_only
def test_a_past_puzzle_is_played_with_a_check(phone, keep_calendar):
    keep_calendar({date(2024, 2, 29): "lunch"})
    page = phone("#play")
    press(page, "Past")
    press(page, "Play it")
    shows(page, "The calendar has no answer")
    page.get_by_label("The NYT's puzzle of").fill("2024-02-29")
    assert_presentable(page, "play-past")
    press(page, "Play it")
    shows(page, "NYT of 29 Feb 2024")
    enter(page, "ounce")
    shows(page, "7 words left")
    page.keyboard.type("bunch")
    press(page, "Check")
    shows(page, "BUNCH would be a blunder")
    assert_presentable(page, "play-check")


@pytest.mark.slow
@pytest.mark.ci
def test_further_drills_keep_the_theme_and_the_mode(phone):
    page = phone("#practice?theme=double&mode=hard")
    for number in range(1, 6):
        shows(page, f"{number} of 5")
        named(page, "Skip").press("Enter")
    press(page, "More drills")
    heading(page, "Double letters")
    shows(page, "hard mode")
    press(page, "A family of words")
    heading(page, "A family of words")
    shows(page, "hard mode")
