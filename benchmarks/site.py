"""The site in Chromium on loopback: python benchmarks/site.py --games CLONE

CLONE is that of tphummel/wordle. The native times and values are those of the same source.
"""

import argparse
import gzip
import os
import shutil
import statistics
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import FilePayload, Page, sync_playwright
from screenshots import drawn

from real_games import RealGame, real_games
from timing import row, run_process, scoredle

FIGURES = "expected", "best_expected", "luck", "luck_score", "skill"
COACH_PATIENCE = 1_800_000  # milliseconds, for games in hard mode on one thread
SHORT_GAME = "tarse sushi"

# As on the site, a first review loads the search before the second is timed.
NATIVE_REVIEW = f"""
import sys, time
from scoredle import grade, review
grade(review({SHORT_GAME.split()}))
start = time.perf_counter()
grade(review(sys.argv[2:], sys.argv[1]))
print(time.perf_counter() - start)"""

# The worker's replies carry the size of its heap, which never shrinks.
LISTEN = """
window.replies = [];
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => data.heap && replies.push(data));
  }
};"""
SHOWN_AT = """(heading) => new Promise((resolve, reject) => {
  const isShown = () =>
    [...document.querySelectorAll("h2, summary")].some((h) => h.textContent.match(heading));
  const look = () => (isShown() ? resolve(performance.now()) : setTimeout(look, 2));
  look();
  setTimeout(() => reject(new Error(document.body.innerText)), 120000);
})"""
COUNTS, GRADES = r"[A-Z]{5} (in \d|got away)", "How it adds up"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: object) -> None:
        pass


def gzipped(paths: list[Path]) -> int:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)


def submit(page: Page, words: str, answer: str = "", mode: str = "normal") -> float:
    """Gives the page's own clock, in milliseconds since it was opened."""
    page.get_by_label("Or type your words").fill(words)
    page.get_by_label("Day").select_option("none")
    page.get_by_label("Mode").select_option(mode)
    if len(words.split()) == 6:  # or the page would ask whether the game was won
        page.get_by_text("Lost, or not finished?").click()
        page.get_by_label("The answer, if you know it").fill(answer)
    button = page.get_by_role("button", name="Review", exact=True)
    return float(button.evaluate("(button) => (button.click(), performance.now())"))


def review(page: Page, game: RealGame, mode: str) -> tuple[float, Any]:
    """The seconds from the tap until the grades show, and the review."""
    page.get_by_role("navigation").get_by_role("link", name="Review").click()
    start = submit(page, " ".join(game.guesses), game.answer, mode)
    seconds = (page.evaluate(SHOWN_AT, GRADES) - start) / 1000
    return seconds, page.evaluate("replies.at(-1).reply.review")


def native_seconds(game: RealGame) -> float:
    with tempfile.TemporaryDirectory() as empty:
        os.environ["SCOREDLE_CACHE"] = empty
        command = [sys.executable, "-c", NATIVE_REVIEW, game.answer, *game.guesses]
        return float(run_process(command).output)


def compare(ours: Any, theirs: Any) -> int:
    """How many rows both have proven. Their figures must be the same."""
    pairs = zip(ours["turns"], theirs["turns"], strict=True)
    proven = [(one, two) for one, two in pairs if one["proven"] and two["proven"]]
    assert all(one[key] == two[key] for one, two in proven for key in FIGURES), ours["answer"]
    return len(proven)


def measure_speed(page: Page, address: str, games: list[RealGame]) -> None:
    """Each review has a visit of its own, so that nothing is left from the one before."""
    visits, counts, reviews, natives, same, rows = [], [], [], [], 0, 0
    for game in games:
        page.goto("about:blank")
        counts.append(scoredle(f"review {SHORT_GAME} --counts").seconds)
        native = scoredle(f"review {game.arguments} --json")
        page.goto(address)
        submit(page, SHORT_GAME)
        visits.append(page.evaluate(SHOWN_AT, COUNTS) / 1000)
        page.evaluate(SHOWN_AT, GRADES)
        seconds, result = review(page, game, "normal")
        reviews.append(seconds)
        natives.append(native_seconds(game))
        same, rows = same + compare(result, native.json), rows + len(result["turns"])
    for name, ours, theirs in (("a return visit", visits, counts), ("a review", reviews, natives)):
        one, two = statistics.median(ours), statistics.median(theirs)
        row(name, f"{one:.2f} s (worst {max(ours):.2f})", f"{two:.2f} s", f"{one / two:.2f} ×")
    row("rows that both prove, all identical", f"{same} of {rows}", "", "")


def measure_heap(page: Page, address: str, games: list[RealGame]) -> None:
    same = 0
    for game in games:
        review(page, game, "normal")
        native = scoredle(f"review {game.arguments} --hard --json")
        same += compare(review(page, game, "hard")[1], native.json)
    row("the same in hard mode", same, "", "")
    page.get_by_role("navigation").get_by_role("link", name="Review").click()
    picture = drawn()[0]
    chosen = FilePayload(name="game.png", mimeType="image/png", buffer=picture)
    page.get_by_label("Choose a screenshot").set_input_files(chosen)
    page.get_by_role("group", name="Row 1").wait_for()
    log = "".join(f"{game.day},{' '.join(game.guesses)},{game.answer},hard\n" for game in games)
    page.goto(f"{address}#statistics")
    content = f"date,guesses,answer,mode\n{log}".encode()
    page.get_by_label("Import").set_input_files(
        FilePayload(name="log.csv", mimeType="text/csv", buffer=content)
    )
    page.set_default_timeout(COACH_PATIENCE)
    start = time.perf_counter()
    page.get_by_role("link", name="Your coach").click()
    done = page.get_by_text(f"{len(games)} of {len(games)} games graded")
    button = page.get_by_role("button", name="more games")
    done.or_(button).wait_for()
    if button.count():  # a few games are graded unasked
        button.click()
    done.wait_for()
    row(f"the coach, on {len(games)} games", f"{time.perf_counter() - start:.1f} s", "", "")
    row("the worker's heap", f"{page.evaluate('replies.at(-1).heap') / 1e6:.0f} MB", "", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=Path, required=True)
    parser.add_argument("--count", type=int, default=40)
    arguments = parser.parse_args()
    games = real_games(arguments.games, arguments.count)
    scoredle("review tarse sushi")  # compiles
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        scoredle(f"site {(folder := Path(name, 'site'))}")
        host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
        threading.Thread(target=host.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{host.server_port}/"
        browser = playwright.chromium.launch_persistent_context(
            Path(name, "profile"), executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        browser.add_init_script(LISTEN)
        browser.set_default_timeout(120_000)
        (page := browser.new_page()).goto(address)
        page.wait_for_function("() => navigator.serviceWorker.controller")

        files = [path for path in folder.rglob("*") if path.is_file()]
        first = [folder / "index.html", folder / "icon.svg", *folder.glob("page-*/*/*")]
        row("", "The site", "Native", "Ratio")
        row(*["---"] * 4)
        row("gzipped, before the first screen", f"{gzipped(first) / 1e3:.0f} KB", "", "")
        row("gzipped, in all", f"{gzipped(files) / 1e6:.1f} MB", "", "")
        measure_speed(page, address, games)
        measure_heap(page, address, games)


if __name__ == "__main__":
    main()
