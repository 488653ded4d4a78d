"""Where a server's searches and readings run."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from scoredle.parallel.budget import Budget
from scoredle.parallel.processes import LOWEST_PRIORITY, Processes
from scoredle.parallel.threads import thread_count
from scoredle.solver.limits import Effort, Limits
from scoredle.web.queues import RUNNING, JobQueue

_PUBLIC_WAITING = 200
_MOST_WORK = 12_000_000_000  # of a visitor's request, after which the rest is estimated


class _Kind(NamedTuple):
    effort: Effort
    niceness: int
    seconds: float | None  # of the processor, after which a job moves on to the next lane


_RECALL, _BRIEF, _LONG = (
    _Kind(Effort.RECALL, 5, 1),
    _Kind(Effort.BRIEF, 5, 2),
    _Kind(Effort.ANY, LOWEST_PRIORITY, None),
)


@dataclass(frozen=True)
class Lane:
    """A queue, with the limits of its jobs and any helper processes for them."""

    queue: JobQueue
    limits: Limits
    processes: Processes | None = None

    def close(self) -> None:
        self.queue.close()
        if self.processes:
            self.processes.close()


def private_lanes(limits: Limits) -> list[Lane]:
    """One for searches, and one for long work, which must never keep a search waiting."""
    return [Lane(JobQueue(), limits), Lane(JobQueue(1), limits)]


def public_lanes(limits: Limits) -> list[Lane]:
    """A job goes through them until one can finish it, so none waits behind a longer one.

    Searches side by side serve more players than one on all threads.
    """

    def lane(count: int, kind: _Kind) -> Lane:
        # A helper gets a copy of the budget, so each job has all of it.
        own = replace(limits, threads=1, effort=kind.effort, budget=Budget(_MOST_WORK))
        helpers = Processes(count, limits.memory, kind.niceness, kind.seconds)
        return Lane(JobQueue(count, _PUBLIC_WAITING, gives_way=False), own, helpers)

    running = max(thread_count(limits.threads), RUNNING)
    # A job is not known to be long until it has overrun, so the brief lane has places to spare.
    return [lane(running, _RECALL), lane(2 * running, _BRIEF), lane(running // 2, _LONG)]
