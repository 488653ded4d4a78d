"""Go on with the problem in which every word may be the answer, and keep the proofs in results/."""

import json
import random
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import typer

from scoredle import Position, load_dictionary, pattern_table, rank_openers, solve, write_tree
from scoredle.cli.terminal import ctrl_c, progress_bar
from scoredle.errors import StorageError
from scoredle.files import write_atomically
from scoredle.solver.bounds import REVISION
from scoredle.workbench.checkpoints import FORMAT, Checkpoint

RESULTS = Path(__file__).resolve().parent.parent / "results"
FIRST_TRY = "lants"  # Selby's best
TABLE_FORMAT = "scoredle-bounds"
MEMORY = 8 << 30
LARGE_FAMILY = 16  # only ?ILLS is this large; to leave out a family costs nothing but time

Cost = tuple[int, int]  # lost games, total
ListName = Literal["original", "nyt"]


class Bound(NamedTuple):
    cost: Cost
    is_exact: bool


Known = dict[str, Bound]  # by opener
FAMILY_LOSS = Bound((1, 0), False)


def results_file(position: Position, ending: str) -> Path:
    return RESULTS / f"all-words-{len(position.legal)}{ending}"


def read_checkpoint(path: Path) -> Known:
    lower, reached = dict[str, Cost](), set[tuple[str, Cost]]()
    _, *lines, _torn = path.read_text("utf-8").split("\n")
    for row in map(json.loads, lines):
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
    head, *lines = path.read_text("utf-8").splitlines()
    if json.loads(head)["revision"] < REVISION:
        return {}
    return {
        word: Bound((int(losses), int(total)), kind == "exact")
        for losses, total, kind, *words in filter(None, map(str.split, lines))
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
    """Each opener's strongest bound, from the table and from the checkpoint of a later run."""
    table, checkpoint = results_file(position, "-bounds.txt"), results_file(position, ".jsonl")
    known = read_table(table) if table.exists() else {}
    for word, bound in read_checkpoint(checkpoint).items() if checkpoint.exists() else ():
        known[word] = max(bound, known.get(word, bound))
    return known


def resumed(position: Position) -> Path:
    """The list's checkpoint, once it holds all that is stored."""
    table, checkpoint = results_file(position, "-bounds.txt"), results_file(position, ".jsonl")
    if table.exists() and not checkpoint.exists():
        write_atomically(checkpoint, head_of(table, FORMAT), StorageError)
    Checkpoint(checkpoint, position)  # refuses one that was made for other words
    record(checkpoint, dict(sorted(stored(position).items() - read_checkpoint(checkpoint).items())))
    return checkpoint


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


def main(
    words: ListName,
    *,
    top: Annotated[int, typer.Option(min=1, help="How many of the best to prove.")] = 5,
    sample: Annotated[int | None, typer.Option(min=1, help="Take so many random openers.")] = None,
    time_each: Annotated[
        float | None, typer.Option(min=0.001, help="Leave an opener open after these seconds.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
    threads: Annotated[int | None, typer.Option(min=1)] = None,
) -> None:
    """Refute openers against the best ones known, when every word may be the answer.

    Ctrl-C loses only the openers that are under way, and the same command goes on from there.
    """
    position = Position(load_dictionary(words, answer_list="all"))
    openers, checkpoint = sorted(position.legal), resumed(position)
    rank = partial(
        rank_openers, position, checkpoint=checkpoint, scheduler=scheduler, threads=threads
    )

    rank(only=[FIRST_TRY])
    if not no_better(stored(position), (1, 0)):
        record(checkpoint, dict.fromkeys(sorted(sure_losers(position)), FAMILY_LOSS))
    if sample:
        openers = random.Random(0).sample(openers, min(sample, len(openers)))
    with ctrl_c() as stop, progress_bar() as progress:
        rank(
            top=top,
            only=[*valued(stored(position)), *openers],
            memory=MEMORY,
            seconds_each=time_each,
            stop=stop,
            progress=progress,
        )
        best, cost = next(iter(valued(known := stored(position)).items()))
        count, left = len(no_better(known, cost) - {best}), still_open(position, known, top)
        print(f"{best} has a total of {cost[1]:,}; {count:,} other openers are refuted")
        print(f"Still open for the best {top}: {len(left):,}")
    tree = results_file(position, ".txt")
    if not tree.exists() or not tree.read_text("utf-8").startswith(best):
        solution = solve(position, best, tree=True, threads=threads)
        assert solution.tree
        write_tree(tree, solution.tree, position)
    if not left:
        write_table(results_file(position, "-bounds.txt"), head_of(checkpoint, TABLE_FORMAT), known)
        checkpoint.unlink()


if __name__ == "__main__":
    typer.run(main)
