"""Results and errors come into view, in plain words, and the page keeps its place."""

import re
from datetime import date, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from scoredle import Dictionary, daily_answer

from pages import (
    as_file,
    assert_presentable,
    choose,
    double_tap,
    graded,
    heading,
    is_in_view,
    named,
    played,
    press,
    review,
    shows,
    visit,
)

pytestmark = [pytest.mark.slow, pytest.mark.ci]

NYT = Dictionary.builtin()
SHARE = "Wordle 1,234 3/6\n\n🟨🟩⬛⬛⬛\n🟨⬛⬛🟩🟨\n🟩🟩🟩🟩🟩"


def add(page, word, colours=""):
    page.get_by_label("Word", exact=True).fill(word)
    press(page, "Add")
    for tile, colour in zip(
        page.locator(".clue").last.locator(".tile").all(), colours, strict=False
    ):
        while colour != "N" and tile.get_attribute("data-colour") != colour:
            tile.tap()


def test_each_game_keeps_its_own_mode(phone):
    page = phone("#assist")
    page.get_by_label("Mode of this game").select_option("hard")
    add(page, "slant", "GNNNN")
    visit(page, "Review")
    expect(page.get_by_label("Or type your words")).to_be_visible()  # Assist has a mode too
    page.get_by_label("Mode").select_option("strict")
    visit(page, "Play")
    expect(page.locator(".message")).to_have_text(re.compile(r"^Daily of [^·]*· 14,855"))
    choose(page, mode="strict")
    visit(page, "Assist")
    expect(page.get_by_label("Mode of this game")).to_have_value("hard")
    expect(page.get_by_role("button", name=re.compile("^Play S"))).to_be_visible()


def test_resuming_a_game_changes_no_setting(phone, cli):
    cli("play --answer sushi --words original", stdin="salet\n")
    page = phone("#statistics")
    press(page, "Resume")
    expect(played(page, "salet")).to_be_visible()
    press(page, "Settings")
    expect(page.locator("[name=words] :checked")).to_have_text("New York Times")


def test_repairs_come_before_obscure_words_and_a_win_has_an_end(phone, cli):
    page = phone("#assist", (360, 500))
    clues = {"caret": "NYNNN", "sling": "NYNNN", "doula": "GNNYY"}
    for word, colours in clues.items():
        add(page, word, colours)
    expect(page.locator(".results h2").first).to_have_text("Check your colours")
    expect(page.locator(".tile.suspect").first).to_be_attached()
    assert "/fix 1" in cli("assist", *map("=".join, clues.items())).out
    page.get_by_role("button", name=re.compile(r"^Row \d: make tile \d, the [A-Z], ")).first.tap()
    double_tap(page.get_by_role("button", name=re.compile("^Play ")))
    expect(page.locator(".clue")).to_have_count(4)
    expect(page.locator(".clue").last).to_be_in_viewport()
    press(page, "That was it")
    heading(page, "Solved in 4 guesses")
    press(page, "New game")
    expect(page.locator(".clue")).to_have_count(0)


def test_several_boards_are_readable_and_keep_their_colours(phone, cli):
    guesses = "crane moist drink plumb aahed gawky".split()
    cli("play --answer drink,sushi,plate,vivid", stdin="\n".join(guesses))
    page = phone("#statistics", (360, 640))
    press(page, "Resume")
    expect(page.locator(".pane")).to_have_count(3)
    expect(page.get_by_label("Solved boards")).to_have_text("1: DRINK")
    assert all(map(is_in_view, played(page, "gawky").all()))
    size = "(tile) => parseFloat(getComputedStyle(tile).fontSize)"
    assert page.locator(".pane .tile").first.evaluate(size) >= 14
    expect(page.get_by_role("button", name=re.compile("^P,"))).to_have_attribute("data-colour", "G")
    assert_presentable(page, "four-boards")


def test_a_double_tap_on_enter_skips_no_result(phone):
    page = phone("#play")
    expect(page.locator(".keyboard")).to_be_visible()
    page.keyboard.type(daily_answer(NYT))
    double_tap(named(page, "Enter"))
    page.keyboard.press("Enter")
    shows(page, "You won in 1 guess!")


@pytest.mark.server_only
def test_a_hint_outlives_a_restart_and_the_adversary_is_explained(phone, monkeypatch):
    monkeypatch.setattr("scoredle.storage.autosave._MOST_UNBEGUN", 0)  # as if it had restarted
    page = phone("#play")
    expect(page.locator(".keyboard")).to_be_visible()
    monkeypatch.setattr("scoredle.storage.autosave._MOST_UNBEGUN", 9)
    press(page, "Hint")
    shows(page, "14,855 words left, 3,158 likely.")
    choose(page, variant="adversary")
    shows(page, "The adversary has no fixed answer")


def test_a_share_keeps_the_typed_words_and_results_come_into_view(phone):
    page = phone(size=(360, 420))
    page.get_by_label("Or type your words").fill("irate round zzzzz")
    page.get_by_label("Or type your words").fill(SHARE)
    expect(page.get_by_label("Your words")).to_have_value("irate round zzzzz")
    page.get_by_label("Your words").press("Control+Enter")
    shows(page, "ZZZZZ is not in the word list")
    page.get_by_label("Your words").fill("irate round drink")
    press(page, "Review only")
    graded(page)
    page.locator("summary.top").nth(1).tap()
    page.get_by_text("The best guesses here").tap()
    page.get_by_role("row").get_by_role("button").first.tap()
    shows(page, "Instead:")
    assert page.evaluate("document.activeElement.tagName") == "BUTTON"
    assert "unlucky" not in page.inner_text("main")
    page.keyboard.press("Escape")
    expect(page.get_by_text("Instead:")).to_be_hidden()


def test_the_coach_is_named_opens_the_row_and_back_keeps_the_place(phone, cli, tmp_path):
    (tmp_path / "mine.txt").write_text("crane\nslate\n")
    cli("play --answer crane --dictionary", tmp_path / "mine.txt", stdin="crane\n")
    cli("play --answer sushi", stdin="tarse\nspiky\nswish\nfuzzy\nsushi\n")
    page = phone("#statistics", (360, 500))
    expect(coach := page.get_by_role("link", name="Your coach")).to_be_in_viewport()
    coach.tap()
    move = page.get_by_role("link", name=re.compile("^FUZZY in row 4"))
    move.scroll_into_view_if_needed()
    expect(page.get_by_text("Left out 1 game on other word lists")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("^Grade"))).to_have_count(0)
    move.tap()
    graded(page)
    expect(page.get_by_role("group", name="Row 4").locator(".reason")).to_be_in_viewport()
    page.go_back()
    expect(move).to_be_in_viewport()


@pytest.mark.server_only
def test_advice_follows_an_update_of_the_calendar(phone, service):
    service.answers = {date.today() - timedelta(1): "drink"}
    page = phone("#assist")
    add(page, "drank", "GGNGG")
    choose(page, prior="history")
    shows_prior = page.get_by_text(re.compile("^Likely answers: "))
    expect(shows_prior).to_contain_text("count as unlikely")
    press(page, "Settings")
    press(page, "Update the calendar")
    expect(page.get_by_text("It has 1 answer")).to_be_visible()
    page.keyboard.press("Escape")
    expect(shows_prior).to_contain_text("follows the NYT's answers")


@pytest.mark.server_only
def test_no_raw_message_reaches_a_player(phone):
    page = phone()
    review(page, "x" * 400)
    shows(page, "That is too long")
    page.get_by_label("Day").select_option("date")
    page.get_by_label("Date", exact=True).fill("2020-01-01")
    review(page, "tarse sushi")
    shows(page, "The first Wordle was on 19 June 2021")
    visit(page, "Statistics")
    page.route("**/api/import*", lambda route: route.fulfill(status=413, body="<html>"))
    page.get_by_label("Import").set_input_files(as_file("log.csv", "date"))
    shows(page, "larger than the server takes")


@pytest.mark.server_only
def test_blocked_cookies_are_named(phone, serve):
    page = phone("#review", address=serve(is_public=True))
    page.get_by_label("Or type your words").fill("tarse sushi")
    page.route("**/api/saved", lambda route: (page.context.clear_cookies(), route.continue_()))
    press(page, "Review and save")
    shows(page, "Allow cookies for this page")


@pytest.mark.server_only
def test_a_phones_share_may_be_empty_or_have_no_origin(phone, serve):
    address = serve()
    reply = httpx.post(f"{address}shared", headers={"Origin": "null"}, trust_env=False)
    assert reply.status_code == 303
    page = phone(address=address, service_workers="allow")
    page.get_by_label("Or type your words").fill("tarse")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.evaluate("fetch('shared', {method: 'POST', body: new FormData()}).catch(() => {})")
    page.goto(f"{address}#review?shared")
    expect(page).to_have_url(f"{address}#review")
    expect(page.get_by_label("Or type your words")).to_have_value("tarse")
    page.context.route("**/*", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    page.reload()
    heading(page, "You are offline")


@pytest.mark.parametrize("font", [16, 28])
def test_a_narrow_screen_or_large_text_hides_nothing(phone, font):
    page = phone("#league", (320, 600))
    page.evaluate(f"document.documentElement.style.fontSize = '{font}px'")
    scores = f"Date,{'W' * 60},Bob\n" + "".join(f"2024-11-{n:02},3,5\n" for n in range(1, 13))
    page.get_by_label("Choose a chat export").set_input_files(as_file("scores.csv", scores))
    expect(page.get_by_role("table").first).to_be_visible()
    page.evaluate("scrollTo(0, 0)")  # the page has moved to the button that copies the post
    assert is_in_view(named(page, "Settings"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
