"""Whatever a player taps, the saved games change only as they asked."""

import random
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

import pytest
from playwright.sync_api import Error

from scoredle import Archive

from pages import come_back, lose_reply, press, saved_games

YESTERDAY = date.today() - timedelta(1)
WORDS = ["tarse sushi", "tarse swish", "tarse shore score snore spore swore", "tarse"]
SAVING = {"Review and save", "Save to Statistics"}
# The answers to questions go on with whichever button raised them.
ANSWERS = {"Yes, I won", "Move it", "Keep it", "Try again", "Save it as a win", "Save it as a loss"}
REPLACING = {"Save the correction", "Replace that game"}
REMOVING = {"Delete it", "Replace that game", "Not finished", "Undo", "Try again"}
LEFT_ALONE = "Export", "Update the calendar", "Share as a picture"
CONTROLS = "main :is(button:not(.key, .tile, :disabled), a, summary), nav a"

SETTLED = "() => document.querySelector('.screen') && !document.querySelector('main .busy')"


class Walk:
    def __init__(self, phone, seed, folder):
        self.folder = folder
        self.rng, self.log = random.Random(seed), []
        self.now = datetime.combine(YESTERDAY, time(23, 50)).astimezone()
        first = phone(prepare=self.prepare)
        self.prepare(second := first.context.new_page())
        second.goto(f"{first.url.partition('#')[0]}#statistics")
        self.tabs = [first, second]

    def prepare(self, page):
        page.clock.set_fixed_time(self.now)

    def step(self):
        """Gives whether a saved game was being corrected, and whether the step was typing."""
        rng, page = self.rng, self.rng.choices(self.tabs, [4, 1])[0]
        moves = {self.tap: 16, self.type: 5, self.back: 2, self.reload: 1, self.lose: 1}
        moves[self.round_trip] = 1
        (move,) = rng.choices([*moves, self.midnight], [*moves.values(), 0.3])
        page.bring_to_front()
        self.settle(page)
        is_editing = page.get_by_role("button", name="Save the correction").count() > 0
        with suppress(Error):  # a page may be left in the middle of a move
            note = move(page)
            self.log.append(f"tab {self.tabs.index(page)}: {move.__name__} {note or ''}")
        self.settle(page)
        return is_editing, move == self.type

    def settle(self, page):
        page.wait_for_timeout(30)
        page.wait_for_function(SETTLED, timeout=120_000)

    def tap(self, page):
        page.wait_for_function("() => !document.querySelector('.pausing')")
        controls = [one for one in page.locator(CONTROLS).all() if one.is_visible()]
        labels = [re.sub(r"(?<= it) (to|on) .*", "", one.inner_text()) for one in controls]
        risky = {
            *SAVING,
            *ANSWERS,
            *REPLACING,
            "Edit",
            "Delete",
            "Delete it",
            "Undo",
            "Review only",
        }
        weights = [0 if text in LEFT_ALONE else 6 if text in risky else 1 for text in labels]
        (index,) = self.rng.choices(range(len(controls)), weights)
        controls[index].scroll_into_view_if_needed()
        box, times = controls[index].bounding_box(), self.rng.choice([1, 1, 2])
        for _ in range(times):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.wait_for_timeout(60 * (times - 1))
        self.aimed_at = labels[index]
        return f"{labels[index]!r} {times} times"

    def type(self, page):
        if page.locator("textarea:not([readonly])").count():
            page.locator("textarea").fill(words := self.rng.choice(WORDS))
            page.get_by_label("Day").select_option(self.rng.choice(["today", "yesterday"]))
            return words
        if page.locator(".keyboard").count():
            page.keyboard.type(f"{self.rng.choice(['aahed', 'tarse', 'zzzzz'])}\n")
        return None

    def back(self, page):
        if page.evaluate("navigation.canGoBack"):
            page.go_back()

    def reload(self, page):
        page.reload() if self.rng.random() < 0.5 else come_back(page)

    def lose(self, page):
        lose_reply(page, "**/api/{saved,games/*/guesses,games/*/undeletion}")

    def round_trip(self, page):
        """The export goes to the terminal of another machine, and that one's comes back."""
        page.goto(f"{page.url.partition('#')[0]}#statistics")
        with page.expect_download() as download:
            press(page, "Export")
        with Archive(self.folder / f"{len(self.log)}.db") as elsewhere:
            elsewhere.import_from(download.value.path())
            elsewhere.export_to(back := self.folder / "back.json")
        page.get_by_label("Import").set_input_files(back)
        page.get_by_text("Imported 0 games").wait_for()

    def midnight(self, page):
        page.clock.set_fixed_time(self.now + timedelta(minutes=20))


def facts():
    return {game.id: (game.kind, game.day, game.guesses, game.status) for game in saved_games()}


@pytest.mark.parametrize(
    ("seed", "steps"),
    [
        pytest.param(0, 15, marks=[pytest.mark.slow, pytest.mark.ci]),
        *(pytest.param(seed, 150, marks=pytest.mark.slow) for seed in (1, 2)),
    ],
)
def test_a_random_walk_changes_only_what_was_asked_for(phone, cli, tmp_path, seed, steps):
    cli("review tarse sushi --puzzle 1234 --save --counts")
    cli("play --answer drink", stdin="tarse\n")
    cli("review tarse drink --date yesterday --save --counts")  # so that there is one to replace
    walk, before_replacing = Walk(phone, seed, tmp_path), None
    for _ in range(steps):
        before, walk.aimed_at = facts(), None
        is_editing, has_typed = walk.step()
        after, trail = facts(), "\n".join(walk.log[-12:])
        asked = walk.aimed_at
        if asked == "Delete everything" and not after:
            continue
        if asked == "Undo" and before_replacing and after != before:
            assert after == before_replacing, trail
        if after != before:
            before_replacing = before if asked == "Replace that game" else None
        gone = [before[key] for key in before.keys() - after.keys()]
        new = [after[key] for key in after.keys() - before.keys()]
        changed = [
            (before[key], after[key]) for key in before if after.get(key, 0) not in (0, before[key])
        ]
        may_replace = asked in {*REPLACING, "Undo"} or (asked in ANSWERS and is_editing)
        assert len(gone) <= (asked in REMOVING), trail
        assert len(new) <= (has_typed or asked in {*SAVING, *ANSWERS, *REPLACING, "Undo"}), trail
        assert len(changed) <= 1, trail
        for old, now in changed:
            is_one_move = old[3] == "playing" and now[2][:-1] == old[2]
            assert (is_one_move and (has_typed or asked == "Try again")) or may_replace, trail
