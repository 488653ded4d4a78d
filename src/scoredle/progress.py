"""How long work reports on itself."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from scoredle.errors import ScoredleError


@dataclass(frozen=True)
class Progress:
    """`done` of `count` steps are finished. `note` is for people, and its wording may change."""

    done: int
    count: int
    note: str


Reporter = Callable[[Progress], None]


def stopping(seconds: float | None, stop: Callable[[], bool] | None) -> Callable[[], bool]:
    """Gives a function that turns true `seconds` from now, or when `stop()` does."""
    if seconds is not None and not seconds >= 0:
        raise ScoredleError(f"The time must be 0 seconds or more, not {seconds}")
    deadline = time.monotonic() + (float("inf") if seconds is None else seconds)
    return lambda: (stop is not None and stop()) or time.monotonic() >= deadline
