"""The two promises: programs written against a release keep working, and its files keep opening.

The files in releases/ were made by pinning.py with each release's own code. They never change.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from scoredle import Archive, Calendar, verify
from scoredle.storage import database

import pinning
from sweeps import slow

pytestmark = [pytest.mark.slow, pytest.mark.ci]


RELEASES = ("b1e93ca", "457f245")
FOLDER = Path(__file__).parent / "releases"
UNTIMED = pinning.CHECKPOINTS["timed.jsonl"].partition(" --top")[0]
FIGURES = {"par", "loss", "luck", "mean", "games", "graded", "expected", "win_chance", "proven"}


@pytest.fixture(autouse=True)
def _release(release, monkeypatch, tmp_path):
    """A copy of a release's files, as the current folder and the home of the saved games."""
    monkeypatch.chdir(shutil.copytree(FOLDER / release, tmp_path / "release"))
    monkeypatch.setenv("SCOREDLE_HOME", str(Path.cwd()))


every_release = pytest.mark.parametrize("release", RELEASES)
since_the_second = pytest.mark.parametrize("release", RELEASES[1:])


def read(name):
    return json.loads(Path(name).read_text())


def figures(value, path=""):
    """The numbers in a result that are facts of the game, and so cannot change with its wording."""
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {k: v for key, item in items for k, v in figures(item, f"{path}.{key}").items()}
    return {path: value} if path.rpartition(".")[2] in FIGURES else {}


def assert_same_figures(found, released, within=1e-9):
    expected = figures(released)
    assert expected
    assert {path: figures(found).get(path) for path in expected} == pytest.approx(
        expected, abs=within
    )


def exported(archive):
    archive.export_to("again.json")
    return read("again.json")["games"]


def assert_whole(games):
    expected = read("games.json")["games"]
    assert [{key: game[key] for key in expected[0]} for game in games] == expected


@pytest.mark.parametrize("release", RELEASES[-1:])
def test_the_public_surface_of_every_release_is_still_there():
    assert {folder.name for folder in FOLDER.iterdir()} == set(RELEASES)
    present = pinning.surface()
    for name in RELEASES:
        promised = (FOLDER / name / "surface.txt").read_text("utf-8").splitlines()
        # A key that was null may have got a value.
        keys = {
            fact.rpartition(" is ")[0].removesuffix(".guess") + " is NoneType" for fact in present
        }
        assert set(promised) - present - keys == set(), name


@every_release
def test_saved_games_open_whole(cli):
    with Archive() as archive:
        assert_whole(exported(archive))
    resumed = cli("play --resume --adversary", stdin="/quit\n")
    assert " T  A  R  S  E " in resumed.out


@every_release
@pytest.mark.parametrize("fault", ["query_only = ON", "max_page_count = 1"])
def test_games_are_exported_from_a_disk_that_is_read_only_or_full(cli, monkeypatch, fault):
    def connect(path, usual=database._connect):
        connection = usual(path)
        if path != ":memory:":
            connection.execute(f"PRAGMA {fault}")
        return connection

    before = Path("games.db").read_bytes()
    monkeypatch.setattr(database, "_connect", connect)
    assert cli("stats --export saved.json").status == 0
    assert_whole(read("saved.json")["games"])
    assert Path("games.db").read_bytes() == before


@every_release
@pytest.mark.parametrize("export", ["games.csv", "games.json"])
def test_exports_import_whole(export):
    with Archive("new.db") as archive:
        assert archive.import_from(export) == (len(read("games.json")["games"]), 0)
        assert_whole(exported(archive))


@since_the_second
def test_the_calendar_is_whole_and_can_be_added_to(cli):
    assert dict(Calendar.load()) == pinning.ANSWERS
    assert cli("review slant chore --date 2025-11-25 --counts --json").json["answer"] == "sushi"
    Path("more.csv").write_text("2025-11-26,hovel\n")
    assert cli("update --from more.csv --json").json["added"] == 1
    assert list(Calendar.load().values()) == [*pinning.ANSWERS.values(), "hovel"]


@since_the_second
def test_an_old_store_does_no_harm(cli, monkeypatch):
    monkeypatch.setenv("SCOREDLE_CACHE", str(Path.cwd()))
    for line, released in read("stored.json").items():
        outcome = cli(line, "--json")
        assert_same_figures(outcome.json, released)
        assert outcome.err == ""


@since_the_second
def test_the_coach_is_right_on_kept_grades(cli):
    pinning.keep_only_the_log()
    assert_same_figures(cli("coach --json").json, read("coach.json")["coach"])


@since_the_second
def test_the_coach_is_not_misled_by_a_grade_kept_under_other_settings(cli):
    pinning.keep_only_the_log()
    line = pinning.COACHING[-1]
    # The opener's figures are estimates. The misleading grade is 0.014 off.
    assert_same_figures(cli(line, "--json").json, read("coach.json")[line], within=0.005)


@every_release
def test_the_json_tree_verifies():
    found = verify("tree.json")
    assert (found.ok, found.games, found.losses, found.total) == (True, 8, 5, 26)


@every_release
def test_a_checkpoint_resumes_with_nothing_to_redo(cli):
    line, before = f"{pinning.CHECKPOINTS['flat.jsonl']} --json", Path("flat.jsonl").read_bytes()
    assert cli(line, "--checkpoint", "flat.jsonl") == cli(line)
    assert Path("flat.jsonl").read_bytes() == before


@pytest.mark.parametrize("release", ["b1e93ca"])
@pytest.mark.parametrize("top", [30, slow(400)])
def test_a_checkpoint_with_wrong_counts_is_redone_once(cli, top):
    line = f"{UNTIMED} --top {top} --json"
    resumed, expected = cli(line, "--checkpoint", "timed.jsonl"), cli(line)
    assert "redone" in resumed.err
    assert resumed.json == expected.json
    assert cli(line, "--checkpoint", "timed.jsonl") == expected


@since_the_second
def test_a_timed_checkpoint_is_trusted_and_finished(cli):
    line = f"{UNTIMED} --top 20 --json"
    resumed = cli(line, "--checkpoint", "timed.jsonl")
    assert "redone" not in resumed.err
    # Under a prior, equally good strategies may differ in their plain totals.
    assert_same_figures(resumed.json, cli(line).json)


@every_release
def test_a_migration_that_is_killed_leaves_the_file_as_it_was():
    def dump():
        with closing(sqlite3.connect("games.db")) as connection:
            return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]

    dying = """if True:
        import os, sqlite3, scoredle
        def connect(*arguments, real=sqlite3.connect, **options):
            connection = real(*arguments, **options)
            connection.execute("PRAGMA cache_size = 1")  # so that the file itself is written to
            connection.set_trace_callback(lambda sql: "user_version =" in sql and os._exit(9))
            return connection
        sqlite3.connect = connect
        scoredle.Archive()"""
    before = dump()
    status = subprocess.run([sys.executable, "-c", dying]).returncode
    assert dump() == before
    with Archive() as archive:
        assert_whole(exported(archive))
    has_new_schema = dump()[-1] != before[-1]
    assert status == (9 if has_new_schema else 0)
