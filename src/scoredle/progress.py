"""How long work reports on itself."""

import time
from collections.abc import Callable

from scoredle.phrases import duration
from scoredle.results import result


@result
class Progress:
    """`done` of `count` steps are finished. `note` is for people, and its wording may change."""

    done: int
    count: int
    note: str


Reporter = Callable[[Progress], None]
Stop = Callable[[], bool]  # asked now and then whether to end early


def time_left(started: float, done: int, to_do: int) -> str:
    """For the end of a note. `started` is a time of `time.monotonic`."""
    pace = (time.monotonic() - started) / max(done, 1)
    return f"; at this pace {duration(pace * to_do)} left" if done > 0 else ""
