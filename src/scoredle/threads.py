"""How many threads to use."""

import os

from scoredle.errors import ScoredleError

_ALWAYS_ALLOWED = 8  # more threads than processors gain nothing, and each takes memory


def thread_count(threads: int | None) -> int:
    """`threads` within reason, or by default one for each processor that this process may use."""
    has_affinity = hasattr(os, "sched_getaffinity")
    processors = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    if threads is not None and threads < 1:
        raise ScoredleError(f"The number of threads must be at least 1, not {threads}")
    return min(threads or processors, max(processors, _ALWAYS_ALLOWED))
