"""Nudges, drills and the crowd on real games: python benchmarks/practice.py CLONE

CLONE is that of tphummel/wordle. All times are in process, each with an empty store.
"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median

from scoredle import Position, grade, review
from scoredle.bots.crowd import estimate
from scoredle.hints.checks import check
from scoredle.hints.nudges import ladder
from scoredle.reviews.grades import FINE
from scoredle.solver.limits import Limits
from scoredle.training.drills import attempt
from scoredle.words.familiar import by_usage, familiar_words

from real_games import RealGame, real_games
from timing import row

POSITIONS, GAMES = 500, 40


def followers_guesses(position: Position) -> list[str]:
    """The commonest familiar word that obeys the nudges so far, until one names a word.

    Until it is told whether to probe, it plays a word that fits the clues.
    """
    dictionary = position.dictionary
    words = by_usage(dictionary, familiar_words(dictionary).intersection(position.legal))
    words += position.candidates
    guesses = [next(word for word in words if word in position.valid)]
    for nudge in ladder(position, Limits())[:-1]:
        if not all(map(nudge.allows, words)):
            words = list(filter(nudge.allows, words))
            guesses.append(words[0] if words else guesses[-1])
    return guesses


def nudges(games: list[RealGame], mode: str) -> None:
    ends = (review(game.guesses, game.answer, mode=mode).position for game in games)
    positions = random.Random(0).sample(
        [one for end in ends for one in end.history[1:-1]], POSITIONS
    )
    checks = [[check(one, word, Limits()) for word in followers_guesses(one)] for one in positions]
    spoilt = sum(
        any(one.verdict in FINE and later.verdict == "blunder" for later in own[at:])
        for own in checks
        for at, one in enumerate(own)
    )
    row(mode, *(f"{fmean(own[step].loss for own in checks):.3f}" for step in (0, -1)), spoilt)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    with tempfile.TemporaryDirectory() as os.environ["SCOREDLE_CACHE"]:
        start = time.perf_counter()
        work(*arguments)
        return time.perf_counter() - start


def times(games: list[RealGame]) -> None:
    crowds, reviews, drills = [], [], []
    for game in games:
        counted = review(game.guesses, game.answer)
        crowds.append(seconds(estimate, counted.position, game.answer))
        reviews.append(seconds(grade, counted))  # which finds the crowd's figures kept
        for position, guess in zip(counted.position.history[1:], game.guesses[1:], strict=False):
            drills.append(seconds(attempt, position, guess, Limits()))
    for name, spent in (("a review", reviews), ("the crowd", crowds), ("a drill", drills)):
        row(name, f"{median(spent):.3f} s", f"{fmean(spent):.3f} s")


def main() -> None:
    games = [
        one for one in real_games(Path(sys.argv[1]), 300) if one.answer not in one.guesses[:-1]
    ]
    grade(review(["tarse", "sushi"]))  # loads the kernels and the crowd
    row("Work", "Median", "Mean")
    times(games[:GAMES])
    row("Mode", "Loss without nudges", "With them", "Good guesses turned into blunders")
    with tempfile.TemporaryDirectory() as os.environ["SCOREDLE_CACHE"]:
        for mode in ("normal", "hard"):
            nudges(games, mode)


if __name__ == "__main__":
    main()
