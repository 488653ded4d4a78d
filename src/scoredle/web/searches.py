"""Running searches off the event loop: a few at a time, and only while someone waits for them."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from fastapi import HTTPException, Request

from scoredle.progress import Stop

Result = TypeVar("Result")

RUNNING, WAITING = 2, 8
_RETRY_SECONDS = 2
_CLIENT_LEFT = 499


class Searches:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(RUNNING, "search", initializer=_give_way)
        self._places = threading.Semaphore(RUNNING + WAITING)

    def in_background(self, work: Callable[[], object]) -> None:
        self._pool.submit(work)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def run(self, request: Request, work: Callable[[Stop], Result]) -> Result:
        """`work(stop)`, where `stop()` turns true when the client has left."""
        if not self._places.acquire(blocking=False):
            retry = {"Retry-After": str(_RETRY_SECONDS)}
            raise HTTPException(503, "The server is busy with other searches", retry)
        abandoned = threading.Event()
        job = self._pool.submit(work, abandoned.is_set)
        job.add_done_callback(lambda _: self._places.release())
        result, leaving = asyncio.wrap_future(job), asyncio.ensure_future(_leaving(request))
        try:
            await asyncio.wait((result, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise HTTPException(_CLIENT_LEFT, "The client left")
            return result.result()
        finally:
            abandoned.set()
            leaving.cancel()
            result.cancel()


async def _leaving(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _give_way() -> None:
    """Let quick requests overtake this thread, and those it starts. Only Linux has the means."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)
