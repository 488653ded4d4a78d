"""Pins what a release promises: python tests/pinning.py tests/releases/COMMIT

Run with that commit's code. It stores the public surface, and a file of each format as the release
writes it. test_releases.py holds every later commit to them.
"""

import contextlib
import inspect
import io
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import is_dataclass
from datetime import date, timedelta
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
    "verify tree.json --grade",
    "verify detour.txt slant=GNNNN chore=NYNNN --grade",
    "league chat.txt",
    "update --from answers.csv",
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
# The coach's games. The first has a weak row, so that no list in its report is empty.
LOG = {"2026-01-09": "slant chore sighs sushi", "2026-01-10": "tarse smush sushi"}
COACHING = ("coach", "coach --prior history --since 2026-01-10")
# 457f245 keeps this command's grade as if it were that of the last one above.
MISLEADING = f"{COACHING[-1]} --guess-list answers"
STORED = ("review slant chore sushi", "hint stare=NNNNG --hard", "hint stare=NNNNG")
ANSWERS = {
    date(2025, 11, 10) + timedelta(days): word
    for days, word in enumerate(
        "tabby gizmo deuce tinge lurid clung wield clamp opine maker grave vowel thick bunny "
        "drink sushi".split()
    )
}
SHARE = "Wordle 1,234 3/6*\n\n🟩⬛⬛⬛⬛\n🟩🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"


def run(line, stdin=""):
    """What a command line prints."""
    sys.stdin, usual = io.StringIO(stdin), sys.stdin
    with contextlib.redirect_stdout(io.StringIO()) as out:
        status = app.run(line.split())
    sys.stdin = usual
    assert status == 0, line
    return out.getvalue()


def surface():
    """Facts that must stay true, each a line of text. It needs a copy of the stored files."""
    _write_inputs()
    facts = {*_names(), *_flags(), *_messages()}
    for line in JSON_COMMANDS:
        facts.update(_keys(f"{line} --json: ", json.loads(run(f"{line} --json"))))
    for name, result in results().items():
        facts.update(_attributes(name, result))
    keep_only_the_log()
    facts.update(_keys("coach --json: ", json.loads(run("coach --json"))))
    return facts | {*_attributes("coach", scoredle.coach())}


def keep_only_the_log():
    """The other saved games take long to grade, and their figures are estimates."""
    with scoredle.Archive() as archive:
        for game in archive.games():
            if str(game.day) not in LOG:
                archive.delete(game.id)


def _write_inputs():
    files = {
        "answers.csv": "".join(f"{day},{word}\n" for day, word in ANSWERS.items()),
        "log.csv": "".join(f"{day},{words}\n" for day, words in LOG.items()),
        "detour.txt": "fuzzy,smush\nfuzzy,sushi\nfuzzy,swish\n",
        "chat.txt": "".join(_chat()),
    }
    for name, text in files.items():
        Path(name).write_text(text, "utf-8")


def _chat():
    """Ann always opens with CRANE, Bob changes his opener, and Cy's one share shows its words."""
    tiles = str.maketrans("GYN", "🟩🟨⬛")
    for days, (day, answer) in enumerate(ANSWERS.items()):
        others = [word for word in ANSWERS.values() if word != answer]
        games = {"Ann": ["crane", answer], "Bob": [*others[days - 3 :][: days % 3 + 1], answer]}
        for name, words in games.items():
            grid = "\n".join(scoredle.pattern(word, answer).translate(tiles) for word in words)
            yield f"{day}, 08:00 - {name}: Wordle {1605 + days:,} {len(words)}/6\n\n{grid}\n"
    game = scoredle.review(["slant", "chore", "sushi"])
    grid = "\n".join(turn.pattern.translate(tiles) for turn in game.turns)
    for post in (f"Wordle 1,620 3/6\n{grid}", scoredle.share_text(game, "reddit"), "Nerdle 5 3/6"):
        yield f"2025-11-25, 09:00 - Cy: {post}\n"


def _messages():
    """What the library tells its logger, and the setting that each message points to."""
    files = {
        "latin.txt": "größe\nkäfer\nbäume\nmöwen\nlöwen\nhöhle\n".encode("cp1252"),
        "mixed.txt": b"crane\nslate\nsushi\ncr4ne\n",
        "days.csv": b"2025-11-10,crane\n2025-11-12,slate\n",
        "other.csv": b"2025-11-10,sushi\n",
        "faulty.csv": b"date,guesses\n2025-01-13,slant sushi\n2025-01-14,slant sush\n"
        b"2025-01-15,slant crane chore smush swish sushi\n",
        "unclear.csv": b"date,guesses\n01.02.2025,slant sushi\n",
        "scores.csv": b"name,date,one,two\nAnn,2025-11-10,3,4\nBob,2025-11-10,4,5\n"
        b"Ann,2025-11-11,2,4\n",
    }
    few = scoredle.Dictionary(["crane", "slate", "sushi"])
    days = {"since": date(2025, 11, 10), "until": date(2025, 11, 12)}

    def updating():
        for name in ("days.csv", "other.csv"):
            scoredle.update_calendar(name, path="calendar.json")

    def replaying():
        calendar = scoredle.Calendar.load("calendar.json")
        scoredle.simulate(scoredle.Position(), "minimax", opener="crane", calendar=calendar, **days)

    def importing(name):
        with scoredle.Archive("games.db") as archive:
            archive.import_from(name)

    def coaching():
        with scoredle.Archive("games.db") as archive:
            scoredle.coach(archive, few.with_prior({"crane": 2, "slate": 1}))

    calls = {
        "an old encoding": lambda: scoredle.Dictionary.from_file("latin.txt"),
        "a bad entry": lambda: scoredle.Dictionary.from_file("mixed.txt"),
        "a table at odds with the calendar": updating,
        "a gap in the calendar": replaying,
        "a faulty log": lambda: importing("faulty.csv"),
        "an unclear date": lambda: importing("unclear.csv"),
        "games on other lists": coaching,
        "a league": lambda: scoredle.league("scores.csv", aliases={"Mum": "Ann"}),
        "too little memory": lambda: scoredle.hint(
            scoredle.Position(clues=["crane=NYNNG"]), memory=100_000
        ),
    }
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, content in files.items():
            Path(name).write_bytes(content)
        for name, call in calls.items():
            for record in _warnings_of(call):
                setting = getattr(record, "setting", None)
                yield f"{name} warns: {record.getMessage()} (setting {setting})"


def _warnings_of(call):
    records, handler = [], logging.Handler(logging.WARNING)
    handler.emit = records.append
    logging.getLogger("scoredle").addHandler(handler)
    try:
        call()
    finally:
        logging.getLogger("scoredle").removeHandler(handler)
    return records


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
    _write_inputs()
    position = scoredle.Position(clues=["slant=GNNNN"])
    counted = scoredle.review(["tarse", "chore", "sushi"])
    with scoredle.Archive() as archive:
        saved = {"Archive.games": archive.games(), "Archive.statistics": archive.statistics()}
    few = position.after("chore", "NYNNN")
    steps = []
    league = scoredle.league("chat.txt", calendar=scoredle.Calendar(ANSWERS), progress=steps.append)
    return saved | {
        "Adversary": scoredle.Adversary(),
        "Boards": scoredle.Boards(2),
        "Calendar": scoredle.Calendar.load(),
        "Dictionary": position.dictionary,
        "MultiGame": scoredle.MultiGame("drink,sushi"),
        "Position": position,
        "Position.clues": position.clues,
        "Progress": steps[0],
        "Scoredle": scoredle.Scoredle("sushi", position.dictionary),
        "audit": scoredle.audit(_detour, few),
        "corrections": scoredle.corrections(position, [("sushi", "GGGGY")]),
        "describe_words": scoredle.describe_words(position.dictionary),
        "grade": scoredle.grade(counted),
        "hint": scoredle.hint(position),
        "hint by minimax": scoredle.hint(position, "minimax"),
        "hint for boards": scoredle.hint(scoredle.Boards(2, clues=["slant=NNNGN,GNNNN"])),
        "league": league,
        "rank_openers": scoredle.rank_openers(position, top=1),
        "review_boards": scoredle.review_boards(["drink"], "drink,sushi"),
        "review_share": scoredle.review_share(SHARE, answer="sushi"),
        "simulate": scoredle.simulate(position),
        "solve": scoredle.solve(position, tree=True),
        "solve_adversary": scoredle.solve_adversary(position),
        "update_calendar": scoredle.update_calendar("answers.csv"),
        "verify": scoredle.verify("tree.json"),
    }


def _detour(position):
    return position.candidates[0] if len(position.clues) > 2 else "fuzzy"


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


@contextlib.contextmanager
def _server(*options):
    command = [sys.executable, "-m", "scoredle", "serve", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[3]
        finally:
            server.terminate()


def _page():
    """A review link and all that the browser stores, as the page itself makes them."""
    from playwright.sync_api import expect, sync_playwright

    from pages import play, press, review, visit

    with _server() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(has_touch=True)
        page.goto(address)
        press(page, "Settings")
        for name, value in (("words", "original"), ("mode", "hard"), ("theme", "dark")):
            page.locator(f"dialog [name={name}]").select_option(value)
        page.locator("[name=contrast]").check()
        page.locator("[name=counts]").uncheck()
        press(page, "Done")
        page.get_by_label("Day").select_option("number")
        page.get_by_label("Puzzle number", exact=True).fill("1234")
        review(page, "salet shore sushi")
        page.wait_for_url("**link=**", timeout=120_000)
        link = page.evaluate("location.hash")

        visit(page, "Play")
        press(page, "Random")  # unlike the day's puzzle, only the stored id leads back to it
        expect(page.get_by_role("button", name="Random", exact=True)).to_have_count(0)
        play(page, "aalii")

        visit(page, "Assist")
        for word, taps in (("salet", (0, 0)), ("shore", (6,))):
            page.get_by_label("Word", exact=True).fill(word)
            press(page, "Add")
            for tile in taps:
                page.locator(".clue .tile").nth(tile).tap()

        visit(page, "Review")
        page.get_by_label("Or type your words").fill(SHARE)
        page.get_by_label("Your words, if you want them graded").fill("salet shore sushi")
        return {"link": link, "storage": page.evaluate("({...localStorage})")}


def _visitors():
    """Two players of a public server, one with a second device: their cookies and their games."""
    import httpx

    with _server("--public") as address, contextlib.ExitStack() as stack:
        clients = {
            name: stack.enter_context(
                httpx.Client(base_url=f"{address}api/", trust_env=False, timeout=120)
            )
            for name in ("ann", "ann's tablet", "bob")
        }

        def post(name, route, **body):
            return clients[name].post(route, json=body).raise_for_status().json()

        post("ann", "saved", game={"guesses": ["slant", "chore", "sushi"], "puzzle": 1234})
        code = post("ann", "devices/link")["url"].partition("code=")[2]
        post("ann's tablet", "devices", code=code)
        post("ann's tablet", "saved", game={"guesses": ["slant", "sulky"], "puzzle": 1235})
        post("bob", "saved", game={"guesses": ["slant", "swish", "sushi"], "puzzle": 1234})
        post("bob", f"games/{post('bob', 'games')['id']}/guesses", word="aalii")
        return {
            name: {
                "coach": post(name, "coach", most=9),
                "cookies": dict(client.cookies),
                "games": client.get("export").json()["games"],
            }
            for name, client in clients.items()
        }


def _write_json(name, value):
    Path(name).write_text(json.dumps(value, indent=1) + "\n")


def _outputs(lines):
    return {line: json.loads(run(f"{line} --json")) for line in lines}


@contextlib.contextmanager
def _in_a_copy(folder):
    with tempfile.TemporaryDirectory() as scratch:
        with contextlib.chdir(shutil.copytree(folder, Path(scratch, "copy"))):
            os.environ["SCOREDLE_HOME"] = str(Path.cwd())
            yield
        os.environ["SCOREDLE_HOME"] = str(folder)


def pin(folder, scratch):
    folder.mkdir(parents=True)
    os.chdir(folder)
    os.environ["SCOREDLE_HOME"] = os.environ["SCOREDLE_CACHE"] = str(folder)
    _write_json("stored.json", _outputs(STORED))
    os.environ["SCOREDLE_CACHE"] = str(scratch)

    with contextlib.chdir(scratch):
        _write_inputs()
        run("update --from answers.csv")
        run("stats --import log.csv")
    with _in_a_copy(folder):
        reports = _outputs(COACHING)
    _write_json("coach.json", reports)
    for line in (COACHING[0], MISLEADING):
        run(line)

    for line, stdin in GAMES:
        run(line, stdin)
    _write_json("page.json", _page())
    _write_json("visitors.json", _visitors())
    for ending in ("csv", "json"):
        run(f"stats --export games.{ending}")
    run("solve light=NGGGG --hard --max-guesses 4 --tree tree.json")
    for name, line in CHECKPOINTS.items():
        run(f"{line} --checkpoint {name}")
    with _in_a_copy(folder):
        facts = surface()
    Path("surface.txt").write_text("\n".join(sorted(facts)) + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        pin(Path(sys.argv[1]).resolve(), Path(scratch))
