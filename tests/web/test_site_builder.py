"""Building the site, and the engine that goes into it."""

import gzip
import json
import os
import re
import subprocess
from datetime import date
from pathlib import Path
from textwrap import dedent

import pytest
from openpyxl import Workbook

from scoredle import Dictionary, Position, ScoredleError
from scoredle.site import builder, parts
from scoredle.site.archives import read_files, write_files
from scoredle.site.builder import build_site
from scoredle.words.calendar import Calendar

HERE = Path(__file__).parent
IN_PYODIDE = [
    *("engine/test_kernels.py", "engine/test_search.py"),
    *("solver/test_solver.py", "solver/test_soundness.py", "solver/test_weights.py"),
]
IMPORT_ALL = """
import importlib, pkgutil, scoredle
fixture = lambda function: function

def main(*_):
    from scoredle.files.text import read_text
    assert "tarse sushi" in read_text("/packages/log.xlsx")
    assert "Jörg" in read_text("/packages/log.csv")
    import dateutil.parser, fsrs, ijson, numpy.ma, pickle, sqlite3
    assert dateutil.parser.parse("4 March 2024").day == 4
    assert list(ijson.items(b"[1]", "item")) == [1]
    for module in pkgutil.walk_packages(scoredle.__path__, "scoredle."):
        try:
            importlib.import_module(module.name)
        except ImportError as error:
            is_native = error.name in ("filelock", "requests", "PIL", "numba", "llvmlite")
            is_native |= module.name.startswith("scoredle.workbench.") and error.name == "pydantic"
            assert is_native or "libkernels" in module.name, (module.name, error)
    return 0
"""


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
    assert b"\nimport " not in new["licences.txt"]

    build_site(folder, Position(), Calendar())
    assert read_files(folder)["calendar.json"] == new["calendar.json"]


@pytest.mark.slow
@pytest.mark.site
def test_a_first_visit_is_small_and_ios_gets_no_wasm_gc(built_site):
    files = read_files(built_site)
    first = (content for name, content in files.items() if not re.search(r"-..\.zip$", name))
    assert sum(len(gzip.compress(content, 6)) for content in first) < 11_000_000
    for name, content in files.items():
        if name.endswith(("-loader.js", "-runtime.js")):
            assert b"iPad|iPhone|iPod" in content


def test_a_build_is_the_same_after_its_word_list_was_used():
    before = builder._pickled(position := Position(Dictionary(["crane", "slate"]), mode="hard"))
    assert position.likely_count == 2
    assert builder._pickled(position) == before


def test_no_part_is_a_release_candidate():
    assert all(re.search(r"[=@][\d.]+$", one.name) for one in (parts.PYODIDE, parts.NUMPY))


@pytest.mark.slow
@pytest.mark.site
def test_what_the_site_leaves_out_is_not_missed(built_site, tmp_path):
    """Each of its modules is imported, and each kind of file read, with only what it ships."""
    archives = {path.stem.partition("-")[2]: path for path in built_site.glob("engine/*.zip")}
    write_files(tmp_path, parts.pyodide() | {"python_stdlib.zip": archives["stdlib"].read_bytes()})
    for name in ("later", "scoredle"):
        write_files(tmp_path / "packages", parts.unzipped(archives[name].read_bytes()))
    (book := Workbook()).active.append([date(2024, 11, 4), "tarse sushi"])
    book.save(tmp_path / "packages/log.xlsx")
    (tmp_path / "packages/log.csv").write_bytes("4 März 2024;Jörg Müller".encode("cp1252"))
    # The runner imports this in place of pytest.
    (tmp_path / "packages/pytest.py").write_text(IMPORT_ALL)
    done = subprocess.run(
        ["node", HERE / "run_in_pyodide.mjs", tmp_path, HERE.parent], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]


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


def test_the_workflow_keeps_its_calendar_on_a_branch_and_stops_without_it(tmp_path):
    workflow = (HERE.parents[1] / ".github/workflows/site.yml").read_text()
    get, keep = map(dedent, re.findall(r"run: \|\n((?: {10}.*\n)+)", workflow))
    origin, user = tmp_path / "origin", "-c user.name=a -c user.email=a@example.org"

    def publish(run, update):
        """Gives the calendar that the site would be built with."""
        home = tmp_path / run / ".home"
        script = f"git clone -q {origin} {run}\ncd {run}\n{update[0]}\n{get}{update[1]}\n{keep}"
        variables = os.environ | {"SCOREDLE_HOME": str(home)}
        done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=variables, check=False)
        return None if done.returncode else (home / "calendar.json").read_text()

    subprocess.run(
        f"git init -q {origin} && git -C {origin} {user} commit -q --allow-empty -m start",
        shell=True,
        check=True,
    )
    assert publish("first", ("", "echo one > .home/calendar.json")) == "one\n"
    assert publish("failed", ("", "")) == "one\n"
    assert publish("cut-off", ("git remote set-url origin nowhere", "")) is None
    assert publish("later", ("", "echo two >> .home/calendar.json")) == "one\ntwo\n"
    assert publish("last", ("", "")) == "one\ntwo\n"
