"""Pins what a release promises: python tests/pinning.py tests/releases/COMMIT

Run with that commit's code. It stores the public surface, and a file of each format as the release
writes it. test_releases.py holds every later commit to them.
"""

import contextlib
import inspect
import io
import json
import os
import sys
import tempfile
from dataclasses import is_dataclass
from pathlib import Path

import typer

import scoredle
from scoredle.cli import app

JSON_COMMANDS = (
    "review slant chore sushi",
    "review tarse chore --answer sushi --counts --prior history --puzzle 1700",
    "review slant drink sushi --answer drink,sushi",
    "hint slant=GNNNN",
    "hint slant=GNNNN --strategy minimax",
    "hint slant=NNNGN,GNNNN --boards 2",
    "simulate --answer sushi",
    "simulate --boards 2 --games 3",
    "simulate --answer drink,sushi",
    "solve stare=NNNNG --hard",
    "solve terns=NNNNN aphid=NNNYN --adversary --words original",
    "openers slant=GNNNN --top 2",
    "verify tree.json",
    "words",
    "stats",
)
GAMES = (
    ("play --answer sushi", "slant\nchore\nsushi\nreview\n"),
    ("play --answer sushi --hard --max-guesses 2", "slant\nshore\n"),
    ("play --answer sushi --mode strict --prior history", "slant\n"),
    ("play --daily", "tarse\n"),
    ("play --daily --boards 2 --words original", "salet\ncrony\n"),
    ("play --answer drink,sushi", "drink\nsushi\n"),
    ("play --words english --length 6 --answer planet", "stream\nplanet\n"),
    ("play --adversary --words original", "aiery\ncanst\ndholl\nguava\n"),
    ("play --adversary", "tarse\n"),
    ("review irate round drink --date 2025-11-24 --save", ""),
    ("review slant shore sushi --hard --date 2025-11-25 --save --counts", ""),
)
CHECKPOINTS = {
    "flat.jsonl": "openers stare=GNNYN --hard --top 5",
    # Under a prior, the time limit makes some of this file's plain counts wrong.
    "timed.jsonl": "openers slant=GNNNN --hard --max-guesses 5 --prior history --top 400 "
    "--time-each 0.001",
}


def run(line, stdin=""):
    """What a command line prints."""
    sys.stdin, usual = io.StringIO(stdin), sys.stdin
    with contextlib.redirect_stdout(io.StringIO()) as out:
        status = app.run(line.split())
    sys.stdin = usual
    assert status == 0, line
    return out.getvalue()


def surface():
    """Facts that must stay true, each a line of text. Needs the stored files in this folder."""
    facts = {*_names(), *_flags()}
    for name, result in results().items():
        facts.update(_attributes(name, result))
    for line in JSON_COMMANDS:
        facts.update(_keys(f"{line} --json: ", json.loads(run(f"{line} --json"))))
    return facts


def _names():
    for name in scoredle.__all__:
        thing = getattr(scoredle, name)
        yield name
        if not inspect.isclass(thing):
            yield from _parameters(name, thing)
        elif issubclass(thing, Exception):
            yield from (f"{name} is a {base.__name__}" for base in thing.__mro__[1:-1])
        elif issubclass(thing, str):
            yield from (f"{name}.{member.name} = {member.value}" for member in thing)
        else:
            yield from _parameters(name, thing)
            for member in _public(thing):
                yield f"{name}.{member}"
                if callable(getattr(thing, member)):
                    yield from _parameters(f"{name}.{member}", getattr(thing, member))


def _parameters(name, function):
    parameters = inspect.signature(function).parameters.values()
    required = [
        one.name
        for one in parameters
        if one.default is one.empty and one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL)
    ]
    yield f"{name} requires {required}"
    for place, one in enumerate(parameters):
        default = "" if one.default is one.empty else f"={one.default}"
        by_place = f" at {place}" * (one.kind is one.POSITIONAL_OR_KEYWORD)
        yield f"{name}({one.name}{default}{by_place})"


def _flags():
    for name, command in typer.main.get_command(app._app([])).commands.items():
        for parameter in command.params:
            takes_value = not getattr(parameter, "is_flag", False)
            for flag in parameter.opts:
                if flag.startswith("-"):
                    yield f"scoredle {name} {flag}{' VALUE' * takes_value}"


def results():
    position = scoredle.Position(clues=["slant=GNNNN"])
    counted = scoredle.review(["tarse", "chore", "sushi"])
    with scoredle.Archive() as archive:
        saved = {"Archive.games": archive.games(), "Archive.statistics": archive.statistics()}
    return saved | {
        "Adversary": scoredle.Adversary(),
        "Boards": scoredle.Boards(2),
        "Dictionary": position.dictionary,
        "MultiGame": scoredle.MultiGame("drink,sushi"),
        "Position": position,
        "Position.clues": position.clues,
        "Scoredle": scoredle.Scoredle("sushi", position.dictionary),
        "corrections": scoredle.corrections(position, [("sushi", "GGGGY")]),
        "describe_words": scoredle.describe_words(position.dictionary),
        "grade": scoredle.grade(counted),
        "hint": scoredle.hint(position),
        "rank_openers": scoredle.rank_openers(position, top=1),
        "review_boards": scoredle.review_boards(["drink"], "drink,sushi"),
        "simulate": scoredle.simulate(position),
        "solve": scoredle.solve(position, tree=True),
        "solve_adversary": scoredle.solve_adversary(position),
        "verify": scoredle.verify("tree.json"),
    }


def _attributes(path, value):
    if isinstance(value, tuple | list) and not hasattr(value, "_fields"):
        for item in value[:1]:
            yield from _attributes(f"{path}[]", item)
    elif type(value).__module__.startswith("scoredle") and not isinstance(value, str):
        for name in _public(value):
            yield f"{path} -> {name}"
            if is_dataclass(value) or name == "prior":
                yield from _attributes(f"{path} -> {name}", getattr(value, name))


def _public(thing):
    return [name for name in dir(thing) if not name.startswith("_")]


def _keys(path, value):
    if isinstance(value, dict) and not path.endswith(("probabilities", "distribution")):
        for key, item in value.items():
            yield from _keys(f"{path}.{key}", item)
    elif isinstance(value, list):
        yield f"{path} is a list"
        for item in value:
            yield from _keys(f"{path}[]", item)
    else:
        yield f"{path} is {type(value).__name__}"


def _store_page(folder):
    """A review link and the browser's settings, as the page itself makes them."""
    import shutil
    import subprocess

    from playwright.sync_api import sync_playwright

    command = [sys.executable, "-m", "scoredle", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page()
                page.goto(server.stdout.readline().split()[3])
                page.get_by_role("button", name="Settings").click()
                for name, value in (("words", "original"), ("mode", "hard"), ("theme", "dark")):
                    page.locator(f"[name={name}]").select_option(value)
                page.locator("[name=contrast]").check()
                page.get_by_role("button", name="Done").click()
                page.get_by_role("link", name="Review").click()
                page.get_by_label("Your guesses").fill("salet shore sushi")
                page.get_by_role("button", name="Review", exact=True).click()
                page.wait_for_url("**link=**", timeout=120_000)
                stored = page.evaluate("({link: location.hash, storage: {...localStorage}})")
        finally:
            server.terminate()
    (folder / "page.json").write_text(json.dumps(stored, indent=1) + "\n")


def pin(folder):
    folder.mkdir(parents=True)
    os.chdir(folder)
    os.environ["SCOREDLE_HOME"] = str(folder)
    for line, stdin in GAMES:
        run(line, stdin)
    for ending in ("csv", "json"):
        run(f"stats --export games.{ending}")
    run("solve light=NGGGG --hard --max-guesses 4 --tree tree.json")
    for name, line in CHECKPOINTS.items():
        run(f"{line} --checkpoint {name}")
    Path("surface.txt").write_text("\n".join(sorted(surface())) + "\n")
    with tempfile.TemporaryDirectory() as home:
        os.environ["SCOREDLE_HOME"] = home
        _store_page(folder)


if __name__ == "__main__":
    pin(Path(sys.argv[1]).resolve())
