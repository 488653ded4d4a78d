"""Ordinary slips on the page lose no game, save no wrong one, and give no answer away."""

import json
import random
from datetime import date, datetime, time, timedelta

import httpx
import pytest
from playwright.sync_api import expect

import scoredle
from scoredle import Dictionary, daily_answer
from scoredle.server.guards import MAX_UPLOAD_BYTES
from scoredle.server.quotas import MAX_GAMES

from drawing import Shot
from pages import (
    as_file,
    come_back,
    double_tap,
    enter,
    graded,
    heading,
    lose_reply,
    named,
    play,
    played,
    press,
    review,
    saved_games,
    shows,
    visit,
)

pytestmark = [pytest.mark.slow, pytest.mark.ci]

TODAY, NYT = date.today(), Dictionary.builtin()
YESTERDAY = TODAY - timedelta(1)
SIX = "tarse shore score snore spore swore"
WON = scoredle.review(["tarse", "chore", "sighs", "sushi"]).position.clues
BARE_GRID = "Scoredle 2/6\n\n14,855\n⬛⬛⬛⬛⬛ 300\n🟩🟩🟩🟩🟩"


def summary():
    return [(game.day, game.status, " ".join(game.guesses)) for game in saved_games()]


@pytest.fixture
def editing(phone, cli):
    """The form, open on yesterday's saved game."""
    cli("review tarse sushi --date yesterday --save --counts")
    page = phone(f"#review?game={saved_games()[0].id}")
    press(page, "Edit")
    heading(page, "Correct a saved game")
    return page


def test_back_from_a_review_restores_the_edit_and_the_menu_leaves_it(editing):
    review(editing, "tarse swish")
    heading(editing, "SWISH in 2")
    editing.go_back()
    heading(editing, "Correct a saved game")
    expect(editing.get_by_label("Or type your words")).to_have_value("tarse swish")
    visit(editing, "Review")
    heading(editing, "How good was your Wordle?")
    review(editing, "tarse smush", "Review and save")
    heading(editing, "SMUSH in 2")
    assert summary() == [(YESTERDAY, "won", "tarse sushi"), (TODAY, "won", "tarse smush")]


def test_an_edit_moves_its_game_also_by_way_of_its_review(editing):
    editing.get_by_label("Day").select_option("today")
    press(editing, "Review only")
    heading(editing, "SUSHI in 2")  # the form has a button of the same name
    press(editing, "Save the correction")
    expect(editing.get_by_role("link", name="Saved")).to_be_visible()
    assert summary() == [(TODAY, "won", "tarse sushi")]


def test_six_words_raise_a_question(phone):
    page = phone()
    review(page, SIX, "Review and save")
    shows(page, "Was SWORE the answer?")
    press(page, "No, I lost")
    assert summary() == []
    page.get_by_label("The answer, if you know it").fill("smore")
    press(page, "Review and save")
    heading(page, "SMORE got away")
    assert summary() == [(TODAY, "lost", SIX)]


def test_a_win_in_six_stays_a_win_when_its_last_word_is_corrected(phone, cli):
    cli(f"review {SIX} --answer swore --save --counts")
    page = phone(f"#review?game={saved_games()[0].id}")
    press(page, "Edit")
    review(page, corrected := SIX.replace("swore", "smore"), "Save the correction")
    press(page, "Yes, I won")
    heading(page, "SMORE in 6")
    assert summary() == [(TODAY, "won", corrected)]


def test_last_nights_win_is_moved_and_todays_answer_stays_hidden(phone, keep_calendar):
    keep_calendar({YESTERDAY: "swore", TODAY: "drink"})
    page = phone()
    review(page, SIX, "Review and save")
    shows(page, "This was yesterday's answer. Move it?")
    press(page, "Keep it on today")
    shows(page, "would show today's answer")
    assert "drink" not in page.content().lower()
    press(page, "It is yesterday's game")
    heading(page, "SWORE in 6")
    assert summary() == [(YESTERDAY, "won", SIX)]


def test_correcting_the_day_drops_the_calendars_answer(phone, keep_calendar, cli):
    keep_calendar({YESTERDAY - timedelta(1): "drink"})
    cli(f"review {SIX} --date {YESTERDAY - timedelta(1)} --save --counts")
    keep_calendar({YESTERDAY - timedelta(1): "drink", YESTERDAY: "swore"})
    page = phone(f"#review?game={saved_games()[0].id}")
    press(page, "Edit")
    press(page, "Save the correction")
    shows(page, "The calendar has DRINK")
    expect(named(page, "Save it as a loss")).to_be_visible()
    page.get_by_label("Day").select_option("yesterday")
    press(page, "Save the correction")
    heading(page, "SWORE in 6")
    assert summary() == [(YESTERDAY, "won", SIX)]


def test_words_typed_before_midnight_raise_a_question_after_it(phone):
    late = datetime.combine(YESTERDAY, time(23, 59)).astimezone()
    page = phone(prepare=lambda new: new.clock.set_fixed_time(late))
    page.get_by_label("Or type your words").fill("tarse sushi")
    page.clock.set_fixed_time(late + timedelta(days=3))
    press(page, "Review and save")
    expect(page.get_by_role("button", name=f"Move it to {YESTERDAY.day} ")).to_be_visible()
    page.clock.set_fixed_time(late)
    page.get_by_label("Day").select_option("yesterday")
    page.clock.set_fixed_time(late + timedelta(minutes=2))
    press(page, "Review and save")
    meant = YESTERDAY - timedelta(1)
    expect(page.get_by_role("button", name=f"Move it to {meant.day} ")).to_be_visible()
    page.clock.set_fixed_time(late)
    page.get_by_label("Day").select_option("today")
    page.clock.set_fixed_time(late + timedelta(minutes=2))
    press(page, "Review and save")
    press(page, "Move it to yesterday")
    heading(page, "SUSHI in 2")
    assert summary() == [(YESTERDAY, "won", "tarse sushi")]


def test_a_cropped_picture_is_noticed_and_what_is_on_the_screen_is_saved(phone):
    page, shot = phone(), Shot(WON, random.Random(0))
    top = shot.top + 2 * shot.step - 3
    shot.image = shot.image.crop((0, top, shot.image.width, top + 2 * shot.step))
    page.get_by_label("Choose a screenshot").set_input_files(as_file("a.png", shot.saved()))
    shows(page, "The picture shows 2 of 6 rows")
    press(page, "Add a row above")
    press(page, "Review and save")
    shows(page, "Row 1 has no word")
    expect(page.get_by_role("group", name="Row 3")).to_contain_text("SUSHI")
    page.get_by_label("Word of row 1").fill("tarse")
    page.keyboard.press("Escape")
    double_tap(named(page, "Change row 2"))
    page.get_by_label("Word of row 2").fill("sight")
    page.get_by_label("Word of row 2").fill("sighs")
    press(page, "Change row 1")
    page.get_by_label("Word of row 1").fill("slant")
    press(page, "Review and save")  # without OK
    heading(page, "SUSHI in 3")
    assert summary() == [(TODAY, "won", "slant sighs sushi")]


@pytest.mark.server_only
def test_a_double_tap_deletes_nothing_and_a_deletion_can_be_undone(phone, cli):
    cli("review tarse sushi --save --counts")
    before = saved_games()
    page = phone(f"#review?game={before[0].id}")
    graded(page)
    double_tap(named(page, "Delete"))
    assert len(saved_games()) == 1
    lose_reply(page, "**/games/*guesses=*")
    double_tap(named(page, "Delete it"))
    press(page, "Try again")
    heading(page, "No finished games yet")
    assert saved_games() == []
    lose_reply(page, "**/undeletion")
    press(page, "Undo")
    press(page, "Try again")
    expect(page.locator(".figures dd").first).to_have_text("1")
    assert [game.id for game in saved_games()] == [before[0].id]


def test_a_game_that_was_won_elsewhere_is_not_deleted_as_unfinished(phone, cli):
    cli("play --answer sushi", stdin="tarse\n")
    page = phone("#statistics")
    press(page, "Delete")
    cli("play --resume", stdin="sushi\n")
    press(page, "Delete it")
    shows(page, "has changed on another device")
    assert summary() == [(TODAY, "won", "tarse sushi")]


@pytest.mark.server_only
def test_linking_keeps_the_win_and_devices_can_be_seen_and_removed(phone, serve):
    address = serve(is_public=True)
    first, second = (phone("#play", address=address) for _ in range(2))
    play(first, "aahed")
    play(second, daily_answer(NYT))
    for page in (first, second):
        visit(page, "Statistics")
    with first.expect_response("**/devices/link") as made:
        press(first, "Add a device")
    expect(first.get_by_role("img", name="The link as a QR code")).to_be_in_viewport()
    second.get_by_label("Or paste a link").fill(made.value.json()["url"])
    press(second, "Use it")
    press(second, "Add this device")
    shows(second, "Both games are kept")
    come_back(first)
    expect(first.locator(".figures dd")).to_have_text(["1", "100%", "1.00", "1", "1"])
    heading(first, "Unfinished games")

    double_tap(named(first, "Delete all"))
    shows(first, "This is final, and cannot be undone. They also go from your 1 other device")
    first.keyboard.press("Escape")
    expect(named(first, "Delete everything")).to_have_count(0)
    press(second, "See your games")
    press(second, "Remove")
    press(second, "Remove it")
    expect(named(second, "Remove")).to_have_count(0)
    come_back(first)
    heading(first, "No finished games yet")
    expect(second.locator(".figures dd").first).to_have_text("1")


@pytest.mark.server_only
def test_a_lost_reply_plays_once_and_its_result_outlasts_midnight(phone):
    late = datetime.combine(YESTERDAY, time(23, 59)).astimezone()
    page = phone("#play", prepare=lambda new: new.clock.set_fixed_time(late))
    for word in ("aahed", daily_answer(NYT, YESTERDAY)):
        lose_reply(page, "**/guesses")
        enter(page, word)
        expect(named(page, "Try again")).to_be_visible()
        page.clock.set_fixed_time(late + timedelta(minutes=2 * (word != "aahed")))
        come_back(page)
        expect(played(page, word)).to_be_visible()
        page.keyboard.press("Enter")
        expect(page.locator(".tile.typed")).to_have_count(0)
    shows(page, "You won in 2 guesses!")
    assert [len(game.guesses) for game in saved_games()] == [2]


def test_a_log_without_a_mode_raises_a_question_and_can_be_changed(phone, cli):
    cli("review tarse drink --date 2024-11-03 --save --counts")
    page = phone("#statistics")
    rows = "2024-11-04,slant smirk sushi\n2024-11-05,crane zzzzz\n2024-11-03,crane drink\n"
    log = as_file("log.csv", f"date,guesses\n{rows}")
    page.get_by_label("Import").set_input_files(log)
    press(page, "Normal mode")
    shows(page, "left out line 3")
    expect(page.locator(".figures dd").first).to_have_text("3")
    page.get_by_label("Import").set_input_files(log)  # the same file again
    press(page, "Hard mode")
    press(page, "Change them to match the file")
    shows(page, "Corrected 1 saved game")
    dated = [(game.guesses[0], game.mode) for game in saved_games() if game.kind == "nyt"]
    assert dated == [("tarse", "normal"), ("slant", "hard")]


@pytest.mark.slow
def test_the_largest_export_can_be_imported(serve, cli, tmp_path):
    words = Dictionary.builtin("english", 11).answers
    options = f"--words english --length 11 --max-guesses 100 --answer {','.join(words[:32])}"
    cli(f"play {options}", stdin="\n".join(words[32:132]))
    cli("stats --export", path := tmp_path / "games.json")
    assert MAX_GAMES * path.stat().st_size < MAX_UPLOAD_BYTES["import"]
    padded = json.dumps(json.loads(path.read_text()) | {"padding": " " * 6_000_000})
    address = f"{serve(is_public=True)}api/import"
    assert httpx.post(address, content=padded, trust_env=False, timeout=60).json()["added"] == 1


def test_a_bare_grid_shows_todays_answer_only_past_a_warning(phone, keep_calendar):
    keep_calendar({YESTERDAY: "swore", TODAY: "drink"})
    page = phone()
    page.get_by_label("Or type your words").fill(BARE_GRID)
    press(page, "Review")
    shows(page, "would show today's answer")
    assert "drink" not in page.content().lower()
    press(page, "Show today's answer")
    heading(page, "DRINK in 2")


def test_the_terminal_asks_the_same_questions(cli, keep_calendar):
    keep_calendar({YESTERDAY: "swore", TODAY: "drink"})
    refused = cli("review --paste - --date today", stdin=BARE_GRID)
    assert refused == (2, "", "This review would show today's answer (see --spoil)\n")
    assert "DRINK" in cli("review --paste - --date today --spoil", stdin=BARE_GRID).out
    assert cli(f"review {SIX} --save").err == "This was yesterday's answer (see --date)\n"
    cli("review drink --save --counts")
    assert "DRINK" in cli("review --paste - --date today", stdin=BARE_GRID).out


def test_an_export_warns_of_the_answers_in_it(phone, cli, tmp_path):
    cli("play --daily", stdin="aahed\n")
    assert "answers of your unfinished games" in cli("stats --export", tmp_path / "a.csv").err
    expect(phone("#statistics").get_by_text("answers of your unfinished games")).to_be_visible()
