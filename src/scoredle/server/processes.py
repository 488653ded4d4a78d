"""Work in other processes, where its Python code never keeps a server's quick requests waiting."""

import gc
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from typing import Any, TypeVar, cast

from scoredle.errors import ScoredleError, TooLargeError
from scoredle.notices import Notice, collecting, pass_on
from scoredle.parallel import POLL_SECONDS
from scoredle.progress import Stop

Result = TypeVar("Result")

LOWEST_PRIORITY = 19  # a niceness
READING_BYTES = 1 << 30  # that a helper may take for a picture or a file, beside its searches' own

_LIFETIME = 500  # jobs, after which a process makes way for a fresh one
_GRACE_SECONDS = 2.0  # for a job to end by itself, once it has overrun or been told to stop
_SLOWEST = 5  # seconds on the clock for one of the processor, beyond which a job counts as stuck
_CONTEXT = multiprocessing.get_context("spawn")


class PostponedError(Exception):
    """A job needs more than its lane allows, and moves on to the next."""


class CutShortError(ScoredleError):
    """Work whose process was killed. Another try may succeed."""


class _Helper:
    """A process that does one job at a time. Unlike a pool's, it can be killed at any moment."""

    def __init__(self, niceness: int, most_bytes: int) -> None:
        self._is_cancelled, self._has_begun = _CONTEXT.RawValue("b"), _CONTEXT.RawValue("b")
        self._settings = self._is_cancelled, self._has_begun, niceness, most_bytes
        self._process: BaseProcess | None = None
        self._is_closed = False
        self.jobs = 0

    def perform(self, work: Callable[[Stop], Any], stop: Stop, seconds: float | None) -> Any:
        """The job's result or its error, and its notices."""
        was_idle = self._process is not None
        process = self._process or self._start()
        self._is_cancelled.value = self._has_begun.value = False
        self.jobs += 1
        try:
            self._pipe.send((work, seconds, _GRACE_SECONDS))
            return self._outcome(
                stop, _SLOWEST * (seconds + _GRACE_SECONDS) if seconds else math.inf
            )
        except (EOFError, OSError):  # the system may have killed it for its memory
            self.end()
        if sys.platform != "win32" and process.exitcode == -signal.SIGPROF:
            raise PostponedError
        if was_idle and not self._has_begun.value:
            return self.perform(work, stop, seconds)
        raise CutShortError("The search was cut short")

    def end(self) -> None:
        """The next job starts a new process."""
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
        self._process, self.jobs = None, 0

    def close(self) -> None:
        """From any thread."""
        self._is_closed = True
        if process := self._process:
            process.kill()

    def _start(self) -> BaseProcess:
        if self._is_closed:
            raise CutShortError("The server is stopping")
        self._pipe, theirs = _CONTEXT.Pipe()
        with theirs:
            process = _CONTEXT.Process(target=_serve, args=(theirs, *self._settings), daemon=True)
            process.start()
        self._process = process
        return process

    def _outcome(self, stop: Stop, patience: float) -> Any:
        deadline = time.monotonic() + patience
        try:
            while not (self._is_closed or self._pipe.poll(POLL_SECONDS) or stop()):
                if time.monotonic() > deadline:
                    raise PostponedError
        finally:
            # Even if `stop` raised: an outcome that is left unread would be the next job's.
            self._is_cancelled.value = True
            outcome = self._pipe.recv() if self._pipe.poll(_GRACE_SECONDS) else None
            if outcome is None:
                self.end()
        return outcome or (CancelledError(), [])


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
            helper.close()

    def run(
        self, work: Callable[[Stop], Result], stop: Stop | None, is_large: bool = False
    ) -> Result:
        """`work(check)`. Once `stop()` is true or raises, `check()` raises to end the work.

        Work that goes on after that, or after its time, is killed. Work without a `stop` is the
        server's own, and has all the time that it needs.
        After work that `is_large` the helper is replaced, which gives all its memory back.
        """
        helper = self._free.get()
        try:
            seconds = self._seconds if stop else None
            result, notices = helper.perform(work, stop or (lambda: False), seconds)
        finally:
            if is_large or helper.jobs >= _LIFETIME:
                helper.end()
            self._free.put(helper)
        if isinstance(result, MemoryError):
            raise TooLargeError("That takes more memory than this server allows")
        if isinstance(result, Exception):
            raise result
        pass_on(notices)
        return cast(Result, result)


def _serve(pipe: Connection, is_cancelled: Any, has_begun: Any, *limits: int) -> None:
    """A helper's whole life."""
    _set_up(*limits)
    with suppress(EOFError, ConnectionError):  # the server has gone
        while True:
            pipe.send(_perform(pipe.recv(), is_cancelled, has_begun))
            gc.collect(1)  # a table that is left in a cycle would wait too long


def _perform(job: Any, is_cancelled: Any, has_begun: Any) -> tuple[Any, list[Notice]]:
    work, seconds, grace = job
    started, has_begun.value = time.process_time(), True

    def check() -> bool:
        if is_cancelled.value:
            raise CancelledError
        if seconds and time.process_time() - started > seconds:
            raise PostponedError
        return False

    _die_after(seconds + grace if seconds else 0)
    try:
        with collecting() as notices:
            return work(check), notices
    except Exception as error:
        if not isinstance(error, ScoredleError | PostponedError | CancelledError | MemoryError):
            error.add_note(traceback.format_exc())  # for the server's log
        return error.with_traceback(None), []
    finally:
        _die_after(0)


def _die_after(seconds: float) -> None:
    """Of the processor, or never for 0. Nothing handles this signal, so no code can delay it."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _set_up(niceness: int, most_bytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(niceness)
    if sys.platform == "linux":
        import resource

        if niceness == LOWEST_PRIORITY:  # any other process then takes the processor at once
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        most_bytes = min(most_bytes, sys.maxsize)
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(
            resource.RLIMIT_DATA, (most_bytes if hard < 0 else min(most_bytes, hard), hard)
        )
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
