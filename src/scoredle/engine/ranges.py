"""Running a kernel on ranges of its items, side by side."""

from collections.abc import Callable

from scoredle.engine.lanes import LANES
from scoredle.parallel import side_by_side, thread_count

# About a millisecond of work is worth a hand-over; about 50 keep Ctrl-C prompt.
_MIN_CELLS = 1_000_000
_MAX_CELLS = 25_000_000


def over_ranges(
    work: Callable[[int, int], None], count: int, cells_each: int, threads: int | None
) -> None:
    """Call `work(start, stop)` on ranges that cover `count` items and start on whole vectors."""
    threads = thread_count(threads)
    cells = min(max(count * cells_each // threads, _MIN_CELLS), _MAX_CELLS)
    step = (cells // (cells_each * LANES) + 1) * LANES
    ranges = [(start, min(start + step, count)) for start in range(0, count, step)]
    list(side_by_side(lambda bounds, _: work(*bounds), ranges, min(threads, len(ranges))))
