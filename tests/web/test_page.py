import os
import re
from datetime import date
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scoredle import Boards, Dictionary, Position, daily_answer
from scoredle.game.puzzles import choose_answers

SCREENS = {"phone": (360, 700, "dark"), "desktop": (1200, 800, "light")}
SHARE = "<img src=x onerror=alert(1)>\nWordle 1,234 3/6\n\n🟨🟩⬛⬛⬛\n🟨⬛⬛🟩🟨\n🟩🟩🟩🟩🟩"

expect.set_options(timeout=60_000)


@pytest.fixture(params=SCREENS)
def page(request, browser, address):
    width, height, theme = SCREENS[request.param]
    context = browser.new_context(
        viewport={"width": width, "height": height},
        color_scheme=os.environ.get("SCOREDLE_SCREENSHOT_THEME", theme),
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    )
    page, errors = context.new_page(), []
    page.on("pageerror", errors.append)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(address)
    yield page
    context.close()
    # The browser itself logs each refusal of bad input that a test asked for.
    assert [error for error in errors if "status of 400" not in str(error)] == []


def assert_presentable(page, name):
    """No serious accessibility finding, no sideways scrolling; and a screenshot, if wanted."""
    expect(page.locator(".busy")).to_have_count(0)
    violations = Axe().run(page).response["violations"]
    serious = [
        (one["id"], one["nodes"][0]["html"])
        for one in violations
        if one["impact"] in ("serious", "critical")
    ]
    assert serious == []
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    if folder := os.environ.get("SCOREDLE_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}-{width}.png"), full_page=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page, word):
    expect(page.locator(".keyboard")).to_be_visible()
    page.keyboard.type(f"{word}\n")


def test_play_reload_review_and_statistics(page):
    answer = daily_answer(Dictionary.builtin())
    enter(page, "zzzzz")
    expect(page.get_by_role("alert")).to_contain_text("not in the word list")
    for key in ["Delete"] * 5 + [*"TARSE", "Enter"]:
        press(page, key)
    expect(page.locator("#announcer")).to_contain_text(re.compile(r"T \w+, A .* left"))
    page.reload()
    expect(page.get_by_role("img", name=re.compile("^tarse: "))).to_be_visible()
    for nudge in ("likely.", "letter.", "The best guess is"):
        press(page, "Hint")
        expect(page.locator(".message")).to_contain_text(nudge)
    assert_presentable(page, "play")
    enter(page, answer)
    page.get_by_role("link", name="Review this game").click()
    expect(page.get_by_role("heading", name=f"{answer.upper()}: won in 2 guesses")).to_be_visible()
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator(".figures dd")).to_have_text(["1", "100%", "1", "1"])
    expect(page.get_by_text("Guesses saved by luck")).to_be_visible()
    assert_presentable(page, "statistics")


def test_counts_are_shown_before_the_grades(page):
    page.route("**/api/review", lambda route: None)  # the grades never come
    page.get_by_role("link", name="Review").click()
    page.get_by_label("Your guesses").fill("slant chore sushi")
    press(page, "Review")
    expect(page.get_by_role("img", name=re.compile("^chore: "))).to_be_visible()
    expect(page.locator("main")).to_contain_text("446")
    expect(page.get_by_text("Grading the game")).to_be_visible()


def test_review_explore_share_and_paste(page):
    page.get_by_role("link", name="Review").click()
    assert_presentable(page, "form")
    page.get_by_label("Your guesses").fill("tarse chore sushi")
    press(page, "Review")
    expect(page.locator("summary .verdict")).to_have_count(3)
    page.locator("summary").nth(1).click()
    page.get_by_label("Try another guess").fill("mummy")
    press(page, "Try")
    expect(page.get_by_role("heading", name=re.compile("Instead: MUMMY"))).to_be_visible()
    assert_presentable(page, "review")
    press(page, "Reddit")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert ">!CHORE!<" in page.evaluate("navigator.clipboard.readText()")

    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.get_by_role("heading", name="Spoiler warning")).to_be_visible()
    assert "sushi" not in (page.content() + page.url).lower()
    press(page, "Show the review")
    page.get_by_role("link", name="Review another game").click()
    page.get_by_label("Or paste a share").fill(SHARE)
    press(page, "Review")
    expect(page.get_by_role("alert")).to_contain_text("no words")
    page.get_by_label("The answer").fill("drink")
    press(page, "Review")
    page.locator("summary").first.click()
    expect(page.get_by_text("irate", exact=True)).to_be_visible()
    assert_presentable(page, "grid")


def test_assist_and_settings(page):
    page.get_by_role("link", name="Assist").click()
    for word in ("slant", "shore"):
        page.get_by_label("Word", exact=True).fill(word)
        press(page, "Add")
    for _ in range(2):
        page.locator(".clue .tile").first.click()
    expect(page.locator(".conflict")).to_have_count(2)
    assert_presentable(page, "conflict")
    page.get_by_role("group", name="Row 2").get_by_role("button", name="Make S correct").click()
    expect(page.get_by_role("heading", name="Best guesses")).to_be_visible()
    assert_presentable(page, "assist")
    press(page, "Undo")
    expect(page.locator(".conflict")).to_have_count(2)

    press(page, "Settings")
    page.get_by_label("Word list").select_option("english")
    page.get_by_label("Letters").select_option("11")
    page.get_by_label("High-contrast").check()
    assert_presentable(page, "settings")
    press(page, "Done")
    page.get_by_role("link", name="Play").click()
    page.reload()
    enter(page, "information")
    expect(page.locator(".tile[data-colour]")).to_have_count(11)
    assert_presentable(page, "long")


def choose_game(page, name):
    press(page, "Settings")
    page.get_by_label("Game").select_option(label=name)
    press(page, "Done")


@pytest.mark.parametrize("page", ["phone"], indirect=True)  # where room is tightest
def test_several_boards_and_the_adversary(page):
    choose_game(page, "4 boards")
    expect(page.locator(".board")).to_have_count(4)
    first, *others = choose_answers(Boards(4), daily=True)
    for word in ("tarse", "colin", first):
        enter(page, word)
    expect(page.locator(".message")).to_have_text("3 of 4 boards to go, 6 guesses left")
    assert_presentable(page, "boards")
    for word in others:
        enter(page, word)
    expect(page.locator(".message")).to_have_text("You won in 6 guesses!")

    page.get_by_role("link", name="Assist").click()
    page.get_by_label("Word", exact=True).fill("crane")
    press(page, "Add")
    page.locator('[data-tile="0-2-0"]').click()
    left = Position(clues="crane=YNNNN").valid_count
    expect(page.get_by_role("heading", name=f"Board 3: {left} words left")).to_be_visible()
    expect(page.get_by_text("~ marks estimates.")).to_be_visible()
    assert_presentable(page, "assist-boards")

    choose_game(page, "The adversary")
    page.get_by_role("link", name="Play").click()
    for word in ["mummy"] * 7:
        enter(page, word)
    expect(page.get_by_role("img", name=re.compile("^mummy: "))).to_have_count(7)
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator(".figures dd")).to_have_text(["0", "–"])
    press(page, "4 boards")
    expect(page.locator(".figures dd")).to_have_text(["1", "100%", "1", "1"])
    assert_presentable(page, "statistics-boards")


def test_the_calendar_is_updated_and_a_day_supplies_the_answer(service, browser, spawn):
    service.answers = {date(2024, 11, 4): "shore"}
    page = browser.new_page()
    page.goto(spawn("serve --port 0 --no-browser").stdout.readline().split()[3] + "#review")
    press(page, "Update the calendar")
    expect(page.get_by_text("The calendar has 1 answer, up to 2024-11-04.")).to_be_visible()
    page.get_by_label("Your guesses").fill("tarse brose store swore spore score")
    page.get_by_label("The day").fill("2024-11-04")
    press(page, "Review")
    expect(page.get_by_role("heading", name="SHORE: lost after 6 guesses")).to_be_visible()
    page.close()
