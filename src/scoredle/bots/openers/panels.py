"""Where judges sit. Here are the local threads; `cluster` has the other kind."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from scoredle.bots.openers.judge import Finding, Judge, Task
from scoredle.game.position import Position


class Panel(NamedTuple):
    """`submit` starts a batch of tasks. `places()` is how many batches should be under way.

    Up to `family` words with the same letters go in one batch: they share their largest groups, so
    one memo should see them all.
    """

    submit: Callable[[list[Task]], Future[list[Finding]]]
    places: Callable[[], int]
    family: int = 1


@contextmanager
def local_panel(position: Position, memory: int, threads: int | None) -> Iterator[Panel]:
    judge = Judge(position, memory, threads)
    with ThreadPoolExecutor(judge.threads) as pool:
        try:
            yield Panel(lambda tasks: pool.submit(judge, tasks), lambda: judge.threads)
        finally:
            judge.dismiss()
