"""Go on with the problem in which every word may be the answer: python tools/all_words.py original

It refutes openers against the best ones known, and keeps what it proves in results/. Ctrl-C loses
only the openers that are under way. At the end, a table of bounds replaces the checkpoint.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from scoredle import Position, load_dictionary, pattern_table, rank_openers, solve, write_tree
from scoredle.cli.terminal import ctrl_c, progress_bar
from scoredle.errors import StorageError
from scoredle.files import write_atomically
from scoredle.workbench.checkpoints import FORMAT

RESULTS = Path(__file__).resolve().parent.parent / "results"
FIRST_TRY = "lants"  # Selby's best
TABLE_FORMAT = "scoredle-bounds"
MEMORY = 8 << 30
LARGE_FAMILY = 16  # five guesses are enough for the smaller families of these lists

Cost = tuple[int, int]  # lost games, total


class Bound(NamedTuple):
    cost: Cost
    is_exact: bool


Known = dict[str, Bound]  # by opener


def results_file(position: Position, ending: str) -> Path:
    return RESULTS / f"all-words-{len(position.legal)}{ending}"


def read_checkpoint(path: Path) -> Known:
    lower, reached = dict[str, Cost](), set[tuple[str, Cost]]()
    for row in map(json.loads, path.read_text("utf-8").splitlines()[1:]):
        lower[row["guess"]] = max(tuple(row["lower"]), lower.get(row["guess"], (0, 0)))
        if "upper" in row:
            reached.add((row["guess"], tuple(row["upper"])))
    return {word: Bound(cost, (word, cost) in reached) for word, cost in lower.items()}


def head_of(path: Path, new_format: str) -> str:
    """A table keeps its checkpoint's first line, with the lists and the solver's revision."""
    head = json.loads(path.read_text("utf-8").partition("\n")[0])
    return json.dumps(head | {"format": new_format}) + "\n"


def record(checkpoint: Path, known: Known) -> None:
    with checkpoint.open("a", encoding="utf-8", newline="\n") as file:
        for word, (cost, is_exact) in known.items():
            strategy = {"upper": cost, "losses": cost[0], "total": cost[1]} if is_exact else {}
            print(json.dumps({"guess": word, "lower": cost, **strategy}), file=file)


def read_table(path: Path) -> Known:
    return {
        word: Bound((int(losses), int(total)), kind == "exact")
        for losses, total, kind, *words in map(str.split, path.read_text("utf-8").splitlines()[1:])
        for word in words
    }


def write_table(path: Path, head: str, known: Known) -> None:
    alike = defaultdict(list)
    for word in sorted(known):
        alike[known[word]].append(word)
    lines = (
        f"{losses} {total} {'exact' if is_exact else 'at-least'} {' '.join(words)}\n"
        for ((losses, total), is_exact), words in sorted(alike.items())
    )
    write_atomically(path, head + "".join(lines), StorageError)


def stored(position: Position) -> Known:
    """From the checkpoint, or from the table of a finished list."""
    if (checkpoint := results_file(position, ".jsonl")).exists():
        return read_checkpoint(checkpoint)
    return read_table(results_file(position, "-bounds.txt"))


def valued(known: Known) -> dict[str, Cost]:
    """The openers whose exact costs are known, the best first."""
    ranked = sorted((bound.cost, word) for word, bound in known.items() if bound.is_exact)
    return {word: cost for cost, word in ranked}


def no_better(known: Known, cost: Cost) -> set[str]:
    return {word for word, bound in known.items() if bound.cost >= cost}


def still_open(position: Position, known: Known, top: int) -> set[str]:
    """The openers that may yet be among the best `top`, but have no exact cost."""
    costs = valued(known)
    last = list(costs.values())[top - 1 : top]
    return set(position.legal).difference(costs, *(no_better(known, cost) for cost in last))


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
    checkpoint, tree = results_file(position, ".jsonl"), results_file(position, ".txt")
    if (table := results_file(position, "-bounds.txt")).exists() and not checkpoint.exists():
        checkpoint.write_text(head_of(table, FORMAT), "utf-8", newline="\n")
        record(checkpoint, read_table(table))
    shared = {"scheduler": arguments.scheduler, "threads": arguments.threads}

    rank_openers(position, only=[FIRST_TRY], checkpoint=checkpoint, **shared)
    if not no_better(read_checkpoint(checkpoint), (1, 0)):
        record(checkpoint, dict.fromkeys(sorted(sure_losers(position)), Bound((1, 0), False)))
    if arguments.sample is not None:
        words = random.Random(0).sample(words, arguments.sample)
    with ctrl_c() as stop, progress_bar() as progress:
        best, *_ = rank_openers(
            position,
            top=arguments.top,
            only=[*valued(read_checkpoint(checkpoint)), *words],
            memory=MEMORY,
            seconds_each=arguments.time_each,
            checkpoint=checkpoint,
            stop=stop,
            progress=progress,
            **shared,
        ).openers
        known = read_checkpoint(checkpoint)
        count = len(no_better(known, (best.losses, best.total)) - {best.guess})
        print(f"{best.guess} has a total of {best.total:,}; {count:,} other openers are refuted")
    if not tree.exists() or not tree.read_text("utf-8").startswith(best.guess):
        solution = solve(position, best.guess, tree=True, threads=arguments.threads)
        assert solution.tree
        write_tree(tree, solution.tree, position)
    if not still_open(position, known, arguments.top):
        write_table(table, head_of(checkpoint, TABLE_FORMAT), known)
        checkpoint.unlink()


if __name__ == "__main__":
    main()
