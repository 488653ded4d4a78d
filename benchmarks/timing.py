"""Timing whole processes, for the benchmark scripts."""

import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

# An installed package has its bytecode. A clone lacks it where PYTHONDONTWRITEBYTECODE is set.
compileall.compile_dir(Path(__file__).resolve().parent.parent / "src", quiet=1)


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    @property
    def json(self) -> Any:
        return json.loads(self.output)


def run_process(command: Sequence[str], folder: Path | None = None) -> Run:
    """Wall time and peak memory of one process (Linux)."""
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024, output)


def scoredle(
    line: str, repeats: int = 1, store: str | None = None, python: str = sys.executable
) -> Run:
    """The median run of a command line. Each starts with an empty store, unless one is given."""
    runs = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as empty:
            os.environ["SCOREDLE_CACHE"] = store or empty
            alone = [] if python == sys.executable else ["-I"]  # so that it runs its own Scoredle
            runs.append(run_process([python, *alone, "-m", "scoredle", *line.split()]))
    return statistics.median_low(runs)


def row(*cells: object) -> None:
    """Print a row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)
