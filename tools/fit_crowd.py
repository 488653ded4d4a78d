"""Fit the crowd's model, or judge it: python tools/fit_crowd.py fit|judge FOLDER

FOLDER is a clone of crtez/is_wordle_harder_or_am_i_just_stupid, which has the NYT's figures. Only
the days before SPLIT shape the model, and only the others judge it. Fitting takes ten minutes.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from scoredle import Dictionary
from scoredle.bots.crowd import GAMES, MODEL, PROBE, ROW_TRAITS, WORD_TRAITS, Crowd
from scoredle.engine.arrays import Floats
from scoredle.rules.modes import Mode

SPLIT = "2025-07-01"
ROWS, OPENERS = 6, 100
PARTS = {"word": WORD_TRAITS, "probe": ROW_TRAITS, "slip": ROW_TRAITS}
START = {"usage": 0.2, "likely": 3, "repeat": -1, "vowel_first": -1, "spelling": 0.3, "always": -2}
ROUNDS, STEPS = 6, 2  # sets of games, and steps on each
HARD_DAYS = 3  # one in so many is fitted in hard mode too
HALF_LIFE = 365  # of a day's weight, as the players slowly get better
DAMPING = 0.3  # keeps a step near the coefficients that the games were played with
CREDIT = "Fitted by tools/fit_crowd.py to figures of The New York Times's WordleBot."


class Day(NamedTuple):
    date: str
    answer: str
    mode: Mode
    shares: Floats  # of the players who won in each row, and of those who lost


def read_days(folder: Path) -> list[Day]:
    days, nyt = [], Dictionary.builtin()
    for path in folder.rglob("summary_*,*,*.json"):
        answer, _, date = path.stem.removeprefix("summary_").split(",")
        for mode, steps in json.loads(path.read_bytes())["steps"].items():
            if mode in (Mode.NORMAL, Mode.HARD) and answer in nyt and len(steps) == ROWS + 1:
                days.append(Day(date, answer, Mode(mode), np.array(steps) / sum(steps)))
    return sorted(days, key=lambda day: (day.date, day.mode))


def popular_openers(folder: Path) -> dict[str, float]:
    players: Counter[str] = Counter()
    for path in folder.rglob("guesses-by-round-*.json"):
        if path.stem.split("-", 4)[4] < SPLIT:
            players.update(json.loads(path.read_bytes())[0])
    everyone = players.total()
    return {word: round(count / everyone, 5) for word, count in players.most_common(OPENERS)}


def crowd_of(model: dict[str, Any], days: list[Day]) -> Crowd:
    return Crowd("nyt", 5, frozenset(day.answer for day in days), model)


class Replay:
    """The crowd's games as arrays, which give their outcome under other coefficients too.

    Each game is weighed by how much likelier its guesses have become. Which word a player strays
    to is left as it was.
    """

    def __init__(self, crowd: Crowd, days: list[Day], coefficients: Floats) -> None:
        number, pools = crowd.index.number_of, dict[int, int]()
        self._words = np.array([crowd.traits[trait] for trait in WORD_TRAITS], float).T
        shape = len(days), GAMES, ROWS - 1
        self._pool, self._kind, self._guess = np.zeros((3, *shape), np.int32)
        self._can = np.zeros((2, *shape), bool)
        self._traits = np.zeros((*shape, len(ROW_TRAITS)), float)
        for at, day in enumerate(days):
            for game, rows in enumerate(crowd.missing_games(day.answer, day.mode, ROWS)):
                for row, (choice, kind, guess) in enumerate(rows + rows[-1:] * ROWS):
                    if row < ROWS - 1:
                        place = at, game, row
                        self._pool[place] = pools.setdefault(choice.known.fitting, len(pools))
                        self._kind[place], self._guess[place] = kind, number.get(guess, -1)
                        self._can[:, *place] = choice.chances[PROBE:]
                        self._traits[place] = choice.traits
        members = [[number[word] for word in crowd.index.words_in(pool)] for pool in pools]
        self._members = np.concatenate(members).astype(np.int32)
        self._starts = np.cumsum([0, *map(len, members[:-1])])
        self._answer = np.array([number[day.answer] for day in days])[:, None, None]
        hit, played = self._chances(coefficients)
        self._drawn = played / np.maximum(1 - hit, 1e-9)

    def shares(self, coefficients: Floats) -> Floats:
        """For each day. A win in the first row is too rare to matter."""
        hit, played = self._chances(coefficients)
        missed = np.where(self._guess == self._answer, 0, played / self._drawn)
        reached = np.cumprod(np.insert(missed, 0, 1, axis=2), axis=2)
        shares = np.append(reached[..., :-1] * hit, reached[..., -1:], axis=2).sum(axis=1)
        return np.array(np.insert(shares / shares.sum(axis=1, keepdims=True), 0, 0, axis=1))

    def _chances(self, coefficients: Floats) -> tuple[Floats, Floats]:
        """For each row of each game, that of the answer and that of its guess."""
        of_words, of_rows = np.split(coefficients, [len(WORD_TRAITS)])
        appeal = np.exp(self._words @ of_words)
        total = np.add.reduceat(appeal[self._members], self._starts)[self._pool]
        self._traits[..., ROW_TRAITS.index("ease")] = np.log(total)
        probe, slip = self._can * np.exp([self._traits @ one for one in np.split(of_rows, 2)])
        odds = np.choose(self._kind, (appeal[self._guess] / total, probe, slip))
        return appeal[self._answer] / total / (1 + probe + slip), odds / (1 + probe + slip)


def misses(shares: Floats, days: list[Day]) -> Floats:
    """What the fit makes small: the error of each day's mean, and that of its running shares."""
    running = np.cumsum(shares - np.array([day.shares for day in days]), axis=1)
    age = np.array([(np.datetime64(SPLIT) - np.datetime64(day.date)).astype(int) for day in days])
    running *= 0.5 ** (age[:, None] / HALF_LIFE / 2)
    return np.append(running.sum(axis=1), running)


def fit(days: list[Day], openers: dict[str, float]) -> dict[str, Any]:
    """Gauss-Newton steps, on games that are played anew now and then."""
    coefficients = np.array(
        [START.get(trait, 0) for part in PARTS.values() for trait in part], float
    )

    def model() -> dict[str, Any]:
        values = iter(coefficients.round(3).tolist())
        named = {name: {trait: next(values) for trait in part} for name, part in PARTS.items()}
        return {"credit": CREDIT, **named, "openers": openers}

    for _ in range(ROUNDS):
        replay, played_with = Replay(crowd_of(model(), days), days, coefficients), coefficients
        for _ in range(STEPS):
            errors = misses(replay.shares(coefficients), days)
            nudged = (coefficients + 0.01 * unit for unit in np.eye(len(coefficients)))
            slopes = 100 * (np.array([misses(replay.shares(c), days) for c in nudged]) - errors)
            pull = slopes @ errors + DAMPING * (coefficients - played_with)
            curvature = slopes @ slopes.T + DAMPING * np.eye(len(coefficients))
            coefficients = coefficients - np.linalg.solve(curvature, pull)
        report(replay.shares(coefficients), days)
    return model()


def report(shares: Floats, days: list[Day]) -> None:
    for mode in dict.fromkeys(day.mode for day in days):
        chosen = np.array([day.mode is mode for day in days])
        ours, real = shares[chosen], np.array([day.shares for day in days])[chosen]
        means, real_means = (one @ np.arange(1, ROWS + 2) for one in (ours, real))
        beaten, really = (1 - np.cumsum(one, axis=1) + one / 2 for one in (ours, real))
        print(
            f"{mode}, {len(real)} days: correlation {np.corrcoef(means, real_means)[0, 1]:.3f}, "
            f"{np.abs(means - real_means).mean():.3f} guesses off "
            f"(the best constant {np.abs(np.median(real_means) - real_means).mean():.3f}), "
            f"`beaten` {(np.abs(beaten - really) * real).sum(axis=1).mean():.1%} off",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("fit", "judge"))
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    days = read_days(arguments.folder)
    if arguments.job == "fit":
        normal, hard = (
            [d for d in days if d.date < SPLIT and d.mode == m] for m in ("normal", "hard")
        )
        model = fit(normal + hard[::HARD_DAYS], popular_openers(arguments.folder))
        MODEL.write_text(json.dumps(model, indent=1) + "\n", "utf-8", newline="\n")
    else:
        days, model = [d for d in days if d.date >= SPLIT], json.loads(MODEL.read_text("utf-8"))
        crowd = crowd_of(model, days)
        report(np.array([crowd.distribution(day.answer, day.mode, ROWS) for day in days]), days)


if __name__ == "__main__":
    main()
