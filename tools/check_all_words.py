"""Prove some of the stored all-words results again."""

import random
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, combinations
from pathlib import Path
from typing import Annotated
from unittest.mock import patch

import typer
from all_words import (
    FAMILY_LOSS,
    LARGE_FAMILY,
    MEMORY,
    Known,
    ListName,
    families,
    no_better,
    read_checkpoint,
    record,
    still_open,
    stored,
    valued,
)

from scoredle import (
    Dictionary,
    Position,
    load_dictionary,
    pattern_table,
    rank_openers,
    solve,
    verify,
)
from scoredle.rules.patterns import score
from scoredle.workbench.checkpoints import Checkpoint

THRESHOLDS = (
    "scoredle.engine.search.order.AIMING_FROM",
    "scoredle.engine.search.overlaps.SHARING_FROM",
    "scoredle.engine.search.parts.DIVIDING_WORK",
    "scoredle.engine.search.refutations.REFUTING_FROM",
    "scoredle.solver.root.SHARING_FROM",
)
NEVER = 10**8

Finding = tuple[str, bool]  # a claim, and whether it held


@contextmanager
def without_sharing() -> Iterator[None]:
    with ExitStack() as stack:
        for name in THRESHOLDS:
            stack.enter_context(patch(name, NEVER))
        yield


def drawn(words: Iterable[str], share: float) -> list[str]:
    """Each word has its own seed, so a sample keeps its words as more are refuted."""
    return sorted(word for word in words if random.Random(word).random() < share)


def check_values(position: Position, known: Known, count: int, threads: int) -> Iterator[Finding]:
    """`solve` shares out one opener's groups, where the ranking gave it whole to one thread."""
    costs = valued(known)
    for word in list(costs)[:count]:
        found = solve(position, word, memory=MEMORY, threads=threads)
        holds = found.proven and (found.losses, found.total) == costs[word]
        yield f"{word} has a total of {costs[word][1]:,}", holds


def check_refutations(
    position: Position, known: Known, top: int, share: float, threads: int
) -> Iterator[Finding]:
    """A checkpoint that knows only the best openers must come to refute the same ones."""
    yield f"every opener is among the best {top} or refuted", not still_open(position, known, top)
    best = dict(list(valued(known).items())[:top])
    bar = max(best.values())
    sample = drawn(no_better(known, bar) - best.keys(), share)
    with tempfile.TemporaryDirectory() as folder:
        Checkpoint(fresh := Path(folder, "fresh.jsonl"), position)
        record(fresh, {word: known[word] for word in best})
        ranking = rank_openers(
            position,
            top=len(best),
            only=[*best, *sample],
            checkpoint=fresh,
            memory=MEMORY,
            threads=threads,
        )
        better = {word for word, cost in valued(read_checkpoint(fresh)).items() if cost < bar}
    for word in sorted(better - best.keys()):
        yield f"{word} does no better than {bar[1]:,}", False
    # One claim for all: once an opener beats the bar, the rest are held to a tighter one.
    searched = sum(known[word] != FAMILY_LOSS for word in sample)
    claim = f"{len(sample):,} openers, {searched:,} of them searched in full, do no better"
    yield f"{claim} than {bar[1]:,}", ranking.proven and better <= best.keys()


def among(position: Position, answers: list[str]) -> Position:
    """What is left after an opener that does not tell these answers apart."""
    return Position(position.dictionary.with_answers(answers), max_guesses=position.max_guesses - 1)


def trap_after(position: Position, opener: str, least: int) -> list[str]:
    """A few words of a family that an opener keeps together, and of which one is then lost."""
    for family in families(position, least):
        groups = defaultdict(list)
        for word in set(family.dictionary.answers) - {opener}:
            groups[score(opener, word)].append(word)
        for trap in map(sorted, groups.values()):
            if solve(among(position, trap)).losses:
                for word in trap:
                    rest = [other for other in trap if other != word]
                    trap = rest if solve(among(position, rest)).losses else trap
                return trap
    return []


def finest_splits(words: Sequence[str], trap: list[str]) -> list[str]:
    """Enough guesses to play on a trap: a finer split can follow any strategy of a coarser one."""
    pairs = list(combinations(range(len(trap)), 2))
    telling = {
        frozenset((one, other) for one, other in pairs if row[one] != row[other]): word
        for word, row in zip(words, pattern_table(words, trap).tolist(), strict=True)
    }
    return [word for told, word in telling.items() if not any(told < more for more in telling)]


def is_certified_to_lose(position: Position, trap: list[str]) -> bool:
    """The checker of certificates shares no code with the search."""
    words = Dictionary(sorted({*trap, *finest_splits(position.legal, trap)}))
    smaller = among(Position(words, max_guesses=position.max_guesses), trap)
    with tempfile.TemporaryDirectory() as folder:
        solve(smaller, certificate=(path := Path(folder, "trap.cert")))
        found = verify(path, smaller.dictionary, max_guesses=smaller.max_guesses)
    return found.optimal and found.losses > 0


def check_losses(
    position: Position, known: Known, count: int, least: int = LARGE_FAMILY
) -> Iterator[Finding]:
    """A trap's certificate serves each opener that keeps the trap whole."""
    losers = sorted(word for word in known if known[word] == FAMILY_LOSS)
    for word in random.Random(0).sample(losers, min(count, len(losers))):
        trap = trap_after(position, word, least)
        alike = sum(len({score(loser, answer) for answer in trap}) == 1 for loser in losers)
        claim = f"{alike:,} openers like {word} lose a game among {' '.join(trap)}"
        yield claim, bool(trap) and is_certified_to_lose(position, trap)


def main(
    words: ListName,
    *,
    top: Annotated[int, typer.Option(min=1, help="How many of the best were proven.")] = 5,
    values: Annotated[int, typer.Option(min=0, help="How many of the best to value.")] = 11,
    share: Annotated[float, typer.Option(min=0, max=1, help="Of the refuted openers.")] = 0.02,
    losses: Annotated[int, typer.Option(min=0, help="How many to certify.")] = 3,
    threads: Annotated[int, typer.Option(min=1)] = 3,
) -> None:
    """Prove stored results again, and exit with 1 if any differs.

    The searches start from an empty memo, use no aims, and share no scans, parts or refutations.
    """
    position = Position(load_dictionary(words, answer_list="all"))
    known, is_sound = stored(position), True
    with without_sharing():
        for claim, holds in chain(
            check_values(position, known, values, threads),
            check_refutations(position, known, top, share, threads),
            check_losses(position, known, losses),
        ):
            print("holds" if holds else "FAILS", claim, flush=True)
            is_sound &= holds
    raise typer.Exit(0 if is_sound else 1)


if __name__ == "__main__":
    typer.run(main)
