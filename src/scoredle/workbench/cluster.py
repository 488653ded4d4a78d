"""Workers on a Dask cluster. Scheduling and retries are Dask's."""

import pickle
import time
import zlib
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from queue import SimpleQueue
from threading import Lock
from typing import Any

from scoredle.engine.search.costs import UNLIMITED
from scoredle.engine.search.worker import Worker
from scoredle.errors import ClusterError
from scoredle.game.position import Position
from scoredle.notices import Kind, notify
from scoredle.parallel import POLL_SECONDS, Budget
from scoredle.progress import Stop
from scoredle.solver.limits import Limits
from scoredle.solver.tables import PositionTable
from scoredle.solver.workers import Record, Task, TaskResult, Threads, perform

_CONNECT_SECONDS = 8
_RECOUNT_SECONDS = 2
_FIXED = 2  # guesses in a row, as for pairs
_building = Lock()


class Cluster:
    """Each task carries the position, so that any worker can take it, however late it joins."""

    family = 6

    def __init__(self, client: Any, position: Position, limits: Limits) -> None:
        self.table = PositionTable(position, limits, fixed=_FIXED)
        self._client, self._threads, self._counted = client, 0, -float("inf")
        self._job = version("scoredle"), zlib.compress(pickle.dumps((position, limits.memory)))

    def run(self, tasks: Iterator[Task], record: Record, stop: Stop, budget: Budget) -> None:
        """A cluster makes listings and pairs only, which have no budget."""
        executor = self._client.get_executor(pure=False)
        running: dict[Future[TaskResult], Task] = {}
        while not stop():
            # One more than there are threads, so that a free worker finds a task waiting.
            while len(running) <= self._count_threads() and (task := next(tasks, None)):
                running[executor.submit(_perform_there, *self._job, task)] = task
            if not running:
                return
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                record(running.pop(future), future.result())

    def _count_threads(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            if self._client.status != "running":
                raise ConnectionError
            self._threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
            if not self._threads:
                notify(Kind.NO_WORKERS)
        return self._threads


@contextmanager
def connect(address: str, position: Position, limits: Limits) -> Iterator[Cluster]:
    try:
        import distributed
    except ImportError:
        raise ClusterError(
            "A cluster needs Dask: in Scoredle's folder, run pip install '.[cluster]'"
        ) from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise ClusterError(f"No Dask scheduler answers at {address}: check the address") from None
    with client:
        try:
            # `version` is from the standard library, so it also runs where Scoredle is missing.
            for worker, theirs in client.run(version, "scoredle", on_error="return").items():
                _check_version(worker, theirs, version("scoredle"))
            yield Cluster(client, position, limits)
        except distributed.KilledWorker:
            raise ClusterError(
                "A task keeps killing its workers: allow less memory", setting="memory"
            ) from None
        except (OSError, CancelledError, distributed.client.ClosedClientError):
            raise ClusterError(f"The connection to the scheduler at {address} was lost") from None


def _check_version(worker: str, theirs: object, ours: str) -> None:
    if theirs != ours:
        has = f"Scoredle {theirs}" if isinstance(theirs, str) else "no Scoredle"
        raise ClusterError(f"The worker {worker} has {has}: install version {ours} there")


def _perform_there(client_version: str, job: bytes, task: Task) -> TaskResult:
    from distributed import get_worker

    host = get_worker()
    with _building:
        table, idle = _set_up(client_version, job, host.address, host.state.nthreads)
    worker = idle.get()
    try:
        return perform(table, worker, task, lambda done: UNLIMITED)
    finally:
        idle.put(worker)


@lru_cache(maxsize=1)
def _set_up(
    client_version: str, job: bytes, address: str, threads: int
) -> tuple[PositionTable, SimpleQueue[Worker]]:
    _check_version(address, version("scoredle"), client_version)  # it may have joined late
    position, memory = pickle.loads(zlib.decompress(job))
    local, idle = (
        Threads(position, Limits(threads=threads, memory=memory), fixed=_FIXED),
        SimpleQueue[Worker](),
    )
    for worker in local.workers:
        idle.put(worker)
    return local.table, idle
