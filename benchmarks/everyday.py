"""Start-up, counting, the entropy bot and compilation: python benchmarks/everyday.py"""

import os
import tempfile
import timeit
from functools import partial

from timing import row, scoredle

COMMANDS = (
    "play",
    "review slant chore sushi --counts",
    "hint --strategy entropy",
    "hint crane=NNYNG --strategy entropy",
    "simulate --strategy entropy",
)


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        row("first `hint --strategy entropy`", f"{scoredle(COMMANDS[2]).seconds:.1f} s", "")
        for command in COMMANDS:
            run = scoredle(command, repeats=9)
            row(f"`{command}`", f"{run.seconds:.2f} s", f"{run.megabytes:.0f} MB")
    row("pattern table of `nyt`, in process", f"{time_pattern_table():.3f} s", "")


def time_pattern_table() -> float:
    # Imported late, since a child process's peak memory starts at its parent's.
    from scoredle import Position
    from scoredle.engine.patterns import pattern_table
    from scoredle.solver.encoding import encode

    start = encode(Position())
    table = partial(pattern_table, start.letters, start.letters[start.answers])
    return min(timeit.repeat(table, number=1))


if __name__ == "__main__":
    main()
