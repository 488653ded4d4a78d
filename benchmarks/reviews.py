"""Reviews and hints: python benchmarks/reviews.py [--games CLONE] [--count N] [OPTION...]

CLONE is that of tphummel/wordle. Without it, games are made up. `--against PYTHON` names the
interpreter of another installation, and times only the reviews, on both by turns.
"""

import argparse
import random
import statistics
import tempfile
from pathlib import Path

from scoredle import Dictionary, Scoredle

from real_games import real_games
from timing import Run, row, scoredle

OPENERS = (
    "adieu audio stare raise arise crane slate house about irate heart train "
    "least canoe steam great ouija tears dream plant ghost mouse pious later"
)


def everyday_game(seed: int) -> Scoredle:
    """A player who mostly tries a likely word, and in normal mode sometimes any word."""
    rng, nyt = random.Random(seed), Dictionary.builtin()
    game = Scoredle(rng.choice(nyt.answers), nyt, mode=("normal", "hard")[seed % 2])
    game.test(rng.choice(OPENERS.split()))
    while not game.over:
        wanders = game.mode == "normal" and rng.random() < 0.25
        game.test(rng.choice(nyt.answers if wanders else game.position.likely))
    return game


def report(task: str, runs: list[Run], proven: list[list[bool]]) -> None:
    seconds = [run.seconds for run in runs]
    times = (f"{time:.2f} s" for time in (statistics.median(seconds), max(seconds)))
    later = [one for game in proven for one in game[1:]]
    shares = (
        f"{statistics.mean(some):.1%}" if some else "" for some in (list(map(all, proven)), later)
    )
    row(task, *times, *shares)


def compare(games: list[str], options: str, other: str, repeats: int) -> None:
    """Each game counts with its best time. What both prove under one prior must be the same."""
    ours, theirs = [], []
    for game in games:
        line = f"review {game} {options} --json"
        pairs = [(scoredle(line), scoredle(line, python=other)) for _ in range(repeats)]
        ours.append(min(pair[0] for pair in pairs))
        theirs.append(min(pair[1] for pair in pairs))
        for one, two in zip(ours[-1].json["turns"], theirs[-1].json["turns"], strict=True):
            figures = ("expected", "best_expected", "luck", "luck_score", "skill")
            are_alike = ours[-1].json["prior"] == theirs[-1].json["prior"]
            if are_alike and one["proven"] and two["proven"]:
                assert all(one[key] == two[key] for key in figures)
    for name, runs in (("ours", ours), ("theirs", theirs)):
        report(f"`review {options}`, {name}", runs, proven_rows(runs))


def proven_rows(runs: list[Run]) -> list[list[bool]]:
    return [[turn["proven"] for turn in run.json["turns"]] for run in runs]


def measure(games: list[str], options: str) -> None:
    first, again, hints = [], [], []
    for game in games:
        line = f"review {game} {options} --json"
        with tempfile.TemporaryDirectory() as store:
            first.append(scoredle(line, store=store))
            again.append(scoredle(line, store=store))
    for run in first[:10]:
        if (turn := run.json["turns"][0])["pattern"] != "GGGGG":
            hints.append(scoredle(f"hint {turn['guess']}={turn['pattern']} {options} --json"))
    report(f"`review {options}`", first, proven_rows(first))
    report("the same again", again, [])
    report(f"`hint {options}`", hints, [[run.json["suggestions"][0]["proven"]] for run in hints])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=Path)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--against", metavar="PYTHON")
    parser.add_argument("--repeats", type=int, default=3, help="with --against")
    arguments, options = parser.parse_known_args()
    if arguments.games:
        games = [game.arguments for game in real_games(arguments.games, arguments.count)]
    else:
        made_up = map(everyday_game, range(1, 2 * arguments.count, 2))
        games = [f"{' '.join(game.words_guessed)} --answer {game.answer}" for game in made_up]
    scoredle("review tarse sushi")  # compiles
    row("Task", "Median", "Worst", "All proven", "Later rows proven")
    row(*["---"] * 5)
    for mode in ("normal", "hard"):
        chosen = " ".join(["--mode", mode, *options])
        if arguments.against:
            compare(games, chosen, arguments.against, arguments.repeats)
        else:
            measure(games, chosen)


if __name__ == "__main__":
    main()
