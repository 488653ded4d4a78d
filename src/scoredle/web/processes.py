"""Searches in other processes, where their Python code never keeps a move waiting."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from fastapi import HTTPException

Result = TypeVar("Result")

_LIFETIME = 500  # searches, after which a process makes way for a fresh one


class Processes:
    def __init__(self, count: int) -> None:
        # Or glibc keeps each search thread's freed tables, and the memory only ever grows.
        os.environ.setdefault("MALLOC_ARENA_MAX", "1")
        self._count, self._lock = count, threading.Lock()
        self._pool = self._new_pool()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def run(self, work: Callable[..., Result], *arguments: Any, **options: Any) -> Result:
        pool = self._pool
        try:
            return pool.submit(_perform, work, *arguments, **options).result()
        except BrokenExecutor:  # the system may have killed one for its memory
            with self._lock:
                self._pool = self._new_pool() if self._pool is pool else self._pool
            raise HTTPException(503, "The search was cut short", {"Retry-After": "2"}) from None

    def _new_pool(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._count, context, _set_up, max_tasks_per_child=_LIFETIME)


def _perform(work: Callable[..., Result], *arguments: Any, **options: Any) -> Result:
    try:
        return work(*arguments, **options)
    finally:
        gc.collect(1)  # a search leaves its table in a cycle


def _set_up() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(15)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
