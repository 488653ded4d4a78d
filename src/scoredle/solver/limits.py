"""What a search may spend."""

import time
from dataclasses import dataclass, field, replace

from scoredle.errors import ScoredleError
from scoredle.game.boards import AnyPosition
from scoredle.game.position import word_sets
from scoredle.parallel import Budget, thread_count
from scoredle.progress import Reporter, Stop
from scoredle.rules.modes import Mode
from scoredle.sizes import DEFAULT_MEMORY


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Without any, a search goes on until it has a proof.

    `work` is for each search, in the units of a Budget, and `budget` is for all of them together.
    `seconds` run from now; `seconds_each` from the start of each guess.
    """

    work: int | None = None
    budget: Budget = field(default_factory=Budget)
    seconds: float | None = None
    seconds_each: float | None = None
    stop: Stop | None = None
    threads: int | None = None
    memory: int = DEFAULT_MEMORY
    progress: Reporter | None = None
    _started: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        thread_count(self.threads)  # refuses a bad number even where nothing has to be searched
        if self.memory < 0:
            raise ScoredleError("The memory cannot be less than 0", setting="memory")
        if self.seconds is not None and not self.seconds >= 0:
            raise ScoredleError(f"The time must be 0 seconds or more, not {self.seconds}")
        if self.seconds_each is not None and not self.seconds_each > 0:
            raise ScoredleError(
                f"The time for each opener must be above 0 seconds, not {self.seconds_each}"
            )

    def lasting(self, seconds: float) -> "Limits":
        return replace(self, seconds=seconds, _started=time.monotonic())

    def should_stop(self) -> bool:
        is_late = self.seconds is not None and time.monotonic() - self._started >= self.seconds
        return is_late or (self.stop is not None and self.stop())


def table_work(position: AnyPosition) -> int:
    """About what it takes to score every word against the candidates."""
    candidates = sum(word_sets(board).candidates.bit_count() for board in position.boards)
    return len(position.dictionary) * candidates


def budget_for(position: AnyPosition) -> int:
    """The work for each search while a player waits. A billion units take about 0.6 s.

    Nearly all positions need a small part of it. Where the mode restricts play, the few that need
    more are common enough to wait for.
    """
    return 2_500_000_000 if position.mode is Mode.NORMAL else 10_000_000_000
