"""What a move's cost takes: python benchmarks/engine.py [--against PYTHON] [--games CLONE]

Each task runs on one thread, with an empty store, in a process of its own. `--against` names the
interpreter of release a6d1dff, whose values must be equal. CLONE is that of tphummel/wordle.
"""

import argparse
import json
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import scoredle
from scoredle import Archive, Dictionary, Position, audit, coach, grade, pattern, review
from scoredle.words.puzzle_numbers import puzzle_number

from real_games import real_games
from timing import row, run_process

OPENERS = "adieu audio stare raise crane slate house train".split()
SMALL = 20  # likely words

Judge = Callable[[Position, str], tuple[float, float, bool]]


def made_up_games(count: int, mode: str) -> Iterator[list[tuple[Position, str]]]:
    """After its opener, a game goes on with a word that fits or, in normal mode, any answer."""
    rng, answers = random.Random(0), Dictionary.builtin().answers
    for _ in range(count):
        answer, guess, position, rows = (
            rng.choice(answers),
            rng.choice(OPENERS),
            Position(mode=mode),
            [],
        )
        while not position.over:
            rows.append((position, guess))
            position = position.after(guess, pattern(guess, answer))
            guess = rng.choice(
                position.likely if mode != "normal" or rng.random() < 0.6 else answers
            )
        yield rows


def new_judge() -> Judge:
    """Gives a move's expected guesses, its loss and whether they are proven."""
    if hasattr(scoredle, "Engine"):
        engine = scoredle.Engine(threads=1)

        def by_engine(position: Position, guess: str) -> Any:
            move = engine.move(position, guess)
            return move.expected, move.loss, move.proven

        return by_engine
    old, limits = (import_module(f"scoredle.solver.{name}") for name in ("analysis", "limits"))
    kept: dict[str, Any] = {}

    def by_analysis(position: Position, guess: str) -> tuple[float, float, bool]:
        own = limits.Limits(threads=1, work=limits.budget_for(position))
        analysis = kept.setdefault(position.mode, old.Analysis(own))
        (best,), played = analysis.best(position), analysis.played(position, guess)
        is_proven = played.bounds.exact and best.as_best.exact
        return played.cost.mean, played.cost.mean - best.cost.mean, is_proven

    return by_analysis


def time_moves(count: int, mode: str) -> dict[str, Any]:
    judge, values, seconds, small = new_judge(), [], [], []
    for game in made_up_games(count, mode):
        # The release's analysis is quickest from the last row back.
        order, own = 1 if hasattr(scoredle, "Engine") else -1, []
        for position, guess in game[::order]:
            start = time.perf_counter()
            own.append(judge(position, guess))
            seconds.append(time.perf_counter() - start)
            if 2 <= position.likely_count <= SMALL:
                small.append(seconds[-1])
        values += own[::order]
    return {"move": statistics.fmean(seconds), "small": statistics.fmean(small), "values": values}


def time_calls(task: str, clone: Path) -> dict[str, Any]:
    def timed(call: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
        start, found = time.perf_counter(), call(*arguments, threads=1)
        return time.perf_counter() - start, found

    if task == "audit":
        seconds, found = timed(audit, "entropy")
        return {"move": seconds, "values": [(found.gap, len(found.mistakes), True)]}
    games = real_games(clone, 40 if task == "grade" else 300)
    reviews = [review(game.guesses, game.answer, puzzle=puzzle_number(game.day)) for game in games]
    if task == "grade":
        times, graded = zip(*(timed(grade, one) for one in reviews), strict=True)
        return {
            "move": statistics.median(times),
            "values": [(g.loss, g.luck, g.proven) for g in graded],
        }
    with Archive(Path(os.environ["SCOREDLE_CACHE"], "games.db")) as archive:
        for one in reviews:
            archive.record(one)
        seconds, found = timed(coach, archive)
    return {"move": seconds, "values": [(found.loss, found.luck, not found.estimated)]}


def measure(python: str, task: str, clone: Path | None) -> Any:
    with tempfile.TemporaryDirectory() as empty:
        os.environ["SCOREDLE_CACHE"] = empty
        run = run_process([python, __file__, "--task", task, "--games", str(clone)])
    return run.json | {"megabytes": run.megabytes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="PYTHON")
    parser.add_argument("--games", type=Path)
    parser.add_argument("--task", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.task:
        grade(review(["tarse", "mommy", "sissy"]), threads=1)  # loads the kernels and the lists
        count, _, mode = arguments.task.partition("-")
        found = time_moves(int(count), mode) if mode else time_calls(count, arguments.games)
        print(json.dumps(found))
        return
    tasks = [
        "250-normal",
        "2500-normal",
        "250-hard",
        "audit",
        *["grade", "coach"] * bool(arguments.games),
    ]
    theirs: Any = None
    row("Task", "Milliseconds", "Release", "Ratio", "Values equal", "Memory")
    for task in tasks:
        ours = measure(sys.executable, task, arguments.games)
        if arguments.against and task != "2500-normal":  # its first 250 games stand for all
            theirs = measure(arguments.against, task, arguments.games)
        pairs = zip(ours["values"], (theirs or ours)["values"], strict=False)
        same = [abs(a[0] - b[0]) + abs(a[1] - b[1]) < 1e-9 for a, b in pairs if a[2] and b[2]]
        for key in ("move", "small") if "small" in ours else ("move",):
            other = (
                [f"{1000 * theirs[key]:,.2f}", f"{theirs[key] / ours[key]:.1f} ×"]
                if theirs
                else ["", ""]
            )
            name = f"{task}, up to {SMALL} words" if key == "small" else task
            row(
                name,
                f"{1000 * ours[key]:,.2f}",
                *other,
                f"{sum(same):,} of {len(same):,}",
                f"{ours['megabytes']:.0f} MB",
            )


if __name__ == "__main__":
    main()
