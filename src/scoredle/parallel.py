"""Sharing work among threads, under one budget. Where there are none, the caller does it all."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from threading import Event, Lock
from typing import TypeVar

from scoredle.errors import ScoredleError
from scoredle.progress import Stop

_ENDLESS = 1 << 62

Item = TypeVar("Item")
Result = TypeVar("Result")

HAS_THREADS = sys.platform != "emscripten"
POLL_SECONDS = 0.05

_ALWAYS_ALLOWED = 8  # more threads than processors gain nothing, and each takes memory


class Budget:
    """So many units of `work`, or any amount. What it spends, the `whole` budget spends too.

    A unit is about a processor cycle, but is counted alike on every machine. A step that cannot
    be stopped halfway, such as building a table or reading a file, is paid for in advance.
    """

    def __init__(self, work: int | None = None, whole: "Budget | None" = None) -> None:
        self._left, self._whole, self._lock = _ENDLESS if work is None else work, whole, Lock()

    def __reduce__(self) -> tuple[type["Budget"], tuple[int, ...]]:
        """Another process gets what is left."""
        return Budget, (self.left,)

    @property
    def left(self) -> int:
        return max(min(self._left, self._whole.left if self._whole else _ENDLESS), 0)

    def spend(self, work: int) -> None:
        with self._lock:
            self._left -= work
        if self._whole:
            self._whole.spend(work)


def thread_count(threads: int | None) -> int:
    """`threads` within reason, or by default one for each processor that this process may use."""
    has_affinity = hasattr(os, "sched_getaffinity")
    processors = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    if threads is not None and threads < 1:
        raise ScoredleError(f"The number of threads must be at least 1, not {threads}")
    return min(threads or processors, max(processors, _ALWAYS_ALLOWED)) if HAS_THREADS else 1


def side_by_side(
    work: Callable[[Item, Stop], Result],
    items: Iterable[Item],
    threads: int,
    stop: Stop = lambda: False,
) -> Iterator[Result]:
    """The results of `work(item, is_cancelled)`, in order.

    Only the caller's thread asks `stop`, every POLL_SECONDS. The work is cancelled once that is
    true, once anything raises, or when the caller wants no more results.
    """
    cancelled, due = Event(), 0.0

    def poll() -> bool:
        nonlocal due
        if not cancelled.is_set() and time.monotonic() >= due:
            due = time.monotonic() + POLL_SECONDS
            if stop():
                cancelled.set()
        return cancelled.is_set()

    def work_on(item: Item) -> Result:
        try:
            return work(item, cancelled.is_set)
        except BaseException:
            cancelled.set()
            raise

    if threads == 1:
        for item in items:
            yield work(item, poll)
        return
    pool = ThreadPoolExecutor(threads, "scoredle")
    try:
        poll()
        # The context takes the caller's list of notices along.
        futures = [pool.submit(copy_context().run, work_on, item) for item in items]
        for future in futures:
            while not wait([future], POLL_SECONDS).done:
                poll()
            poll()
            yield future.result()
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
