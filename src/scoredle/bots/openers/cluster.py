"""Judges on a Dask cluster. Scheduling and retries are Dask's."""

import logging
import pickle
import time
import zlib
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from threading import Lock
from typing import Any

from scoredle.bots.openers.judge import Finding, Judge, Task
from scoredle.bots.openers.panels import Panel
from scoredle.errors import ClusterError
from scoredle.game.position import Position
from scoredle.words.dictionary import Dictionary

_CONNECT_SECONDS = 8
_RECOUNT_SECONDS = 2
_FAMILY = 6
_building = Lock()


@contextmanager
def cluster_panel(address: str, position: Position, memory: int) -> Iterator[Panel]:
    try:
        import distributed
    except ImportError:
        raise ClusterError(
            "--scheduler needs Dask: in Scoredle's folder, run pip install '.[cluster]'"
        ) from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise ClusterError(f"No Dask scheduler answers at {address}: check the address") from None
    job, ours = _pack(position, memory), version("scoredle")
    with client:
        try:
            _check_versions(client, ours)
            executor = client.get_executor(pure=False)
            yield Panel(
                lambda tasks: executor.submit(_judge_on_worker, ours, job, tasks),
                _Places(client),
                _FAMILY,
            )
        except distributed.KilledWorker:
            raise ClusterError("A task keeps killing its workers: try a lower --memory") from None
        except (OSError, CancelledError):
            raise ClusterError(f"The connection to the scheduler at {address} was lost") from None


class _Places:
    """The cluster's threads, and one more so that a free worker finds a task waiting."""

    def __init__(self, client: Any) -> None:
        self._client, self._threads, self._counted = client, 0, -float("inf")

    def __call__(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            if self._client.status != "running":
                raise ConnectionError
            self._threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
            if not self._threads:
                logging.getLogger("scoredle").warning("Waiting for a worker to join the cluster.")
        return self._threads + 1


def _check_versions(client: Any, ours: str) -> None:
    # `version` is from the standard library, so it also runs where Scoredle is missing.
    for worker, theirs in client.run(version, "scoredle", on_error="return").items():
        _check_version(worker, theirs if isinstance(theirs, str) else None, ours)


def _check_version(worker: str, theirs: str | None, ours: str) -> None:
    if theirs != ours:
        has = f"Scoredle {theirs}" if theirs else "no Scoredle"
        raise ClusterError(f"The worker {worker} has {has}: install version {ours} there")


def _pack(position: Position, memory: int) -> bytes:
    """The word lists and the rules. Each task carries them, so that any worker can take it."""
    dictionary = position.dictionary
    lists = dictionary.words, dictionary.answers, dictionary.prior
    rules = list(map(tuple, position.clues)), str(position.mode), position.max_guesses
    return zlib.compress(pickle.dumps((lists, rules, memory)))


def _judge_on_worker(client_version: str, job: bytes, tasks: list[Task]) -> list[Finding]:
    from distributed import get_worker

    worker = get_worker()
    with _building:
        judge = _judge_for(client_version, job, worker.address, worker.state.nthreads)
    return judge(tasks)


@lru_cache(maxsize=1)
def _judge_for(client_version: str, job: bytes, address: str, threads: int) -> Judge:
    _check_version(address, version("scoredle"), client_version)  # it may have joined late
    (words, answers, prior), (clues, mode, max_guesses), memory = pickle.loads(zlib.decompress(job))
    dictionary = Dictionary(words, answers)
    dictionary.prior = prior  # as it is: costs only compare on one scale of weights
    return Judge(Position(dictionary, clues, mode=mode, max_guesses=max_guesses), memory, threads)
