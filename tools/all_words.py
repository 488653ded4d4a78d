"""Go on with the problem in which every word may be the answer: python tools/all_words.py original

It refutes openers against the best ones known, and keeps what it proves in results/.
Ctrl-C loses only the openers that are under way.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path
from typing import Any

from scoredle import Position, load_dictionary, pattern_table, rank_openers, solve, write_tree
from scoredle.cli.terminal import ctrl_c, progress_bar

RESULTS = Path(__file__).resolve().parent.parent / "results"
FIRST_TRY = "lants"  # Selby's best
MEMORY = 8 << 30
LARGE_FAMILY = 16  # five guesses are enough for the smaller families of these lists


def rows_of(checkpoint: Path) -> list[dict[str, Any]]:
    return list(map(json.loads, checkpoint.read_text("utf-8").splitlines()[1:]))


def valued(checkpoint: Path) -> dict[str, tuple[int, int]]:
    """The lost games and the total of each opener whose exact cost is known, the best first."""
    exact = (row for row in rows_of(checkpoint) if row["lower"] == row.get("upper"))
    ranked = sorted(exact, key=lambda row: (row["upper"], row["guess"]))
    return {row["guess"]: tuple(row["upper"]) for row in ranked}


def refuted(checkpoint: Path, best: tuple[int, int]) -> set[str]:
    """The openers that are proven to do no better."""
    no_better = {row["guess"] for row in rows_of(checkpoint) if tuple(row["lower"]) >= best}
    return no_better - {next(iter(valued(checkpoint)))}


def families(position: Position, least: int = LARGE_FAMILY) -> list[Position]:
    """The same game with only the answers of one large family, such as ?ILLS, for each of them."""
    alike = defaultdict(list)
    for word in position.dictionary.answers:
        for place in range(len(word)):
            alike[word[:place], word[place + 1 :]].append(word)
    return [
        Position(position.dictionary.with_answers(family), max_guesses=position.max_guesses)
        for family in alike.values()
        if len(family) >= least
    ]


def sure_losers(position: Position, least: int = LARGE_FAMILY) -> set[str]:
    """The openers that lose a game even if the answer is known to be in one family.

    More answers never lose fewer games, and a family is solved at once where all words are not.
    """
    words, losers = position.legal, set[str]()
    for family in families(position, least):
        alike = defaultdict(list)  # openers that split the family the same way lose the same
        table = pattern_table(words, family.dictionary.answers)
        for word, patterns in zip(words, table.tolist(), strict=True):
            alike[tuple(map(patterns.index, patterns))].append(word)
        stands_for = {some[0]: some for some in alike.values() if not losers.issuperset(some)}
        if stands_for:
            for opener in rank_openers(family, only=stands_for).openers:
                losers.update(stands_for[opener.guess] if opener.losses else ())
    return losers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", choices=("original", "nyt"))
    parser.add_argument("--top", type=int, default=5, help="how many of the best to prove")
    parser.add_argument("--sample", type=int, help="take only so many openers, drawn with seed 0")
    parser.add_argument("--time-each", type=float, help="leave an opener open after these seconds")
    parser.add_argument("--scheduler", help="the address of a Dask scheduler")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    position = Position(load_dictionary(arguments.words, answer_list="all"))
    words = sorted(position.legal)
    checkpoint, tree = (RESULTS / f"all-words-{len(words)}.{end}" for end in ("jsonl", "txt"))
    shared = {"scheduler": arguments.scheduler, "threads": arguments.threads}

    rank_openers(position, only=[FIRST_TRY], checkpoint=checkpoint, **shared)
    if not refuted(checkpoint, (1, 0)):
        rows = [f'{{"guess":"{word}","lower":[1,0]}}\n' for word in sorted(sure_losers(position))]
        with checkpoint.open("a", encoding="utf-8", newline="\n") as file:
            file.writelines(rows)
    if arguments.sample is not None:
        words = random.Random(0).sample(words, arguments.sample)
    with ctrl_c() as stop, progress_bar() as progress:
        best, *_ = rank_openers(
            position,
            top=arguments.top,
            only=[*valued(checkpoint), *words],
            memory=MEMORY,
            seconds_each=arguments.time_each,
            checkpoint=checkpoint,
            stop=stop,
            progress=progress,
            **shared,
        ).openers
        count = len(refuted(checkpoint, (best.losses, best.total)))
        print(f"{best.guess} has a total of {best.total:,}; {count:,} other openers are refuted")
    if not tree.exists() or not tree.read_text("utf-8").startswith(best.guess):
        solution = solve(position, best.guess, tree=True, threads=arguments.threads)
        assert solution.tree
        write_tree(tree, solution.tree, position)


if __name__ == "__main__":
    main()
