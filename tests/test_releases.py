"""What users stored with any release opens, whole."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from documented import ANSWERS
from released import FOLDER, RELEASES, as_far_as, assert_same_export

from scoredle import Archive, Calendar, verify
from scoredle.storage.database import MIGRATIONS

from sweeps import slow

pytestmark = [pytest.mark.slow, pytest.mark.ci]


FLAT = "openers stare=GNNYN --hard --top 5"
UNTIMED = "openers slant=GNNNN --hard --max-guesses 5 --prior history"
PAIRS = "openers stare=GNNYN --pairs --top 5 --guess-list answers"
COACHED_DAYS = ("2026-01-08", "2026-01-09", "2026-01-10")
FIGURES = {"par", "loss", "luck", "mean", "games", "graded", "expected", "win_chance", "proven"}


@pytest.fixture(autouse=True)
def _release(release, monkeypatch, tmp_path):
    """A copy of a release's files, as the current folder and the home of the saved games."""
    monkeypatch.chdir(shutil.copytree(FOLDER / release, tmp_path / "release"))
    monkeypatch.setenv("SCOREDLE_HOME", str(Path.cwd()))


every_release = pytest.mark.parametrize("release", RELEASES)
since_the_second = pytest.mark.parametrize("release", RELEASES[1:])
since_the_third = pytest.mark.parametrize("release", RELEASES[2:])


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
    return read("again.json")


def assert_whole(export):
    assert_same_export(export, read("games.json"))


def keep_only_the_coached_games():
    """The others take long to grade, and their figures are estimates."""
    with Archive() as archive:
        for game in archive.games():
            if str(game.day) not in COACHED_DAYS:
                archive.delete(game.id)


@every_release
def test_saved_games_open_whole(cli):
    with Archive() as archive:
        assert_whole(exported(archive))
    resumed = cli("play --resume --adversary", stdin="/quit\n")
    assert " T  A  R  S  E " in resumed.out


@every_release
@pytest.mark.parametrize("fault", ["query_only = ON", "max_page_count = 1"])
def test_games_are_exported_from_a_disk_that_is_read_only_or_full(cli, monkeypatch, fault):
    def connect(path, *arguments, usual=sqlite3.connect, **options):
        connection = usual(path, *arguments, **options)
        if str(path).endswith("games.db"):
            connection.execute(f"PRAGMA {fault}")
        return connection

    before = Path("games.db").read_bytes()
    monkeypatch.setattr(sqlite3, "connect", connect)
    assert cli("stats --export saved.json").status == 0
    assert_whole(read("saved.json"))
    with closing(sqlite3.connect("games.db")) as file:  # a migration may need no more room
        is_migrated = file.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)
    assert is_migrated or Path("games.db").read_bytes() == before


@every_release
@pytest.mark.parametrize("export", ["games.csv", "games.json"])
def test_exports_import_whole(export):
    released = read("games.json")
    if export == "games.csv":  # it has no room for drills and groups
        released = {"games": released["games"]}
    with Archive("new.db") as archive:
        assert archive.import_from(export) == (len(released["games"]), 0)
        assert_same_export(exported(archive), released)


@since_the_third
def test_the_game_that_was_deleted_last_comes_back(cli):
    assert cli("stats --undo-delete").status == 0
    with Archive() as archive:
        [game] = [game for game in archive.games() if str(game.day) == "2025-11-23"]
    assert (game.kind, game.guesses, game.status) == ("nyt", ("crane", "bunny"), "won")


@since_the_third
def test_a_group_has_the_same_standings(cli):
    found = cli(line := "league --group family", "--json").json
    for key in ("games", "days", "weeks", "head_to_head"):
        released = read("reports.json")[line][key]
        assert as_far_as(found[key], released) == released
    columns = ("name", "games", "won", "points", "hard", "opener")
    assert [[player[key] for key in columns] for player in found["players"]] == [
        [player[key] for key in columns] for player in read("reports.json")[line]["players"]
    ]


@since_the_second
def test_the_calendar_is_whole_and_can_be_added_to(cli):
    assert dict(Calendar.load()) == ANSWERS
    assert cli("review slant chore --date 2025-11-25 --counts --json").json["answer"] == "sushi"
    Path("more.csv").write_text("2025-11-26,hovel\n")
    assert cli("update --from more.csv --json").json["added"] == 1
    assert list(Calendar.load().values()) == [*ANSWERS.values(), "hovel"]


@since_the_second
def test_the_coach_is_right_on_kept_grades(cli):
    keep_only_the_coached_games()
    assert_same_figures(cli("coach --prior flat --json").json, read("coach.json")["coach"])


@pytest.mark.parametrize("release", ["457f245"])
def test_the_coach_is_not_misled_by_a_grade_kept_under_other_settings(cli):
    keep_only_the_coached_games()
    # That release kept the grade of this line with --guess-list answers as if it were without.
    line = "coach --prior history --since 2026-01-10"
    # The opener's figures are estimates. The misleading grade is 0.014 off.
    assert_same_figures(cli(line, "--json").json, read("coach.json")[line], within=0.005)


@every_release
def test_the_json_tree_verifies():
    found = verify("tree.json")
    assert (found.ok, found.games, found.losses, found.total) == (True, 8, 5, 26)


@every_release
def test_a_checkpoint_resumes_with_nothing_to_redo(cli):
    line, before = f"{FLAT} --json", Path("flat.jsonl").read_bytes()
    assert cli(line, "--checkpoint", "flat.jsonl") == cli(line)
    assert Path("flat.jsonl").read_bytes() == before


@since_the_third
def test_a_checkpoint_of_pairs_resumes_with_nothing_to_redo(cli):
    before, released = Path("pairs.jsonl").read_bytes(), read("reports.json")[PAIRS]
    found = cli(PAIRS, "--checkpoint", "pairs.jsonl", "--json").json
    assert found["proven"]
    assert as_far_as(found["openers"], released["openers"]) == released["openers"]
    assert Path("pairs.jsonl").read_bytes() == before


@since_the_third
def test_the_certificate_still_proves_its_strategy(cli):
    found = cli(line := "verify slant.cert", "--json").json
    assert found["optimal"]
    for key in ("ok", "games", "total", "losses", "depth", "distribution"):
        assert found[key] == read("reports.json")[line][key]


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
    line = f"{UNTIMED} --top 20 --date 2027-01-02 --json"  # the day on which it was begun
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
