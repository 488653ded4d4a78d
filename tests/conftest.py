import io
import json
import os
import re
import signal
import subprocess
import sys
import threading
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

TIMING_NOTE = re.compile(r"Compiling|[\d,]+/[\d,]+ ")  # these come and go with the machine's speed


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

    def start(line, *more, **environment):
        command = [sys.executable, "-m", "scoredle", *line.split(), *map(str, more)]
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
