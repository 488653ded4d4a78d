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

from scoredle import Archive, verify

import pinning

RELEASES = sorted((Path(__file__).parent / "releases").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name, autouse=True)
def _release(request, monkeypatch, tmp_path):
    """A copy of a release's files, as the current folder and the home of the saved games."""
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "release"))
    monkeypatch.setenv("SCOREDLE_HOME", str(Path.cwd()))


def exported(archive):
    archive.export_to("again.json")
    return json.loads(Path("again.json").read_text())["games"]


def assert_whole(games):
    expected = json.loads(Path("games.json").read_text())["games"]
    assert [{key: game[key] for key in expected[0]} for game in games] == expected


def test_the_public_surface_is_still_there():
    assert set(Path("surface.txt").read_text().splitlines()) - pinning.surface() == set()


def test_saved_games_open_whole(cli):
    with Archive() as archive:
        assert_whole(exported(archive))
    resumed = cli("play --resume --adversary", stdin="/quit\n")
    assert " T  A  R  S  E " in resumed.out


@pytest.mark.parametrize("export", ["games.csv", "games.json"])
def test_exports_import_whole(export):
    with Archive("new.db") as archive:
        assert archive.import_from(export) == (11, 0)
        assert_whole(exported(archive))


def test_the_json_tree_verifies():
    found = verify("tree.json")
    assert (found.ok, found.games, found.losses, found.total) == (True, 8, 5, 26)


def test_a_checkpoint_resumes_with_nothing_to_redo(cli):
    line, before = f"{pinning.CHECKPOINTS['flat.jsonl']} --json", Path("flat.jsonl").read_bytes()
    assert cli(line, "--checkpoint", "flat.jsonl") == cli(line)
    assert Path("flat.jsonl").read_bytes() == before


def test_a_checkpoint_with_wrong_counts_is_redone_once(cli):
    line = f"{pinning.CHECKPOINTS['timed.jsonl'].partition(' --time-each')[0]} --json"
    resumed, expected = cli(line, "--checkpoint", "timed.jsonl"), cli(line)
    assert "redone" in resumed.err
    assert resumed.json == expected.json
    assert cli(line, "--checkpoint", "timed.jsonl") == expected


def test_a_migration_that_is_killed_leaves_the_file_as_it_was():
    def dump():
        with closing(sqlite3.connect("games.db")) as connection:
            return [*connection.iterdump(), *connection.execute("PRAGMA user_version")]

    dying = """if True:
        import os, sqlite3, scoredle
        def connect(*arguments, real=sqlite3.connect, **options):
            connection = real(*arguments, **options)
            connection.execute("PRAGMA cache_size = 1")  # so that the file itself is written to
            connection.set_trace_callback(lambda sql: "TABLE devices" in sql and os._exit(9))
            return connection
        sqlite3.connect = connect
        scoredle.Archive()"""
    before = dump()
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    assert dump() == before
    with Archive() as archive:
        assert_whole(exported(archive))
