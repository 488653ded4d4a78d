"""Reviews and hints: python benchmarks/reviews.py [--games FILE] [--count N] [OPTION...]

FILE has a game on each line: its guesses and then its answer. Without it, games are made up.
"""

import argparse
import random
import statistics
import tempfile
from pathlib import Path

from scoredle import Dictionary, Scoredle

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


def measure(games: list[list[str]], options: str) -> None:
    first, again, hints = [], [], []
    for *guesses, answer in games:
        line = f"review {' '.join(guesses)} --answer {answer} {options} --json"
        with tempfile.TemporaryDirectory() as store:
            first.append(scoredle(line, store=store))
            again.append(scoredle(line, store=store))
    for run in first[:10]:
        if (turn := run.json["turns"][0])["pattern"] != "GGGGG":
            hints.append(scoredle(f"hint {turn['guess']}={turn['pattern']} {options} --json"))
    report(
        f"`review {options}`",
        first,
        [[turn["proven"] for turn in run.json["turns"]] for run in first],
    )
    report("the same again", again, [])
    report(f"`hint {options}`", hints, [[run.json["suggestions"][0]["proven"]] for run in hints])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=Path)
    parser.add_argument("--count", type=int, default=50)
    arguments, options = parser.parse_known_args()
    if arguments.games:
        lines = random.Random(0).sample(arguments.games.read_text().splitlines(), arguments.count)
        games = [line.split() for line in lines]
    else:
        made_up = map(everyday_game, range(1, 2 * arguments.count, 2))
        games = [[*game.words_guessed, game.answer] for game in made_up]
    scoredle("review tarse sushi")  # compiles
    row("Task", "Median", "Worst", "All proven", "Later rows proven")
    row(*["---"] * 5)
    for mode in ("normal", "hard"):
        measure(games, " ".join(["--mode", mode, *options]))


if __name__ == "__main__":
    main()
