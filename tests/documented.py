"""The names, flags and JSON keys that a program can reach, for comparison with a release's docs."""

import inspect
import json
import re
from dataclasses import is_dataclass
from datetime import date, timedelta
from pathlib import Path

import scoredle

COMMANDS = """play review hint assist coach drill league update simulate solve verify openers words
stats serve site bench""".split()
# Between them, they fill every list and object of the JSON. `site` needs an extra, and is left out.
JSON_COMMANDS = (
    "review slant chore sushi --prior flat",
    "review tarse chore --answer sushi --counts --prior history --puzzle 1700",
    "review slant drink sushi --answer drink,sushi",
    "hint slant=GNNNN --prior flat --top 2",
    "hint slant=GNNNN --strategy minimax",
    "hint slant=NNNGN,GNNNN --boards 2",
    "hint ounce=NGGGN --nudge 1",
    "hint ounce=NGGGN --check bunch",
    "simulate --answer sushi",
    "simulate --boards 2 --games 3",
    "solve stare=NNNNG --hard --tree tree.json",
    "solve terns=NNNNN aphid=NNNYN --adversary --words original",
    "openers slant=GNNNN --top 2",
    "verify tree.json",
    "verify detour.txt slant=GNNNN chore=NYNNN --grade",
    "words",
    "update --from answers.csv",
    "league chat.txt",
    "coach --prior flat",
    "stats",
    "drill --opener slate --count 1",
)
TABLES = ("probabilities", "distribution", "scores", "points")  # their keys are data
ANSWERS = {
    date(2025, 11, 10) + timedelta(days): word
    for days, word in enumerate(
        "tabby gizmo deuce tinge lurid clung wield clamp opine maker grave vowel thick bunny "
        "drink sushi".split()
    )
}
# The coach's games. Two share a weak row, so that no list in its report is empty.
LOG = {
    "2026-01-08": "slant chore sighs sushi",
    "2026-01-09": "slant chore sighs sushi",
    "2026-01-10": "tarse smush sushi",
}
SHARE = "Wordle 1,234 3/6*\n\n🟩⬛⬛⬛⬛\n🟩🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"


def write_inputs():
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


def flags(run):
    """Those that each command's help lists. `run` gives what a command line prints."""
    lines = ["--help", *(f"{command} --help" for command in COMMANDS)]
    return {line: set(re.findall(r"(?m)^\W\s+(--[\w-]+)", run(line))) for line in lines}


def json_keys(run):
    """By command line, and by the path to each object. It writes into the current folder."""
    write_inputs()
    run("stats --import log.csv")
    found = {}
    for line in JSON_COMMANDS:
        printed = run(f"{line} --json", stdin="diner\n")  # the drill's guess
        for path, key in _keys("", json.loads(printed)):
            found.setdefault(f"{line} --json {path}".strip(), set()).add(key)
    return found


def _keys(path, value):
    if isinstance(value, list):
        for item in value:
            yield from _keys(f"{path}[]", item)
    elif isinstance(value, dict) and not path.endswith(TABLES):
        for key, item in value.items():
            yield path, key
            yield from _keys(f"{path}.{key}", item)


def names():
    """The exports, the members of classes and results, and the options of calls."""
    found = {"scoredle": set(scoredle.__all__)}
    for name in scoredle.__all__:
        found[f"{name}()"] = _options(getattr(scoredle, name))
    for name, value in results().items():
        for path, member, thing in _members(name, value):
            found.setdefault(path, set()).add(member)
            found[f"{path}.{member}()"] = _options(thing)
    return found


def _options(call):
    is_ours = callable(call) and str(getattr(call, "__module__", "")).startswith("scoredle")
    if not is_ours or (inspect.isclass(call) and _is_never_called(call)):
        return set()
    parameters = inspect.signature(call).parameters.values()
    return {one.name for one in parameters if one.default is not one.empty}


def _is_never_called(kind):
    """Programs are given results, errors and choices, and do not build them."""
    return is_dataclass(kind) or issubclass(kind, Exception | str)


def _members(path, value):
    if isinstance(value, tuple | list):
        for item in value[:1]:
            yield from _members(f"{path}[]", item)
    if type(value).__module__.startswith("scoredle") and not isinstance(value, str):
        for name in dir(value):
            if not name.startswith("_"):
                yield path, name, (member := getattr(value, name))
                if is_dataclass(value) and name not in ("position", "start", "dictionary"):
                    yield from _members(f"{path}.{name}", member)


def results():
    """One of each thing that the library gives. It writes into the current folder."""
    write_inputs()
    position = scoredle.Position(clues=["slant=GNNNN"])
    few = position.after("chore", "NYNNN")
    solution = scoredle.solve(position, tree=True)
    scoredle.write_tree("tree.json", solution.tree, position)
    with scoredle.Archive("results.db") as archive:
        archive.import_from("log.csv")
        saved = {
            "Archive": archive,
            "coach": scoredle.coach(archive),
            "Archive.games": archive.games(),
            "Archive.statistics": archive.statistics(),
        }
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
        "grade": scoredle.grade(scoredle.review(["tarse", "chore", "sushi"])),
        "hint": scoredle.hint(position),
        "hint by minimax": scoredle.hint(position, "minimax"),
        "hint for boards": scoredle.hint(scoredle.Boards(2, clues=["slant=NNNGN,GNNNN"])),
        "league": league,
        "rank_openers": scoredle.rank_openers(position, top=1),
        "review_boards": scoredle.review_boards(["drink"], "drink,sushi"),
        "review_share": scoredle.review_share(SHARE, answer="sushi"),
        "simulate": scoredle.simulate(position),
        "solve": solution,
        "solve_adversary": scoredle.solve_adversary(position),
        "update_calendar": scoredle.update_calendar("answers.csv"),
        "verify": scoredle.verify("tree.json"),
    }


def _detour(position):
    return position.candidates[0] if len(position.clues) > 2 else "fuzzy"
