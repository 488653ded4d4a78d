"""No game is ever lost or miscounted, and the row being typed stays in view."""

import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from scoredle import Dictionary, Position, daily_answer, nudges, pattern, read_screenshot
from scoredle.storage.database import default_path

from pages import (
    assert_presentable,
    choose,
    enter,
    graded,
    is_in_view,
    play,
    played,
    press,
    saved_games,
    visit,
)
from sweeps import slow

TODAY, NYT = date.today(), Dictionary.builtin()
MISSES = ["aahed", "aalii", "aargh", "aarti", "abaca", "abaci"]
LONG_GAMES = {"classic": 5, "adversary": 8, "boards-8": 6}  # the rows to play in each variant


def message(page):
    return page.locator(".message")


def test_a_game_is_played_reviewed_and_counted(phone):
    page, answer = phone("#play"), daily_answer(NYT)
    enter(page, "zzzzz")
    expect(message(page)).to_contain_text("not in the word list")
    press(page, "Delete")
    expect(message(page)).not_to_contain_text("not in the word list")
    for key in ["Delete"] * 4 + [*"TARSE", "Enter"]:
        press(page, key)
    expect(page.locator("#announcer")).to_contain_text(re.compile(r"T \w+, A .* left"))
    first, second, *_ = nudges(Position(clues=[("tarse", pattern("tarse", answer))]))
    for nudge in (first, second):  # they differ from day to day
        press(page, "Hint")
        expect(message(page)).to_contain_text(nudge)
    assert_presentable(page, "play")
    play(page, answer)
    assert [clue.guess for clue in read_screenshot(page.screenshot())] == ["tarse", answer]
    page.get_by_role("link", name="Review this game").tap()
    expect(page.get_by_role("heading", name=f"{answer.upper()} in 2")).to_be_visible()
    graded(page)
    scores = page.locator(".scores b").all_inner_texts()[:2]
    visit(page, "Statistics")
    expect(page.locator(".figures dd")).to_have_text(["1", "100%", "2.00", *scores, "1", "1"])


@pytest.mark.slow
@pytest.mark.ci
def test_a_game_goes_on_past_the_players_midnight(phone):
    zone, day = "Pacific/Pago_Pago", TODAY - timedelta(1)  # never the server's day
    late = datetime.combine(day, time(23, 59), ZoneInfo(zone))
    page = phone("#play", timezone_id=zone, prepare=lambda new: new.clock.set_fixed_time(late))
    play(page, *MISSES[:3])
    page.clock.set_fixed_time(late + timedelta(minutes=1))
    for interrupt in (page.reload, lambda: choose(page, mode="hard")):
        interrupt()
        expect(played(page, MISSES[2])).to_be_visible()
        expect(message(page)).to_contain_text(f"Daily of {day.day} ")
        expect(page.get_by_role("button", name="Today's daily")).to_be_visible()
    play(page, daily_answer(NYT, day))
    assert [(game.day, game.status) for game in saved_games()] == [(day, "won")]

    page.reload()  # yesterday's game is finished now
    expect(message(page)).to_contain_text(f"Daily of {TODAY.day} ")
    expect(page.locator(".tile[data-colour]")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.server_only
def test_a_random_game_is_kept_and_listed(phone):
    page = phone("#play")
    press(page, "Random")
    expect(page.get_by_role("button", name="New")).to_be_visible()
    play(page, "aahed")
    page.route("**/api/games/*", lambda route: route.abort(), times=1)
    page.reload()
    press(page, "Try again")
    expect(played(page, "aahed")).to_be_visible()
    press(page, "New")
    press(page, "Today's daily")
    expect(message(page)).to_contain_text("Daily")
    play(page, daily_answer(NYT))
    press(page, "Play another")
    page.get_by_role("link", name="1 unfinished game").tap()
    press(page, "Resume")
    expect(played(page, "aahed")).to_be_visible()


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.server_only
def test_a_guess_whose_reply_is_lost_is_played_once(phone):
    page, held = phone("#play"), []
    page.route("**/guesses", lambda route: held.append(route), times=1)
    enter(page, "aahed")
    expect(message(page)).to_have_text("Checking")
    while not held:
        page.wait_for_timeout(10)
    held[0].fetch()
    held[0].abort()
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    press(page, "Enter")
    expect(played(page, "aahed")).to_have_count(1)
    assert saved_games()[0].guesses == ("aahed",)


@pytest.mark.slow
@pytest.mark.ci
def test_settings_neither_end_a_game_nor_reset_each_other(phone):
    page = phone("#play")
    press(page, "Random")
    expect(page.get_by_role("button", name="New")).to_be_visible()
    play(page, "aahed")
    page.keyboard.type("sl")
    choose(page, mode="hard", prior="history")
    choose(page, words="english", length="11")
    play(page, "information")
    assert_presentable(page, "long")
    choose(page, words="nyt")
    expect(played(page, "aahed")).to_be_visible()
    expect(page.get_by_role("img", name="Typed: S L")).to_be_visible()
    press(page, "Settings")
    expect(page.locator("[name=prior]")).to_have_value("history")
    assert_presentable(page, "settings")
    page.locator("[name=words]").select_option("english")
    expect(page.locator("[name=length]")).to_have_value("11")


@pytest.mark.slow
@pytest.mark.ci
def test_the_old_game_takes_no_keys_once_the_settings_close(phone):
    page = phone("#play")
    expect(page.locator(".keyboard")).to_be_visible()
    press(page, "Settings")
    page.locator("[name=words]").select_option("english")
    close_and_look = """async (dialog) => {
      await dialog.close();
      return document.querySelectorAll(".keyboard").length;
    }"""
    assert page.locator("dialog").evaluate(close_and_look) == 0


@pytest.mark.slow
@pytest.mark.ci
def test_each_list_has_its_streak(phone, cli):
    cli("play --daily", stdin=f"{daily_answer(NYT)}\n")
    cli("play --daily --words original", stdin="\n".join(MISSES))
    figures = cli("stats --json").json
    assert (figures["streak"], figures["streaks"]["nyt"]["streak"]) == (0, 1)
    page = phone("#statistics")
    expect(page.locator(".figures dd").nth(3)).to_have_text("1")
    expect(page.get_by_text(re.compile("^Daily .* Original Wordle$"))).to_be_visible()


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.parametrize("route", ["nudges", "guesses"])
@pytest.mark.server_only
def test_a_late_reply_is_dropped(phone, route):
    page, held = phone("#play"), []
    page.route(f"**/{route}", lambda one: held.append(one), times=1)
    press(page, "Hint") if route == "nudges" else enter(page, "aahed")
    while not held:
        page.wait_for_timeout(10)
    reply = held[0].fetch()
    press(page, "Random")
    expect(page.get_by_role("button", name="New")).to_be_visible()
    held[0].fulfill(response=reply)
    page.keyboard.type("x")
    expect(page.get_by_role("img", name="Typed: X")).to_be_visible()
    expect(message(page)).to_have_text("14,855 words left, 3,158 likely")
    expect(page.get_by_role("button", name="New")).to_be_visible()


@pytest.mark.slow
@pytest.mark.ci
def test_a_damaged_file_is_named_in_the_page(phone):
    default_path().parent.mkdir()
    default_path().write_bytes(b"not a database" * 99)
    page = phone("#play")
    play(page, daily_answer(NYT))
    expect(page.locator("#warning")).to_contain_text("Games are not being saved")


@pytest.mark.slow
@pytest.mark.ci
def test_the_board_catches_up_with_another_browser(phone):
    here, there = phone("#play"), phone("#play")
    expect(here.locator(".keyboard")).to_be_visible()
    play(there, daily_answer(NYT))
    enter(here, "aahed")
    expect(message(here)).to_have_text("You won in 1 guess!")


@pytest.mark.slow
@pytest.mark.ci
def test_the_mode_shown_is_the_mode_played(phone, cli):
    page = phone("#play")
    choose(page, mode="hard")
    expect(message(page)).to_contain_text("hard mode")
    cli("play --daily", stdin="/quit\n")
    expect(phone("#play").locator(".keyboard")).to_be_visible()
    play(page, "aahed")
    assert saved_games()[0].mode == "hard"


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.parametrize(
    ("size", "variants"),
    [
        pytest.param((375, 553), {"classic": 5, "boards-2": 1}, id="sample"),
        slow((375, 553), LONG_GAMES, id="upright"),
        slow((740, 360), LONG_GAMES, id="sideways"),
    ],
)
def test_what_is_being_typed_stays_in_view(phone, size, variants):
    page = phone("#play", size)
    for variant, rows in variants.items():
        choose(page, variant=variant)
        expect(page.locator(".board .tile[data-colour]")).to_have_count(0)
        play(page, *[*MISSES, "abbas", "abbed"][:rows])
        enter(page, "zzzzz")
        expect(page.locator(".message .error")).to_be_visible()
        for part in (".current .tiles", ".message .error", ".keyboard"):
            assert is_in_view(page.locator(part)), (variant, part)
        assert page.locator(".counts").evaluate_all(
            "(all) => all.every((one) => one.scrollWidth <= one.clientWidth)"
        )
    assert_presentable(page, "boards")
    choose(page, variant="classic")
    expect(page.get_by_role("img", name="Typed: Z Z Z Z Z")).to_have_count(1)
    expect(page.locator(".board")).to_have_count(1)
    for _ in range(5):
        page.keyboard.press("Backspace")
    play(page, MISSES[5])
    assert is_in_view(page.locator(".message b"))
    (link := page.get_by_role("link", name="Review this game")).tap(trial=True)
    assert is_in_view(link)
