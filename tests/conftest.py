import gc
import io
import json
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from scoredle.cli.app import run
from scoredle.words import calendar

from puzzle_server import PuzzleServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A job in the background ignores Ctrl-C, and the programs that the tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Numba, the word lists and the caches of brute force hold millions of objects and little garbage.
gc.set_threshold(200_000)

TIMING_NOTE = re.compile(r"Compiling|[\d,]+/[\d,]+ ")  # these come and go with the machine's speed

# Hardly any test in these folders and files needs the search, which takes long to compile.
WITHOUT_SEARCH = {
    *("game", "rules", "words", "test_cache.py", "test_chats.py", "test_kernels.py"),
    *("test_layers.py", "test_logs.py", "test_ordinary_input.py", "test_results.py"),
}


def pytest_configure():
    """An xdist worker waits while another compiles the search, and then finds it in the cache."""
    if "PYTEST_XDIST_WORKER" not in os.environ or sys.platform == "win32":
        return
    import fcntl

    from scoredle.engine import native

    def compile_in_turn(variant, load_or_compile=native._machine_code):
        with Path(variant.function.__code__.co_filename).open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            return load_or_compile(variant)

    native._machine_code = compile_in_turn


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Give the second of two workers other tests to run while the first compiles the search.

    Under `--dist worksteal` it starts in the middle of the list.
    """
    if os.environ.get("PYTEST_XDIST_WORKER_COUNT") != "2":
        return
    light, others = [], []
    for item in items:
        is_light = WITHOUT_SEARCH & {item.path.name, item.path.parent.name}
        (light if is_light else others).append(item)
    others.sort(key=lambda item: item.path.name != "test_soundness.py")  # it compiles at once
    middle = len(items) // 2
    items[:] = [*others[:middle], *light, *others[middle:]]


def pytest_unconfigure():
    gc.freeze()  # or the interpreter would end with a long, needless collection


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path):
    """No test sees the developer's data, colours or terminal size."""
    monkeypatch.setenv("SCOREDLE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SCOREDLE_CACHE", str(tmp_path / "store"))
    monkeypatch.setenv("SCOREDLE_ANSWERS_URL", str(tmp_path / "no-answers"))  # never the real one
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("NO_COLOR", "FORCE_COLOR", "SCOREDLE_HIGH_CONTRAST"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command line in this process."""

    def invoke(line, *more, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        status = run([*line.split(), *map(str, more)])
        out, err = capsys.readouterr()
        notes = [note for note in err.splitlines(True) if not TIMING_NOTE.match(note)]
        return Outcome(status, out, "".join(notes))

    return invoke


@pytest.fixture
def spawn():
    """Start a command line in a new process, which ends with the test at the latest."""
    started = []

    def start(line, *more, program=("-m", "scoredle"), **environment):
        command = [sys.executable, *program, *line.split(), *map(str, more)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = os.environ | {name: str(value) for name, value in environment.items()}
        started.append(subprocess.Popen(command, env=environment, encoding="utf-8", **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def service(monkeypatch):
    """A stand-in for the NYT's puzzle service, at the configured address."""
    with PuzzleServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("SCOREDLE_ANSWERS_URL", server.address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture
def keep_calendar():
    """Give the user a calendar."""
    return lambda answers: calendar.save(calendar.Calendar(answers), calendar.default_path())
