"""Reviews and hints for varied games: python benchmarks/reviews.py [GAMES] [OPTION...]"""

import random
import statistics
import sys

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


def report(task: str, runs: list[Run], proven: list[bool]) -> None:
    seconds = [run.seconds for run in runs]
    times = (f"{time:.2f} s" for time in (statistics.median(seconds), max(seconds)))
    row(task, len(runs), *times, f"{statistics.mean(proven):.0%}")


def main(count: str = "100", *options: str) -> None:
    scoredle("review tarse sushi")  # warms the cache
    reviews, hints = [], []
    for seed in range(int(count)):
        game = everyday_game(seed)
        rules = f"--mode {game.mode} --json {' '.join(options)}"
        reviews.append(
            scoredle(f"review {' '.join(game.words_guessed)} --answer {game.answer} {rules}")
        )
        clues = game.clues[: min((1, 1, 1, 2, 0)[seed % 5], len(game.clues) - 1)]
        hints.append(scoredle(f"hint {' '.join(map(str, clues))} {rules}"))
    row("Task", "Runs", "Median", "Worst", "Proven")
    row(*["---"] * 5)
    report("`review`", reviews, [turn["proven"] for run in reviews for turn in run.json["turns"]])
    report("`hint`", hints, [run.json["suggestions"][0]["proven"] for run in hints])


if __name__ == "__main__":
    main(*sys.argv[1:])
