"""The exact solver, beside a peer: python benchmarks/solver.py [--peer PATH] [--long]"""

import argparse
import os
import tempfile
from pathlib import Path

from timing import row, run_process, scoredle

# The options of `scoredle solve`, the known total, how often to run it, the peer's options.
TASKS = (
    ("--guess tarse", 11219, 5, "-w tarse"),
    ("--hard --guess tarse", 11627, 5, "-H -w tarse"),
    ("--hard adieu=NYNGN", 410, 3, None),
    ("--words original", 7920, 1, None),
)
LONG_TASKS = (
    ("--words nyt", 11219, 1, None),
    ("--words original --hard", 8122, 1, None),
    ("--hard --guess house", 12256, 1, None),
)


def time_solve(options: str, total: int, repeats: int, threads: int) -> float:
    run = scoredle(f"solve {options} --threads {threads} --json", repeats)
    assert (run.json["total"], run.json["proven"]) == (total, True), run.output
    return run.seconds


def time_peer(peer: Path, options: str, total: int) -> float:
    program = (peer / "wordle" if peer.is_dir() else peer).resolve()
    run = run_process([str(program), *options.split()], program.parent)
    assert str(total) in run.output, run.output
    return run.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="a ready-built alex1770/wordle, or its folder")
    parser.add_argument("--long", action="store_true", help="add the searches that take minutes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        print(f"First compilation: {scoredle('solve slant=GNNNN').seconds:.1f} s")
        print(f"Start-up, as a trivial solve: {scoredle('solve light=NGGGG', 5).seconds:.2f} s\n")
        row("`scoredle solve`", "Total", "2 threads", "1 thread", "Gain", "Peer", "Peer / ours")
        row(*["---"] * 7)
        for task in TASKS + LONG_TASKS * arguments.long:
            options, total, repeats, peer_options = task
            two = time_solve(options, total, repeats, threads=2)
            cells = [f"`{options}`", total, f"{two:.2f} s", "", "", "", ""]
            if task in TASKS:
                one = time_solve(options, total, repeats, threads=1)
                cells[3:5] = f"{one:.2f} s", f"{one / two:.2f} ×"
            if arguments.peer and peer_options:
                theirs = time_peer(arguments.peer, peer_options, total)
                cells[5:] = f"{theirs:.1f} s", f"{theirs / two:.0f} ×"
            row(*cells)


if __name__ == "__main__":
    main()
