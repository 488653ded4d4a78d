"""The first screen, reviews and Statistics, in a browser."""

import base64
import random
import re
from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect

import scoredle
from scoredle import read_screenshot

from drawing import Shot
from pages import (
    assert_presentable,
    choose,
    graded,
    heading,
    is_in_view,
    named,
    played,
    press,
    review,
    saved_games,
    visit,
)
from sweeps import slow

WON = scoredle.review(["tarse", "chore", "sighs", "sushi"]).position.clues
SHARE = "<img src=x onerror=alert(1)>\nWordle 1,234 3/6*\n\n🟨🟩⬛⬛⬛\n🟨⬛⬛🟩🟨\n🟩🟩🟩🟩🟩"


def picture(shot):
    return {"name": "game.png", "mimeType": "image/png", "buffer": shot.saved()}


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.parametrize(
    ("size", "theme"), [((360, 700), "dark"), slow((1280, 800), "light")], ids=str
)
def test_three_taps_save_a_graded_game_from_a_screenshot(phone, size, theme):
    page = phone(size=size, color_scheme=theme)
    assert_presentable(page, "first")
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Choose a screenshot").tap()
    chooser.value.set_files(picture(Shot(WON, random.Random(0), screen="phone")))
    expect(page.get_by_role("group", name="Row 4")).to_be_visible()
    assert_presentable(page, "read")
    press(page, "Review and save")
    graded(page)
    (game,) = saved_games()
    assert (game.kind, game.day, game.guesses[2]) == ("nyt", date.today(), "sighs")
    assert game.loss > 0
    expect(page.locator(".lesson p").first).to_contain_text(re.compile(r"^[A-Z]{5} .*\. [A-Z]{5} "))
    expect(played(page, "sushi")).to_have_count(2)  # its row, and the end of the best play
    page.locator("summary.top").nth(1).tap()
    assert_presentable(page, "review")
    visit(page, "Statistics")
    assert_presentable(page, "statistics")
    page.get_by_role("link", name="Your coach").tap()
    expect(page.get_by_role("heading", name="The habits that cost most")).to_be_visible()
    assert_presentable(page, "coach")


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.parametrize("event", ["paste", slow("drop")])
def test_a_picture_is_pasted_or_dropped_and_corrected(phone, event):
    page, shot = phone(), Shot(WON, random.Random(0))
    shot.paint(1, "#f0f", 0.7)
    expect(page.get_by_text("Choose a screenshot")).to_be_visible()
    page.evaluate(
        """([event, content]) => {
          const data = new DataTransfer();
          const bytes = Uint8Array.from(atob(content), (sign) => sign.charCodeAt(0));
          data.items.add(new File([bytes], "a.png"));
          document.dispatchEvent(event === "paste"
            ? new ClipboardEvent(event, { clipboardData: data })
            : new DragEvent(event, { dataTransfer: data }));
        }""",
        [event, base64.b64encode(shot.saved()).decode()],
    )
    expect(page.get_by_role("alert").last).to_contain_text("Row 2 is hidden")
    press(page, "Change row 2")
    page.get_by_label("Word of row 2").fill("chore")
    press(page, "OK")
    for tile, colour in zip(
        page.locator(".clue").nth(1).locator(".tile").all(), WON[1].pattern, strict=True
    ):
        while tile.get_attribute("data-colour") != colour:
            tile.tap()
    press(page, "Review only")
    expect(page.get_by_role("heading", name="SUSHI in 4")).to_be_visible()


@pytest.mark.slow
@pytest.mark.ci
def test_a_saved_game_is_corrected_and_deleted(phone):
    page = phone()
    page.get_by_label("Day").select_option("yesterday")
    page.get_by_label("Or type your words").fill("tarse sushi")
    choose(page, prior="history")
    choose(page, prior="flat")
    press(page, "Review and save")
    press(page, "Edit")
    expect(page.get_by_label("Or type your words")).to_have_value("tarse sushi")
    page.get_by_label("Day").select_option("today")
    page.wait_for_timeout(600)  # or a tap where Edit was would be half of a double tap
    review(page, "tarse swish", "Save the correction")
    graded(page)
    assert [(game.day, game.answers) for game in saved_games()] == [(date.today(), ("swish",))]

    press(page, "Edit")  # and left, so it replaces nothing
    expect(page.get_by_role("button", name="Save the correction")).to_be_visible()
    visit(page, "Review")
    expect(page.get_by_label("Or type your words")).to_have_value("")
    review(page, "tarse smush", "Review and save")
    press(page, "Replace that game")
    expect(page.get_by_role("heading", name="SMUSH in 2")).to_be_visible()
    graded(page)
    press(page, "Delete")
    press(page, "Delete it")
    expect(page.get_by_role("heading", name="No finished games yet")).to_be_visible()
    assert_presentable(page, "empty")


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.server_only
def test_counts_come_first_and_a_failure_can_be_retried(phone):
    page, held = phone(), []
    page.route("**/api/review", lambda route: held.append(route), times=1)
    review(page, "tarse chore sushi")
    expect(played(page, "chore")).to_be_visible()
    expect(page.get_by_text("Grading the game")).to_be_visible()
    while not held:
        page.wait_for_timeout(10)
    held[0].abort()
    press(page, "Try again")
    graded(page)


@pytest.mark.slow
@pytest.mark.ci
def test_trying_another_guess_keeps_no_stale_result(phone):
    page = phone()
    review(page, "tarse chore sushi")
    graded(page)
    page.locator("summary.top").nth(1).tap()
    page.get_by_label("Try another guess").fill("mummy")
    press(page, "Try")
    expect(page.get_by_role("heading", name=re.compile("Instead: MUMMY"))).to_be_visible()
    page.get_by_label("Try another guess").fill("mumm")
    expect(page.get_by_role("heading", name=re.compile("Instead"))).to_have_count(0)


@pytest.mark.slow
@pytest.mark.ci
def test_sharing_without_a_clipboard_and_without_spoilers(phone):
    hide = "Object.defineProperty(navigator, 'clipboard', { value: undefined })"
    page = phone(prepare=lambda new: new.add_init_script(hide))
    review(page, "tarse chore sighs sushi")
    graded(page)
    press(page, "Share")
    with page.expect_download() as download:
        press(page, "Share as a picture")
    assert read_screenshot(download.value.path()) == tuple(("", colours) for _, colours in WON)
    press(page, "Reddit")
    assert ">!CHORE!<" in page.get_by_label("Copy it").input_value()
    press(page, "Link")
    expect(page.get_by_label("Copy it")).to_have_value(re.compile("^http"))
    friend = phone(address=page.get_by_label("Copy it").input_value())
    expect(friend.get_by_role("heading", name="Spoiler warning")).to_be_visible()
    assert "sushi" not in (friend.content() + friend.url).lower()
    press(friend, "Show the review")
    graded(friend)


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.server_only
def test_a_share_brings_its_day_and_mode_and_the_calendar_its_answer(phone, service):
    service.answers, page = {date(2024, 11, 4): "drink"}, phone()
    page.get_by_label("Or type your words").fill(SHARE)
    expect(page.get_by_label("Date", exact=True)).to_have_value("2024-11-04")
    expect(page.get_by_label("Mode")).to_have_value("hard")
    page.get_by_label("Your words").fill("slant round drink")
    press(page, "Review only")
    expect(page.get_by_role("alert").last).to_contain_text("SLANT shows ⬛⬛⬛🟩⬛")
    page.get_by_label("Your words").fill("")
    press(page, "Settings")
    press(page, "Update the calendar")
    expect(page.get_by_text("It has 1 answer, up to 4 Nov 2024.")).to_be_visible()
    press(page, "Done")
    press(page, "Review")
    page.get_by_text("possible guesses").first.tap()
    expect(page.get_by_text("irate", exact=True)).to_be_visible()
    assert_presentable(page, "grid")


@pytest.mark.slow
@pytest.mark.ci
def test_a_links_grades_outlast_the_saving_of_its_game(phone, cli):
    page = phone()
    choose(page, prior="history")
    page.get_by_label("Day").select_option("none")
    review(page, "tarse spice spoil", "Review")
    graded(page)
    before = page.inner_text("main")
    cli("review tarse spice spoil --date yesterday --counts --save")
    page.reload()
    graded(page)
    assert page.inner_text("main") == before


@pytest.mark.slow
@pytest.mark.ci
def test_past_games_keep_their_order_and_link_only_to_what_opens(phone, cli, tmp_path):
    (tmp_path / "mine.txt").write_text("crane\nslate\n")
    cli("play --answer crane --dictionary", tmp_path / "mine.txt", stdin="crane\n")
    for answer in ("sushi", "swish"):
        cli(f"play --answer {answer}", stdin=f"tarse\n{answer}\n")
    page = phone("#statistics")
    expect(page.get_by_text("not loaded")).to_be_visible()
    page.get_by_role("link", name="SUSHI", exact=True).tap()
    graded(page)
    visit(page, "Statistics")
    expect(page.locator(".games .name")).to_have_text(["SWISH", "SUSHI", "CRANE"])
    expect(page.get_by_role("link", name="CRANE")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.parametrize(
    "words",
    ["crane spilt guest fetus", "pouch steak trill minty fifty ditty=GGGGG"],
    ids=["four", "six"],
)
def test_the_first_screen_has_the_board_the_figures_and_the_lesson(phone, words):
    page = phone(size=(390, 664))
    review(page, words)
    graded(page)
    expect(page.locator(".pausing")).to_have_count(0)
    parts = page.locator(".turn, .scores button, .lesson, .onward > *").all()
    assert len(parts) == len(words.split()) + 3 + 1 + 2
    assert all(part.bounding_box()["y"] + part.bounding_box()["height"] <= 664 for part in parts)
    assert is_in_view(named(page, "Share"))
    assert page.evaluate("document.documentElement.scrollHeight") <= 1400
    meaning = page.get_by_role("link", name="meaning").get_attribute("href")
    assert meaning == f"https://en.wiktionary.org/wiki/{words.split()[-1][:5]}#English"


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.parametrize(("theme", "text"), [("light", "100%"), ("dark", "150%")])
def test_the_example_opens_with_one_tap_on_a_small_phone(phone, theme, text):
    page = phone(size=(320, 568), color_scheme=theme)
    page.evaluate("(size) => document.documentElement.style.fontSize = size", text)
    page.get_by_role("link", name="See an example").tap()
    heading(page, "Row 3 cost you two thirds of a guess.")
    assert_presentable(page, f"example-{theme}")
    page.locator("summary.top").nth(3).tap()
    expect(page.locator(".reason b")).to_have_text("WHARF")
    page.get_by_role("button", name="skill").tap()
    expect(page.get_by_text("It leaves out your opener")).to_be_visible()
    assert_presentable(page, f"opened-{theme}")
    visit(page, "Review")
    expect(page.get_by_label("Or type your words")).to_be_visible()
    expect(page.get_by_role("link", name="See an example")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.ci
def test_several_boards_are_counted_and_other_words_point_to_the_setting(phone):
    page = phone()
    review(page, "planet stream")
    expect(page.get_by_role("alert").last).to_contain_text("English in Settings")
    page.get_by_text("Several boards?").tap()
    page.get_by_label("The answer, if").fill("drink, sushi")
    review(page, "slant chore sushi drink", "Review")
    heading(page, "2 boards: won in 4 guesses")
    expect(played(page, "chore")).to_have_count(2)
    assert_presentable(page, "boards")


@pytest.mark.slow
@pytest.mark.ci
def test_a_reviewed_game_counts_for_statistics_and_the_coach(phone):
    page = phone()
    review(page, "crane spilt guest fetus", "Review and save")
    graded(page)
    skill, luck = page.locator(".scores b").all_inner_texts()[:2]
    visit(page, "Statistics")
    expect(page.get_by_text(f"skill {skill}, luck {luck}", exact=True)).to_be_visible()
    expect(page.locator(".figures")).to_contain_text(f"Skill{skill}Luck{luck}")


def test_the_page_needs_nothing_that_safari_16_lacks():
    newer = r"AbortSignal\.any|light-dark\(|color-mix\(|\(\?<[=!]|\.groupBy|withResolvers|popover"
    static = Path(scoredle.__file__).parent / "web" / "static"
    files = [*static.glob("*.js"), *static.glob("js/*.js"), *static.rglob("*.css")]
    assert {file.suffix for file in files} == {".js", ".css"}
    for file in files:
        assert not re.search(newer, file.read_text("utf-8")), file
