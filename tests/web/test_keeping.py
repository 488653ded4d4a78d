"""What is saved, and what is set, stays as the player meant it."""

from datetime import date, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from scoredle import Position
from scoredle.game.puzzles import choose_answers

from pages import as_file, choose, heading, named, play, press, review, saved_games, shows, visit

pytestmark = [pytest.mark.slow, pytest.mark.ci]

TODAY = date.today()
YESTERDAY, PAST = TODAY - timedelta(1), date(2024, 11, 4)
SIX = "idols brose store swore spore score"


def test_the_second_save_asks_what_the_first_does(phone, keep_calendar):
    keep_calendar({YESTERDAY: "shore", TODAY: "score"})
    page = phone()
    page.get_by_label("Day").select_option("yesterday")
    review(page, SIX)
    shows(page, "so this game was not won")
    press(page, "Save to Statistics")
    expect(named(page, "Save it as a loss")).to_be_visible()
    press(page, "Cancel")
    assert saved_games() == []


def test_a_game_that_was_taken_for_won_can_be_called_unfinished(phone):
    page = phone()
    review(page, "slant chore", "Review and save")
    shows(page, "your last word, CHORE, is taken")
    press(page, "Not finished")
    shows(page, "Tap the tiles")
    assert saved_games() == []


def test_not_finished_gives_the_day_back_to_the_game_that_was_replaced(phone, cli):
    cli("review crane drink --save --counts")
    before, page = saved_games(), phone()
    review(page, "slant chore", "Review and save")
    press(page, "Replace that game")
    press(page, "Not finished")
    shows(page, "Tap the tiles")
    assert saved_games() == before


def test_a_win_is_offered_its_own_day(phone, keep_calendar):
    keep_calendar({PAST: "cheer", TODAY: "drink"})
    page = phone()
    review(page, "crane=GYNNY cheer=GGGGG", "Review and save")
    press(page, "Move it to 4 Nov 2024")
    heading(page, "CHEER in 2")
    assert [game.day for game in saved_games()] == [PAST]


def test_save_is_offered_only_for_a_game_that_can_be_saved_and_is_not(phone):
    page = phone()
    review(page, "tarse sushi")
    press(page, "Save to Statistics")
    expect(page.get_by_role("link", name="Saved")).to_be_visible()
    page.go_back()
    page.wait_for_url("**link=*")
    expect(page.get_by_role("link", name="Saved")).to_be_visible()
    visit(page, "Review")
    review(page, " ".join(f"{word}=NNNNN" for word in ["mummy"] * 6))
    heading(page, "Lost after 6 guesses")
    expect(named(page, "Edit")).to_be_visible()
    expect(named(page, "Save to Statistics")).to_have_count(0)


def test_settings_from_two_tabs_both_hold(phone):
    first = phone()
    (second := first.context.new_page()).goto(first.url)
    heading(second, "How good was your Wordle?")
    choose(first, mode="hard", theme="light")
    choose(second, words="original")
    first.reload()
    press(first, "Settings")
    for name, value in {"mode": "hard", "theme": "light", "words": "original"}.items():
        expect(first.locator(f"dialog [name={name}]")).to_have_value(value)


def forgetful(monkeypatch):
    """A reload of the site forgets a game that has no guess, as a server's restart does."""
    monkeypatch.setattr("scoredle.storage.autosave._MOST_UNBEGUN", 1)


def test_a_random_game_stays_the_same_until_its_first_guess(phone, monkeypatch):
    forgetful(monkeypatch)
    page = phone("#play")
    press(page, "Random")
    expect(named(page, "New")).to_be_visible()
    wish = page.evaluate("JSON.parse(localStorage['scoredle.v1.play.past'])")
    expect(phone("#play").locator(".keyboard")).to_be_visible()
    page.reload()
    play(page, "aahed")
    (game,) = saved_games()
    assert (game.kind, game.answers) == (
        "practice",
        choose_answers(Position(), None, wish["seed"], False, None),
    )


def test_a_past_puzzle_keeps_its_day_takes_a_new_mode_and_is_resumed(phone, keep_calendar):
    def choose_past():
        press(page, "Past")
        page.get_by_label("The NYT's puzzle of").fill(str(PAST))
        press(page, "Play it")
        shows(page, "NYT of 4 Nov 2024")

    keep_calendar({PAST: "sushi"})
    page = phone("#play")
    choose_past()
    page.reload()
    shows(page, "NYT of 4 Nov 2024")
    choose(page, mode="hard")
    shows(page, "NYT of 4 Nov 2024 · hard mode")
    play(page, "slant")
    press(page, "New")
    expect(page.get_by_text("NYT of")).to_have_count(0)
    choose_past()
    play(page, "sushi")
    assert [(game.mode, game.guesses) for game in saved_games()] == [("hard", ("slant", "sushi"))]
    visit(page, "Statistics")
    expect(page.get_by_text("NYT of 4 Nov 2024, as practice")).to_be_visible()


@pytest.mark.server_only
def test_delete_all_keeps_the_settings(phone, serve):
    page = phone("#statistics", address=serve(is_public=True))
    choose(page, theme="light")
    press(page, "Delete all")
    with page.expect_response("**/api/history*"):
        press(page, "Delete everything")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_an_empty_file_is_refused_in_plain_words(phone):
    page = phone("#statistics")
    page.get_by_label("Import").set_input_files(as_file("games.json", ""))
    shows(page, "games.json: it is empty")


@pytest.mark.server_only
def test_a_game_has_one_grade_in_the_coach_its_review_and_the_statistics(serve, cli, tmp_path):
    (log := tmp_path / "log.csv").write_text("date,guesses\n2026-01-05,tarse fuzzy moist\n")
    cli("stats --import", log)
    with httpx.Client(base_url=f"{serve()}api/", trust_env=False, timeout=120) as client:
        losses = []
        for prior in ("history", "flat", "history"):
            wish = {"settings": {"prior": prior}}
            coached = client.post("coach", json=wish | {"most": 1}).json()["loss"]
            (game,) = client.get("history").json()["games"]
            reviewed = client.post(f"games/{game['id']}/review", json=wish).json()["review"]
            assert coached == reviewed["loss"]
            assert game["scores"] == [reviewed["skill"], reviewed["luck_score"]]
            losses.append(coached)
    assert losses[0] == losses[2] != losses[1]
