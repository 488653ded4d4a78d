"""Work in other processes, where its Python code never keeps a server's quick requests waiting."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor, wait
from queue import LifoQueue
from typing import Any, TypeVar

from scoredle.errors import ScoredleError, TooLargeError
from scoredle.notices import Notice, collecting, pass_on
from scoredle.parallel import POLL_SECONDS
from scoredle.progress import Stop

Result = TypeVar("Result")

LOWEST_PRIORITY = 19  # a niceness
READING_BYTES = 1 << 30  # that a helper may take for a picture or a file, beside its searches' own

_LIFETIME = 500  # jobs, after which a process makes way for a fresh one
_CONTEXT = multiprocessing.get_context("spawn")
_cancelled: Any = None  # in a helper: the flag of its job


class PostponedError(Exception):
    """A job needs more than its lane allows, and moves on to the next."""


class CutShortError(ScoredleError):
    """Work whose process was killed. Another try may succeed."""


class _Helper:
    """Each has a pool of its own, so that it can be replaced alone.

    That also keeps within Windows's limit of 61 processes in a pool.
    """

    def __init__(self, niceness: int, most_bytes: int) -> None:
        self.flag = _CONTEXT.RawValue("b")
        self._settings = self.flag, niceness, most_bytes
        self.pool = self._new_pool()

    def renew(self) -> None:
        self.pool.shutdown(wait=False)
        self.pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            1, _CONTEXT, _set_up, self._settings, max_tasks_per_child=_LIFETIME
        )


class Processes:
    """Up to `count` helpers, each of which starts when it is first needed.

    `memory` is what their searches may have. A job is postponed after `seconds` of the processor.
    """

    def __init__(
        self, count: int, memory: int, niceness: int, seconds: float | None = None
    ) -> None:
        # Or glibc keeps each search thread's freed tables, and the memory only ever grows.
        os.environ.setdefault("MALLOC_ARENA_MAX", "1")
        self._helpers = [_Helper(niceness, READING_BYTES + 2 * memory) for _ in range(count)]
        self._free, self._seconds = LifoQueue[_Helper](), seconds
        for helper in self._helpers:
            self._free.put(helper)

    def close(self) -> None:
        for helper in self._helpers:
            helper.flag.value = True
            helper.pool.shutdown(wait=False, cancel_futures=True)

    def run(self, work: Callable[[Stop], Result], stop: Stop, is_large: bool = False) -> Result:
        """`work(check)`. Once `stop()` is true or raises, `check()` raises to end the work.

        After work that `is_large` the helper is replaced, which gives all its memory back.
        """
        helper = self._free.get()
        helper.flag.value = False
        try:
            job = helper.pool.submit(_perform, work, self._seconds)
            try:
                while not (wait([job], POLL_SECONDS).done or stop()):
                    pass
            finally:
                helper.flag.value = True
                wait([job])
            result, notices = job.result()
        except BrokenExecutor:  # the system may have killed it for its memory
            is_large = True
            raise CutShortError("The search was cut short") from None
        except MemoryError:
            raise TooLargeError("That takes more memory than this server allows") from None
        finally:
            if is_large:
                helper.renew()
            self._free.put(helper)
        pass_on(notices)
        return result


def _perform(work: Callable[[Stop], Result], seconds: float | None) -> tuple[Result, list[Notice]]:
    started = time.process_time()

    def check() -> bool:
        if _cancelled.value:
            raise CancelledError
        if seconds and time.process_time() - started > seconds:
            raise PostponedError
        return False

    try:
        with collecting() as notices:
            return work(check), notices
    finally:
        gc.collect(1)  # a table that is left in a cycle would wait too long


def _set_up(flag: Any, niceness: int, most_bytes: int) -> None:
    global _cancelled
    _cancelled = flag
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(niceness)
    if sys.platform == "linux":
        import resource

        if niceness == LOWEST_PRIORITY:  # any other process then takes the processor at once
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(
            resource.RLIMIT_DATA, (most_bytes if hard < 0 else min(most_bytes, hard), hard)
        )
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
