"""Many hard-mode games: python benchmarks/hard_mode.py --games CLONE --counts CLONE

The clones are those of tphummel/wordle and crtez/is_wordle_harder_or_am_i_just_stupid.
`--against PYTHON` names the interpreter of another installation, whose coach is timed too.
"""

import argparse
import json
import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from scoredle import Dictionary, Scoredle, grade, review

from real_games import RealGame, real_games
from timing import row, scoredle

COACHED, DRAWN = 300, 300  # games


def time_coach(games: list[RealGame], python: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["SCOREDLE_HOME"] = home
        lines = (f"{game.day},{' '.join(game.guesses)},{game.answer},hard\n" for game in games)
        (log := Path(home, "log.csv")).write_text("".join(["date,guesses,answer,mode\n", *lines]))
        scoredle(f"stats --import {log}", python=python)
        scoredle("review tarse sushi", python=python)  # compiles
        run = scoredle("coach --json", python=python)
    whose = "ours" if python == sys.executable else "theirs"
    counts = f"{run.json['graded']} games, {run.json['estimated']} of them estimated"
    row(f"`coach`, {whose}", f"{run.seconds:.0f} s for {counts}")


def count_proven(counts: Path) -> None:
    """Openers are drawn as real players choose them, and each later guess is a likely word."""
    players: Counter[str] = Counter()
    for path in sorted(counts.rglob("guesses-by-round-hard-*.json")):
        players.update(json.loads(path.read_bytes())[0])
    rng, nyt, proven = random.Random(0), Dictionary.builtin(), 0
    openers = [word for word in players if word in nyt]
    with tempfile.TemporaryDirectory() as store:
        os.environ["SCOREDLE_CACHE"] = store
        for opener in rng.choices(openers, [players[word] for word in openers], k=DRAWN):
            game = Scoredle(rng.choice(nyt.answers), nyt, mode="hard")
            game.test(opener)
            while not game.over:
                game.test(rng.choice(game.position.likely))
            proven += grade(review(game.words_guessed, answer=game.answer, mode="hard")).proven
    row("games with drawn openers that are proven in every row", f"{proven} of {DRAWN}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=Path)
    parser.add_argument("--counts", type=Path)
    parser.add_argument("--against", metavar="PYTHON")
    arguments = parser.parse_args()
    if arguments.games:
        for python in filter(None, (sys.executable, arguments.against)):
            time_coach(real_games(arguments.games, COACHED), python)
    if arguments.counts:
        count_proven(arguments.counts)


if __name__ == "__main__":
    main()
