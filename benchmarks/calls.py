"""Every call of the library and of the page, on a small and a large input, in process.

python benchmarks/calls.py. Each call has an empty store, and loaded kernels.
"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from fastapi.testclient import TestClient
from league import whatsapp

import scoredle as sc
from scoredle.server.app import create_app
from scoredle.server.hosting import Hosting
from scoredle.words.puzzle_numbers import puzzle_number

from reviews import OPENERS
from timing import row

Calls = Iterator[tuple[str, Callable[[], object]]]


class Inputs(NamedTuple):
    folder: Path
    position: sc.Position
    game: list[str]
    words: sc.Dictionary
    entries: int  # games in a log; a chat has ten times as many messages
    tile_pixels: int

    @property
    def picture(self) -> bytes:
        sys.path.append(str(Path(__file__).parent.parent / "tests"))
        drawing, rng = import_module("drawing"), random.Random(0)
        theme = next(iter(drawing.THEMES))
        shot = drawing.Shot(drawing.random_game(rng), rng, theme, self.tile_pixels, "phone")
        return bytes(shot.saved("PNG"))

    def log(self) -> Iterator[str]:
        rng = random.Random(self.entries)
        yield "date,guesses,answer,mode\n"
        for number in range(self.entries):
            game = sc.Scoredle(
                rng.choice(self.position.dictionary.answers), self.position.dictionary
            )
            game.test(rng.choice(OPENERS.split()))
            while not game.over:
                game.test(rng.choice(game.position.likely))
            day = date.today() - timedelta(1 + number)
            yield f"{day},{' '.join(game.words_guessed)},{game.answer},normal\n"


def library(given: Inputs) -> Calls:
    folder, position, game, words, count, _ = given
    clues, start = list(position.clues), sc.Position()
    counted, picture = sc.review(game), given.picture
    boards = sc.Boards(2 if count < 100 else 8)
    answers = start.dictionary.answers[:: 3158 // len(boards.boards)][: len(boards.boards)]
    (folder / "words.txt").write_text("\n".join(words.words))
    days = enumerate(start.dictionary.answers[: min(count, 1800)], 1)
    (folder / "days.csv").write_text(
        "".join(f"{date.today() - timedelta(n)},{w}\n" for n, w in days)
    )
    tree = sc.solve(position, tree=True).tree
    assert tree
    archive = sc.Archive(folder / "library.db")

    yield "pattern_table", lambda: sc.pattern_table(words.words, words.answers)
    yield "load_dictionary", lambda: sc.load_dictionary(dictionary=folder / "words.txt")
    yield "describe_words", lambda: sc.describe_words(words)
    yield "daily_answer", lambda: sc.daily_answer(words)
    yield "Position", lambda: sc.Position(clues=clues).valid
    yield "corrections", lambda: sc.corrections(start, [*clues, (clues[0].guess, "NYNNY")])
    yield "review", lambda: sc.review(game)
    yield "review_boards", lambda: sc.review_boards(answers, answers)
    yield "share_text, review_share", lambda: sc.review_share(sc.share_text(counted, "discord"))
    yield "read_screenshot", lambda: sc.read_screenshot(picture)
    yield "grade", lambda: sc.grade(counted)
    yield "hint", lambda: sc.hint(position)
    yield "hint, boards", lambda: sc.hint(boards)
    yield "nudges", lambda: list(sc.nudges(position))
    yield "Engine.move", lambda: sc.Engine().move(position, position.likely[0])
    yield "Engine.game", lambda: sc.Engine().game(game, game[-1])
    yield "Engine.moves", lambda: sc.Engine().moves(position)
    yield "simulate", lambda: sc.simulate(position, "entropy")
    yield "audit", lambda: sc.audit("entropy", position)
    yield "solve", lambda: sc.solve(position, tree=True)
    yield "solve, certificate", lambda: sc.solve(position, certificate=folder / "proof")
    yield "verify, certificate", lambda: sc.verify(folder / "proof")
    yield "write_tree", lambda: sc.write_tree(folder / "tree.json", tree, position)
    yield "verify", lambda: sc.verify(folder / "tree.json")
    yield "rank_openers", lambda: sc.rank_openers(position, top=10)
    yield "solve_adversary", lambda: sc.solve_adversary(position)
    yield "update_calendar", lambda: sc.update_calendar(folder / "days.csv", folder / "days.json")
    yield "league", lambda: sc.league([folder / "chat.txt"])
    yield "Archive.import_from", lambda: archive.import_from(folder / "log.csv")
    yield "Archive.statistics", archive.statistics
    yield "Archive.export_to", lambda: archive.export_to(folder / "export.json")
    yield "coach, 20 games", lambda: sc.coach(archive, most=20)


def page(given: Inputs, client: TestClient) -> Calls:
    folder, position, game = given[:3]
    replies: dict[str, Any] = {}

    def call(route: str, body: Any = None) -> tuple[str, Callable[[], object]]:
        method, path = route.split()

        def send() -> None:
            filled = path.format(id=replies.get("games", {}).get("id"))
            sent = body() if callable(body) else body
            content: Any = {"content" if isinstance(sent, bytes) else "json": sent}
            replies[path] = client.request(method, filled, **content).raise_for_status().json()

        return route.partition("?")[0], send

    typed, clues = {"guesses": game, "answer": game[-1]}, {"clues": position.clues}
    yield call("POST import?name=log.csv", (folder / "log.csv").read_bytes())
    yield from map(call, ["GET config", "GET calendar", "GET history", "GET export"])
    yield call("POST games", {"seed": 1})
    yield call("POST games/{id}/guesses", {"word": game[0]})
    yield call("GET games/{id}")
    yield call("POST games/{id}/nudges")
    yield call("POST games/{id}/check", {"word": game[1]})
    yield call("DELETE games/{id}")
    yield call("POST games/{id}/undeletion")
    yield call("POST assist", clues)
    yield call("POST assist/nudges", clues)
    yield call("POST assist/check", clues | {"next": position.likely[0]})
    yield call("POST counts", typed)
    yield call("POST review", typed)
    yield call("POST explore", {"game": typed, "row": 1})
    yield call("POST saved", {"game": typed | {"puzzle": puzzle_number(date.today())}})
    yield call("POST share", {"text": sc.share_text(sc.review(game))})
    yield call("POST picture?words=nyt&length=5", given.picture)
    yield call("POST coach", {"most": 1})
    yield call("POST drills", {})
    yield call(
        "POST drills/tries",
        lambda: {"drill": replies["drills"]["drills"][0]["drill"], "guess": "crane"},
    )
    yield call("POST groups/results?group=all", (folder / "chat.txt").read_bytes())
    yield from map(call, ["GET groups", "GET groups/league?group=all"])
    yield call("POST groups/amendments?group=all", {"joins": {"Player 1": "Player 2"}})
    yield call("DELETE groups?group=all")


def measure(given: Inputs) -> dict[str, float]:
    (given.folder / "log.csv").write_text("".join(given.log()))
    (given.folder / "chat.txt").write_text("".join(whatsapp(10 * given.entries)), "utf-8")
    os.environ["SCOREDLE_HOME"] = str(given.folder)
    app, seconds = create_app(sc.Position(), Hosting("127.0.0.1")), {}
    with TestClient(app, "http://127.0.0.1/api/") as client:
        for name, call in chain(library(given), page(given, client)):
            os.environ["SCOREDLE_CACHE"] = tempfile.mkdtemp(dir=given.folder)
            start = time.perf_counter()
            call()
            seconds[name] = time.perf_counter() - start
    return seconds


def main() -> None:
    few, nyt = sc.Dictionary(sc.Dictionary.builtin().words[:500]), sc.Dictionary.builtin()
    small = sc.Position(clues=["cloud=NYNYN"]), "cloud label usual".split(), few, 50, 60
    large = (
        sc.Position(clues=["audio=YNNNN"]),
        "mamma chick dizzy fuzzy jiffy vivid".split(),
        nyt,
        2000,
        167,
    )
    columns = []
    for inputs in (small, small, large):  # the first round loads all that is needed
        with tempfile.TemporaryDirectory() as folder:
            columns.append(measure(Inputs(Path(folder), *inputs)))
    row("Call", "Small, ms", "Large, ms")
    row(*["---"] * 3)
    for name in columns[0]:
        row(name, *(f"{1000 * column[name]:,.0f}" for column in columns[1:]))


if __name__ == "__main__":
    main()
