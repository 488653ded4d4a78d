"""Priors on the real puzzles, each day predicted from those before it.

python benchmarks/calendar_prior.py SINCE UNTIL, after `scoredle update`
"""

import math
import sys
import time
from dataclasses import replace
from datetime import date
from statistics import fmean, stdev

from scoredle import Calendar, Dictionary, Position, simulate
from scoredle.words.history import Editor, History

from timing import row


def mean(values: list[float]) -> str:
    return f"{fmean(values):.3f} ± {stdev(values) / len(values) ** 0.5:.3f}"


def surprise(history: History, answer: str) -> float:
    weights = history.prior().weights or {}
    return math.log2(sum(weights.values()) / weights[answer])


def main() -> None:
    since, until = map(date.fromisoformat, sys.argv[1:])
    calendar, nyt = Calendar.load(), Dictionary.builtin()
    puzzles = {day: w for day, w in calendar.items() if since <= day <= until and w in nyt.answers}
    models = {
        "no calendar": History(),
        "every earlier answer, fixed shares": History((), calendar, None, Editor(30, 1e9, 1, 1)),
        "and shares that follow": History((), calendar, None, Editor(rest=1, common=1)),
        "and a repeat's age": History((), calendar, None, Editor(common=1)),
        "and common words": History((), calendar),
    }
    row("Model", "Log-loss in bits", "Gain on the row above")
    row(*["---"] * 3)
    above = [math.log2(len(nyt.answers))] * len(puzzles)
    for name, history in models.items():
        losses = [surprise(replace(history, day=day), word) for day, word in puzzles.items()]
        row(name, mean(losses), mean([old - new for old, new in zip(above, losses, strict=True)]))
        above = losses
    for mode in ("normal", "hard"):
        started, position = time.monotonic(), Position(nyt.with_history(), mode=mode)
        played = simulate(position, since=since, until=until, calendar=calendar)
        print(
            f"{mode}: {played.games} games, mean {played.mean:.3f} ± {played.standard_error:.3f}, "
            f"{played.losses} lost, {time.monotonic() - started:.0f} s"
        )


if __name__ == "__main__":
    main()
