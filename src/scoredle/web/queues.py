"""Running searches off the event loop: a few at a time, and only while someone waits for them."""

import asyncio
import os
import sys
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import nullcontext, suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from fastapi import HTTPException, Request

from scoredle.progress import Stop

Result = TypeVar("Result")

RUNNING, WAITING = 2, 8
_MOST_EACH = 4, 16  # of a player, and of an address
_RETRY_SECONDS = 2
_CLIENT_LEFT = 499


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
