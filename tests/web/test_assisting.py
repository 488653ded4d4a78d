import json
import random
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from scoredle import Position, load_dictionary

from drawing import Shot
from pages import assert_presentable, choose, come_back, heading, named, press, shows

# Both in one go, so that a busy machine cannot put a pause between them.
TWO_TAPS = """(node) => {
  const { x, y, height } = node.getBoundingClientRect();
  const tap = { clientX: x + 9, clientY: y + height / 2, detail: 1, bubbles: true };
  for (const _ of [1, 2]) {
    document.elementFromPoint(tap.clientX, tap.clientY).dispatchEvent(new MouseEvent("click", tap));
  }
}"""


def add(page, *words):
    for word in words:
        page.get_by_label("Word", exact=True).fill(word)
        press(page, "Add")


def colours(page):
    return page.locator(".clue .tile").evaluate_all(
        "(all) => all.map((t) => t.dataset.colour).join('')"
    )


@pytest.mark.slow
@pytest.mark.ci
def test_nothing_shifts_under_a_finger(phone):
    page = phone("#assist", (360, 500))
    add(page, "slant", "shore", "crane")
    heading(page, "Which colours did CRANE get?")
    page.mouse.wheel(0, 60)
    page.wait_for_function("() => scrollY > 0")
    tiles, rng = page.locator(".clue .tile"), random.Random(0)
    page.wait_for_timeout(200)
    boxes, taps = [tile.bounding_box() for tile in tiles.all()], [0] * 15
    for place in [*rng.sample(range(10), 4), 10, 14]:
        for pause in (rng.choice([0, 450]), 0):  # a reply may come between two taps
            page.touchscreen.tap(boxes[place]["x"] + 4, boxes[place]["y"] + 4)
            page.wait_for_timeout(pause)
        taps[place] = 2
    assert colours(page) == "".join("NYG"[count] for count in taps)
    assert [tile.bounding_box() for tile in tiles.all()] == boxes
    assert_presentable(page, "conflict")


@pytest.mark.slow
@pytest.mark.ci
def test_rows_are_coloured_edited_removed_and_undone(phone):
    page = phone("#assist")
    add(page, "slant")
    for _ in range(2):
        page.locator(".clue .tile").first.tap()
    expect(page.get_by_role("button", name="Play HIRED")).to_be_visible()
    assert_presentable(page, "assist")
    add(page, "shore")
    heading(page, "Which colours did SHORE get?")
    page.locator(".clue .tile").nth(6).tap()
    page.reload()
    press(page, "Undo")
    assert colours(page) == "GNNNNG????"
    page.get_by_label("Word", exact=True).fill("sus")
    choose(page, mode="hard")
    expect(page.get_by_label("Word", exact=True)).to_have_value("sus")
    press(page, "Change row 1")
    page.get_by_label("Word of row 1").fill("spilt")
    press(page, "OK")
    press(page, "Change row 2")
    press(page, "Remove")
    heading(page, f"{Position(clues='spilt=GNNNN').valid_count} words left")


@pytest.mark.slow
@pytest.mark.ci
def test_a_game_keeps_its_colours_its_mode_and_its_day(phone):
    page = phone("#assist", prepare=lambda new: new.clock.set_fixed_time(datetime.now()))
    page.get_by_label("Mode of this game").select_option("hard")
    add(page, "slant", "crane", "humid")
    press(page, "Change row 1")
    named(page, "Remove").tap(trial=True)
    named(page, "Remove").evaluate(TWO_TAPS)
    assert colours(page) == "NNNNN?????"
    (other := page.context.new_page()).goto(page.url)
    press(other, "Clear")
    other.close()
    come_back(page)
    expect(page.locator(".clue")).to_have_count(0)
    press(page, "Undo")
    expect(page.get_by_label("Mode of this game")).to_have_value("hard")
    page.clock.set_fixed_time(datetime.now() + timedelta(1))
    for name in ("That was it", "Review this game"):
        press(page, name)
    named(page, "Review and save").press("Enter")
    shows(page, "You began this game yesterday. Move it?")


@pytest.mark.slow
@pytest.mark.ci
def test_a_lost_game_ends_with_the_words_left(phone):
    clues = [(word, "GNGGG") for word in ("store", "swore", "spore", "score", "snore", "smore")]
    page, shot = phone("#assist"), Shot(clues, random.Random(0))
    file = {"name": "game.png", "mimeType": "image/png", "buffer": shot.saved()}
    page.get_by_label("Screenshot").set_input_files(file)
    heading(page, "Out of guesses")
    expect(page.locator(".words li").first).to_contain_text("shore")


@pytest.mark.slow
@pytest.mark.ci
def test_several_boards(phone):
    page = phone("#assist")
    choose(page, variant="boards-4")
    add(page, "crane")
    page.locator(".clue .tile").nth(10).tap()
    expect(page.get_by_text("Boards still to colour: 1, 2, 4.")).to_be_visible()
    assert colours(page) == "?" * 10 + "YNNNN" + "?" * 5
    press(page, "The others are grey")
    heading(page, f"Board 3: {Position(clues='crane=YNNNN').valid_count} words left")
    assert_presentable(page, "assist-boards")


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.server_only
def test_settings_outlast_the_new_default_and_only_assist_skips_past_answers(phone, serve):
    old = {"words": "nyt", "length": 5, "mode": "normal", "prior": "flat", "variant": "classic"}
    stored = json.dumps({"rules": old | {"mode": "hard"}, "defaults": old})
    script = f"localStorage['scoredle.v1.rules'] ??= {json.dumps(stored)}"
    address = serve(Position(load_dictionary(prior="common")))
    page = phone("#assist", address=address, prepare=lambda new: new.add_init_script(script))
    expect(page.get_by_label("Mode of this game")).to_have_value("hard")
    page.get_by_label("I play the NYT").check()
    expect(page.get_by_text("Likely answers: ")).to_be_visible()
    press(page, "Settings")
    expect(page.locator("[name=prior]")).to_have_value("common")


def tap(page, row, place, times=1):
    for _ in range(times):
        page.get_by_role("group", name=f"Row {row}").locator(".tile").nth(place).tap()


@pytest.mark.slow
@pytest.mark.ci
def test_check_takes_an_uncoloured_row_as_grey_and_the_mode_and_nudges_last(phone):
    page = phone("#assist")
    page.get_by_label("Mode of this game").select_option("hard")
    add(page, "crane")
    page.get_by_label("Word", exact=True).fill("trace")
    press(page, "Check")
    shows(page, "TRACE would be a blunder")
    assert colours(page) == "NNNNN"
    page.get_by_label("Only nudges").check()
    press(page, "Nudge me")
    press(page, "Next nudge")
    said = page.locator(".results p").all_inner_texts()
    page.reload()
    expect(page.locator(".results p")).to_have_text(said)
    press(page, "Clear")
    page.reload()
    expect(page.get_by_label("Mode of this game")).to_have_value("hard")


@pytest.mark.slow
@pytest.mark.ci
def test_a_copied_green_shows_as_one_and_goes_with_its_source(phone):
    page = phone("#assist")
    add(page, "crane")
    tap(page, 1, 4, 2)
    add(page, "stole")
    tap(page, 1, 4)
    assert colours(page) == "NNNNN" + "?????"
    press(page, "Undo")
    tap(page, 2, 2)
    expect(page.locator(".tile.copied")).to_have_text(["E"])
    assert_presentable(page, "assist-copied")
    tap(page, 1, 4)  # a row that the player has coloured stays as it is
    expect(page.locator(".tile.copied")).to_have_count(0)
    assert colours(page) == "NNNNN" + "NNYNG"


@pytest.mark.slow
@pytest.mark.ci
def test_the_keyboard_goes_on_at_the_new_row_and_the_page_shrinks_again(phone):
    page = phone("#assist")
    add(page, "fuzzy")
    press(page, "The others are grey")
    play = page.get_by_role("button", name="Play ")
    expect(play).to_be_visible()
    tall = page.evaluate("document.body.scrollHeight")
    play.focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="Row 2").locator(".tile").first).to_be_focused()
    tap(page, 2, 0)
    tap(page, 2, 0, 2)
    press(page, "Clear")
    add(page, "crane")
    heading(page, "Which colours did CRANE get?")
    assert page.evaluate("document.body.scrollHeight") < tall - 200
