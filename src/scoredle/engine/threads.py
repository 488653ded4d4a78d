"""Running kernels side by side. They release the GIL, so plain threads do."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from scoredle.engine.lanes import LANES
from scoredle.threads import thread_count

# About a millisecond of work is worth a hand-over; about 50 keep Ctrl-C prompt.
_MIN_CELLS = 500_000
_MAX_CELLS = 25_000_000


def over_ranges(
    work: Callable[[int, int], None], count: int, cells_each: int, threads: int | None
) -> None:
    """Call `work(start, stop)` on ranges that cover `count` items and start on whole vectors."""
    threads = thread_count(threads)
    cells = min(max(count * cells_each // threads, _MIN_CELLS), _MAX_CELLS)
    step = (cells // (cells_each * LANES) + 1) * LANES
    starts = range(0, count, step)
    run = map if threads == 1 or len(starts) == 1 else _pool(threads).map
    list(run(lambda start: work(start, min(start + step, count)), starts))


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, thread_name_prefix="scoredle")


if hasattr(os, "register_at_fork"):  # a forked child has none of its parent's threads
    os.register_at_fork(after_in_child=_pool.cache_clear)
