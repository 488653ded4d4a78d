"""No input and no fault of the machine ends in a traceback, a hang or a loss."""

import errno
import json
import os
import signal
import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing
from datetime import date, timedelta

import numba
import pytest
from rich.console import Console

from scoredle import (
    Archive,
    Dictionary,
    Position,
    Scoredle,
    ScoredleError,
    TooLargeError,
    __main__,
    hint,
    review_share,
    solve,
)
from scoredle.cli.tiles import Tiles
from scoredle.engine.search import memo
from scoredle.sizes import read_size
from scoredle.storage import database
from scoredle.storage.autosave import Autosave

ESCAPE = "\x1b]0;title\x07"
HINT = "hint crane=NNYNG --strategy entropy --json"


@pytest.fixture(autouse=True)
def _scratch_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def shell(line):
    command = line.replace("scoredle", f"{sys.executable} -m scoredle")
    return subprocess.run(command, shell=True, capture_output=True, text=True, timeout=120)


@pytest.mark.slow
@pytest.mark.ci
def test_a_torn_or_unwritable_compile_cache_heals(spawn, tmp_path):
    def run():
        return spawn(HINT, NUMBA_CACHE_DIR=tmp_path / "cache").communicate()

    expected, cold_notes = run()
    assert json.loads(expected)["suggestions"]
    assert "Compiling" in cold_notes
    files = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    for path in files:
        path.write_bytes(path.read_bytes()[:40])
    assert run()[0] == expected
    assert run() == (expected, "")
    for path in files:
        path.unlink()
        path.mkdir()
    out, notes = run()
    assert (out, "NUMBA_CACHE_DIR" in notes) == (expected, True)


def test_other_programs_may_use_numba_as_they_like(spawn):
    hint(Position(clues=["slant=GNNNN"]), "entropy")
    made = {}
    exec("def double(number): return 2 * number", made)
    assert made["double"].__module__ is None
    assert numba.njit(made["double"])(2) == 4
    assert json.loads(spawn(HINT, NUMBA_DISABLE_JIT=1).communicate()[0])["suggestions"]


def test_escape_codes_stay_text(cli, tmp_path):
    tree = {"guess": "batch", "wins": True, "next": {ESCAPE: {"guess": "catch", "wins": True}}}
    rules = {"words": "nyt", "mode": "normal", "max_guesses": 6, "clues": []}
    files = {
        f"{ESCAPE}.txt": "batch\ncatch\n",
        "tree.json": json.dumps({"format": "scoredle-tree", "version": 1, "tree": tree} | rules),
        "lists.json": json.dumps({"words": ["crane"], ESCAPE: ["slate"]}),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    cli("openers crane slant=GNNNN --checkpoint run")
    (tmp_path / "run").write_text(
        (tmp_path / "run").read_text().replace('"normal"', json.dumps(ESCAPE))
    )
    for line in (
        ("words --dictionary", f"{ESCAPE}.txt"),
        ("words --dictionary", f"missing{ESCAPE}"),
        ("words --dictionary lists.json",),
        ("verify tree.json",),
        ("openers crane slant=GNNNN --checkpoint run",),
    ):
        _, out, err = cli(*line)
        assert "\\x1b" in out + err
        assert "\x1b" not in out + err


@pytest.mark.skipif(sys.platform != "linux", reason="needs such names, /dev/full and a shell")
def test_odd_files_and_streams(cli, tmp_path):
    (tmp_path / os.fsdecode(b"\xff.txt")).write_text("crane\n")
    assert "You won" in cli("play --dictionary", os.fsdecode(b"\xff.txt"), stdin="crane\n").out
    assert cli("stats --export games.csv --json").json["won"] == 1
    full = shell("scoredle words > /dev/full")
    assert (full.returncode, full.stderr.count("\n")) == (2, 1)
    unread = shell("(scoredle solve slant=GNNNN --tree tree.txt; echo status $? >&2) | head -0")
    assert (unread.stderr.splitlines()[-1], "Traceback" in unread.stderr) == ("status 0", False)
    assert len((tmp_path / "tree.txt").read_text().split()) == 96


def test_a_closed_pipe_on_windows_is_no_fault(monkeypatch):
    def refuse(arguments):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("scoredle.cli.app.run", refuse)
    for name in ("os.dup2", "gc.freeze", "gc.set_threshold"):
        monkeypatch.setattr(name, lambda *_: None)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    with pytest.raises(SystemExit) as ended:
        __main__.main()
    assert ended.value.code == 0


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGKILL")
def test_a_killed_export_leaves_the_old_file(tmp_path):
    (tmp_path / "games.csv").write_text("old")
    program = (
        "import os, scoredle; os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
        "scoredle.Archive().export_to('games.csv')"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == -signal.SIGKILL
    assert (tmp_path / "games.csv").read_text() == "old"


def test_saving_begins_once_a_locked_file_is_free(monkeypatch):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0)
    nyt = Dictionary.builtin()
    with (
        Archive(),
        closing(sqlite3.connect(database.default_path(), isolation_level=None)) as rival,
    ):
        rival.execute("BEGIN EXCLUSIVE")
        with Autosave() as autosave:
            game = autosave.play(autosave.start(Scoredle("sushi", nyt), False), "slant", nyt)
            rival.execute("COMMIT")
            autosave.play(game, "chore", nyt)
            assert rival.execute("SELECT guesses FROM games").fetchall() == [("slant chore",)]


def test_a_game_without_a_guess_is_not_stored(cli):
    for line in ("play", "play --daily"):
        cli(line, stdin="/quit\n")
    with closing(sqlite3.connect(database.default_path())) as connection:
        assert connection.execute("SELECT * FROM games").fetchall() == []


def test_a_review_that_is_not_saved_is_still_printed(cli):
    assert cli("review crane --counts --save --puzzle 5").status == 0
    for more, cause in (
        ("--puzzle 5", "--overwrite"),
        (f"--date {date.today() + timedelta(2)}", "to come"),
    ):
        status, out, err = cli(f"review slate --counts --save {more}")
        assert (status, "SLATE: won" in out, cause in err) == (2, True, True)
    assert cli("stats --json").json["played"] == 1


def test_absurd_options_are_clamped_or_refused(cli):
    assert cli(f"solve slant=GNNNN --threads {10**12} --memory 999999GB --json").json["proven"]
    assert "--games" in cli(f"simulate --games {10**12}").err
    assert [read_size(text) for text in ("2GB", "1.5g", "500", "64 KiB", "7b")] == [
        2 << 30,
        3 << 29,
        500 << 20,
        64 << 10,
        7,
    ]
    assert "amount of memory" in cli("hint --memory lots").err


def test_under_a_cap_the_memo_shrinks(monkeypatch):
    monkeypatch.setattr(memo, "_can_reserve", lambda size: size < 1 << 29)
    assert memo.new_memo(2 << 30).entries.nbytes < 1 << 27
    assert solve(Position(clues=["slant=GNNNN"])).total == 247


def test_tiles_differ_among_16_colours():
    console = Console(force_terminal=True, color_system="standard")
    for high_contrast in (False, True):
        tiles = Tiles(console, Dictionary.builtin(), high_contrast)
        with console.capture() as shown:
            console.print(*(tiles.tile("a", colour) for colour in "GYN"), sep="\n")
        assert len({line.split("m")[0].split(";")[-1] for line in shown.get().splitlines()}) == 3


@pytest.mark.parametrize("command", ["", "review", "verify"])
def test_help_shows_no_python_types(cli, command):
    status, out, _ = cli(f"{command} --help")
    assert (status, f"Usage: scoredle {command}" in out, "<" in out) == (0, True, False)


def test_a_share_has_a_row_limit():
    with pytest.raises(TooLargeError, match="100 rows"):
        review_share("Scoredle ?/501\n" + "⬛⬛⬛⬛⬛ FUZZY\n" * 500, answer="drink")


@pytest.mark.parametrize(
    ("write", "words"),
    [
        (lambda n: "const a = [" + '/* "crane", */ ' * n + "x, 'slate']", 1),
        (
            lambda n: json.dumps(
                [
                    {f"{i:05x}".translate(str.maketrans("0123456789", "ghijklmnop")): 1}
                    for i in range(n)
                ]
            ),
            None,
        ),
        (lambda n: "crane,1\n" * n + "slate," + "1," * n + "\n", 2),
        (lambda n: "crane\na" + "\u0301\u0323" * n + "\n", 1),
    ],
)
def test_awkward_lists_take_memory_in_proportion(write, words, tmp_path):
    peaks = []
    for count in (10, 2000, 8000):
        (tmp_path / "list").write_text(write(count), "utf-8")
        tracemalloc.start()
        assert len(Dictionary.from_file(tmp_path / "list")) == (words or count)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 5 * peaks[1]


def test_a_long_run_of_accents_is_no_word():
    with pytest.raises(ScoredleError):
        Dictionary.builtin().lookup("a" + "\u0301\u0323" * 40_000)
