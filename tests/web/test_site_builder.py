"""Building the site, and the engine that goes into it."""

import json
import subprocess
from datetime import date
from pathlib import Path

import pytest

from scoredle import Position, ScoredleError
from scoredle.site import parts
from scoredle.site.archives import read_files, write_files
from scoredle.site.builder import build_site
from scoredle.words.calendar import Calendar

HERE = Path(__file__).parent
IN_PYODIDE = [
    *("engine/test_kernels.py", "engine/test_search.py"),
    *("solver/test_solver.py", "solver/test_soundness.py", "solver/test_weights.py"),
]


def test_a_folder_that_it_did_not_write_is_left_alone(cli, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    outcome = cli("site", tmp_path)
    assert (outcome.status, "did not write" in outcome.err) == (2, True)
    assert read_files(tmp_path) == {"index.html": b"mine"}


def test_a_marker_cannot_name_files_outside_its_folder(cli, tmp_path):
    marker = {"format": "scoredle-site", "version": 1, "files": ["../mine.txt"]}
    write_files(tmp_path, {"site/.scoredle-site": json.dumps(marker).encode(), "mine.txt": b"a"})
    assert "did not write" in cli("site", tmp_path / "site").err


def test_what_is_missing_is_named(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    assert "the program node" in cli("site", tmp_path / "site").err
    assert not (tmp_path / "site").exists()


def test_a_download_with_another_hash_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(parts, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(parts, "run", lambda _, folder, task: Path(folder, "a.tgz").write_text("a"))
    with pytest.raises(ScoredleError, match="does not have the expected hash"):
        parts.pyodide()


@pytest.mark.slow
@pytest.mark.site
def test_a_new_calendar_changes_one_file_and_a_new_build_leaves_no_old_one(built_site, tmp_path):
    build_site(folder := tmp_path / "site", Position(mode="hard"), Calendar())
    (folder / "CNAME").write_text("mine")
    build_site(folder, Position(), Calendar({date(2024, 11, 4): "drink"}))
    old, new = read_files(built_site), read_files(folder)
    differing = {name for name in old.keys() | new.keys() if old.get(name) != new.get(name)}
    assert differing == {"CNAME", "calendar.json"}
    for part in (b"Pyodide", b"numpy", b"chardet", b"words/data", b"vendor/NOTICE", b"Python"):
        assert part.lower() in new["licences.txt"].lower()


@pytest.mark.slow
@pytest.mark.site
def test_the_solvers_own_tests_pass_in_pyodide(built_site, tmp_path):
    """They run on the site's bytecode and kernels, with 32-bit integers and no threads."""
    (ours,) = built_site.glob("engine/*-scoredle.zip")
    testing = parts.installed("pytest", "pluggy", "iniconfig", "packaging", "pygments")
    readers = parts.installed("chardet", "ijson", "python-dateutil")
    packages = parts.unzipped(ours.read_bytes()) | parts.numpy() | readers | testing
    write_files(tmp_path, parts.pyodide())
    write_files(tmp_path / "packages", packages)
    options = "-q --noconftest --import-mode=importlib --capture=sys -p no:cacheprovider"
    options += " -p no:faulthandler -W ignore::pytest.PytestUnknownMarkWarning --tb=short"
    command = ["node", HERE / "run_in_pyodide.mjs", tmp_path, HERE.parent, *options.split()]
    command += ["-k", "not floors_of_pairs"]  # the site lacks the kernels that rank pairs
    done = subprocess.run(
        [*command, *(f"/tests/{name}" for name in IN_PYODIDE)], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-9000:] + done.stderr[-2000:]
