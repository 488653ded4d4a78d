"""Running searches off the event loop: a few at a time, and only while someone waits for them."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from fastapi import HTTPException, Request

from scoredle.progress import Stop

Result = TypeVar("Result")

RUNNING, WAITING = 2, 8
_RETRY_SECONDS = 2
_CLIENT_LEFT = 499


class Searches:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(RUNNING, "search", initializer=_give_way)
        # Searches wait here and not in the pool, which would keep those of clients that have left.
        self._turns, self._wanted = asyncio.Semaphore(RUNNING), 0

    def in_background(self, work: Callable[[], object]) -> None:
        self._pool.submit(work)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def run(self, request: Request, work: Callable[[Stop], Result]) -> Result:
        """`work(stop)`, where `stop()` ends it by raising once the client has left."""
        if self._wanted >= RUNNING + WAITING:
            retry = {"Retry-After": str(_RETRY_SECONDS)}
            raise HTTPException(503, "The server is busy with other searches", retry)
        self._wanted += 1
        result = asyncio.ensure_future(self._in_turn(work))
        leaving = asyncio.ensure_future(_leaving(request))
        try:
            await asyncio.wait((result, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise HTTPException(_CLIENT_LEFT, "The client left")
            return result.result()
        finally:
            self._wanted -= 1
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
