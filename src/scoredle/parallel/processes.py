"""Work in other processes, where its Python code never keeps a server's quick requests waiting."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from queue import SimpleQueue
from typing import Any, TypeVar

from scoredle.errors import CutShortError
from scoredle.notices import Notice, collecting, pass_on
from scoredle.parallel.threads import POLL_SECONDS
from scoredle.progress import Stop

Result = TypeVar("Result")

_LIFETIME = 500  # jobs, after which a process makes way for a fresh one
_CONTEXT = multiprocessing.get_context("spawn")
_cancelled: Any = None  # in a helper: the shared flags, one for each job under way


class Processes:
    def __init__(self, count: int) -> None:
        # Or glibc keeps each search thread's freed tables, and the memory only ever grows.
        os.environ.setdefault("MALLOC_ARENA_MAX", "1")
        self._count, self._lock = count, threading.Lock()
        self._flags, self._free = _CONTEXT.RawArray("b", count), SimpleQueue[int]()
        for slot in range(count):
            self._free.put(slot)
        self._pool = self._new_pool()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def run(self, work: Callable[[Stop], Result], stop: Stop) -> Result:
        """`work(is_cancelled)`, which is cancelled once `stop()` is true or raises."""
        pool, slot = self._pool, self._free.get()
        self._flags[slot] = False
        try:
            job = pool.submit(_perform, work, slot)
            try:
                while not (wait([job], POLL_SECONDS).done or stop()):
                    pass
            finally:
                self._flags[slot] = True
                wait([job])
            result, notices = job.result()
        except BrokenExecutor:  # the system may have killed one for its memory
            with self._lock:
                self._pool = self._new_pool() if self._pool is pool else self._pool
            raise CutShortError("The search was cut short") from None
        finally:
            self._free.put(slot)
        pass_on(notices)
        return result

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            self._count, _CONTEXT, _set_up, (self._flags,), max_tasks_per_child=_LIFETIME
        )


def _perform(work: Callable[[Stop], Result], slot: int) -> tuple[Result, list[Notice]]:
    try:
        with collecting() as notices:
            return work(lambda: bool(_cancelled[slot])), notices
    finally:
        gc.collect(1)  # a table that is left in a cycle would wait too long


def _set_up(flags: Any) -> None:
    global _cancelled
    _cancelled = flags
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(15)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
