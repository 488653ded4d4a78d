"""Where a server's searches and readings run: a few at a time, and only while someone waits."""

import asyncio
import math
import os
import sys
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from fastapi import HTTPException, Request

from scoredle.parallel import Budget, thread_count
from scoredle.progress import Stop
from scoredle.server.processes import LOWEST_PRIORITY, PostponedError, Processes
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.limits import Limits

Result = TypeVar("Result")

RUNNING, WAITING = 2, 8
_MOST_EACH = 4, 16  # of a player, and of an address
_RETRY_SECONDS = 2
_CLIENT_LEFT = 499

_PUBLIC_WAITING = 200
_NICENESS = 5
_LEAST_MEMORY = 64 << 20  # enough for the table of `nyt`'s first row
_BRIEF_STEP = 2_000_000_000  # a picture larger than any screen is more, and so is a long file
_MOST_WORK = 12_000_000_000  # of a visitor's request, after which the rest is estimated


class JobQueue:
    def __init__(
        self, running: int = RUNNING, waiting: int = WAITING, gives_way: bool = True
    ) -> None:
        self._pool = ThreadPoolExecutor(
            running, "search", initializer=_give_way if gives_way else None
        )
        # Searches wait here and not in the pool, which would keep those of clients that have left.
        self._turns, self._places = asyncio.Semaphore(running), running + waiting
        self._wanted = Counter[str | None]()
        self._own_turns = WeakValueDictionary[str, asyncio.Lock]()

    def in_background(self, work: Callable[[], None]) -> Future[None]:
        return self._pool.submit(work)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def run(
        self,
        request: Request,
        work: Callable[[Stop], Result],
        visitor: tuple[str, str] | None = None,
    ) -> Result:
        """`work(stop)`, where `stop()` ends it by raising once the client has left.

        A `visitor` is a player and an address. Their searches run one after another, so that
        nobody takes all the turns.
        """
        retry = {"Retry-After": str(_RETRY_SECONDS)}
        player, keys = visitor and visitor[0], Counter([None, *(visitor or ())])
        if any(
            self._wanted[key] >= most for key, most in zip(visitor or (), _MOST_EACH, strict=False)
        ):
            raise HTTPException(429, "Your earlier searches are still running", retry)
        if self._wanted[None] >= self._places:
            raise HTTPException(503, "The server is busy with other searches", retry)
        self._wanted += keys
        own_turn = self._own_turns.setdefault(player, asyncio.Lock()) if player else nullcontext()

        async def in_own_turn() -> Result:
            async with own_turn:
                return await self._in_turn(work)

        def forget(_: object) -> None:
            self._wanted -= keys

        result = asyncio.ensure_future(in_own_turn())
        result.add_done_callback(forget)  # a search counts until it has stopped
        leaving = asyncio.ensure_future(_leaving(request))
        try:
            await asyncio.wait((result, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise HTTPException(_CLIENT_LEFT, "The client left")
            return result.result()
        finally:
            leaving.cancel()
            result.cancel()

    async def _in_turn(self, work: Callable[[Stop], Result]) -> Result:
        abandoned = threading.Event()

        def stop() -> bool:
            if abandoned.is_set():
                raise CancelledError
            return False

        await self._turns.acquire()
        job = asyncio.get_running_loop().run_in_executor(self._pool, work, stop)
        job.add_done_callback(self._end_turn)
        try:
            return await asyncio.shield(job)
        finally:
            abandoned.set()
            await asyncio.wait([job])

    def _end_turn(self, job: "asyncio.Future[Any]") -> None:
        self._turns.release()
        if not job.cancelled():
            job.exception()  # or asyncio would log that of a search which nobody awaits


async def _leaving(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _give_way() -> None:
    """Let quick requests overtake this thread, and those it starts. Only Linux has the means."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)


class LaneBudget(Budget):
    """Postpones a job as soon as it pays for one step of over `largest_step` units of work."""

    def __init__(self, work: int, largest_step: float) -> None:
        super().__init__(work)
        self._largest_step = largest_step

    def __reduce__(self) -> tuple[type["LaneBudget"], tuple[Any, ...]]:
        """A helper gets a copy, so each job has all of it."""
        return LaneBudget, (self.left, self._largest_step)

    def spend(self, work: int) -> None:
        if work > self._largest_step:
            raise PostponedError
        super().spend(work)


@dataclass(frozen=True)
class Lane:
    """A queue, with the limits of its jobs and any helper processes for them."""

    queue: JobQueue
    limits: Limits
    processes: Processes | None = None

    def search(
        self, work: Callable[[Limits], Result], limits: Limits, is_large: bool = False
    ) -> Result:
        """In a helper process, if the lane has any."""
        if self.processes is None:
            return work(limits)
        job = partial(_within, work, replace(limits, stop=None, progress=None))
        return self.processes.run(job, limits.stop, is_large)

    def close(self) -> None:
        self.queue.close()
        if self.processes:
            self.processes.close()


def _within(work: Callable[[Limits], Result], limits: Limits, stop: Stop) -> Result:
    return work(replace(limits, stop=stop))


def private_lanes(limits: Limits) -> list[Lane]:
    """One for searches, and one for long work, which must never keep a search waiting."""
    return [Lane(JobQueue(), limits), Lane(JobQueue(1), limits)]


def public_lanes(limits: Limits) -> list[Lane]:
    """For what a book or the store has, for brief work, and for the rest.

    A job goes through them until one can finish it, so none waits behind a longer one.
    Searches side by side serve more players than one on all threads.
    """

    def lane(count: int, largest_step: float, niceness: int, seconds: float | None) -> Lane:
        own = replace(limits, threads=1, budget=LaneBudget(_MOST_WORK, largest_step))
        helpers = Processes(count, limits.memory, niceness, seconds)
        return Lane(JobQueue(count, _PUBLIC_WAITING, gives_way=False), own, helpers)

    stored, brief, long = _helper_counts(limits.threads)
    return [
        lane(stored, 0, _NICENESS, 1),
        lane(brief, _BRIEF_STEP, _NICENESS, 2),
        lane(long, math.inf, LOWEST_PRIORITY, None),
    ]


def fitting_memory(machine_bytes: int, threads: int | None) -> int:
    """A size for each helper's table, and its memo, at which they all take half the machine."""
    share = machine_bytes // 2 // sum(_helper_counts(threads))
    return min(max(share // 2, _LEAST_MEMORY), DEFAULT_MEMORY)


def _helper_counts(threads: int | None) -> tuple[int, int, int]:
    running = max(thread_count(threads), RUNNING)
    # A job is not known to be long until it has overrun, so the brief lane has places to spare.
    return running, 2 * running, running // 2
