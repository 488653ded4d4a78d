"""The exact values of many guesses, or of the best few."""

import time
from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from itertools import islice

import numpy as np

from scoredle.bots.encoding import encode
from scoredle.bots.openers.checkpoint import Checkpoint
from scoredle.bots.openers.cluster import cluster_panel
from scoredle.bots.openers.judge import Finding, Task
from scoredle.bots.openers.panels import Panel, local_panel
from scoredle.engine.search.costs import LOSS, UNLIMITED
from scoredle.engine.splits import measure_splits
from scoredle.errors import IllegalGuessError, ScoredleError
from scoredle.files import FilePath
from scoredle.game.position import Position
from scoredle.game.state import check_unfinished
from scoredle.phrases import duration, quoted
from scoredle.progress import Progress, Reporter
from scoredle.sizes import DEFAULT_MEMORY

_LARGEST_BATCH = 32
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Opener:
    """A guess with the best play found after it. No play beats the `bound_` values."""

    guess: str
    total: int
    losses: int
    mean: float
    win_chance: float
    proven: bool
    bound_mean: float
    bound_win_chance: float


@dataclass(frozen=True)
class Ranking:
    """`proven`: every value is exact, and no guess that is missing belongs in the list."""

    openers: tuple[Opener, ...]
    proven: bool
    prior: str
    prior_note: str


def rank_openers(
    position: Position | None = None,
    *,
    top: int | None = None,
    only: Iterable[str] | None = None,
    seconds_each: float | None = None,
    checkpoint: FilePath | None = None,
    scheduler: str | None = None,
    stop: Callable[[], bool] | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> Ranking:
    """Value the guesses in `only`, by default all legal ones, or prove the best `top` of them.

    Equal values go by the alphabet. A guess that takes over `seconds_each` gets bounds instead.
    `checkpoint` is a file to record results in and to resume from; `scheduler` is Dask's address.
    """
    position = position or Position()
    check_unfinished(position.clues, position.max_guesses)
    if top is not None and top < 1:
        raise ScoredleError(f"Ask for at least 1 opener, not {top}")
    if seconds_each is not None and not seconds_each > 0:
        raise ScoredleError(f"The time for each opener must be above 0 seconds, not {seconds_each}")
    guesses = (
        position.legal if only is None else sorted({_checked(position, word) for word in only})
    )
    record = None if checkpoint is None else Checkpoint(checkpoint, position)
    ranker = _Ranker(_by_promise(position, list(guesses), threads), top, seconds_each, record)

    def should_stop() -> bool:
        if progress:
            progress(ranker.progress)
        return stop is not None and stop()

    if scheduler is None:
        panel = local_panel(position, memory, threads)
    else:
        panel = cluster_panel(scheduler, position, memory)
    with panel as judges:
        # Valuing a guess that loses games is slow, so the best are first sought among the others.
        for cap in (UNLIMITED,) if top is None else (LOSS, UNLIMITED):
            ranker.run(judges, cap, should_stop)
    return ranker.conclude(position)


def _checked(position: Position, word: str) -> str:
    try:
        return position.check_guess(word)
    except IllegalGuessError as error:
        raise IllegalGuessError(f"{quoted(word)} cannot be played here: {error}") from None


def _by_promise(position: Position, guesses: list[str], threads: int | None) -> list[str]:
    letters, _, answers, weights, _ = encode(position)
    numbers = [position.dictionary._index.number_of[guess] for guess in guesses]
    if not numbers:
        raise ScoredleError("There are no openers to rank")
    bits = measure_splits(letters[numbers], letters[answers], weights, threads).bits
    return [guesses[index] for index in np.argsort(-bits, kind="stable")]


class _Ranker:
    """Hands out tasks under an ever tighter limit, and keeps what comes back."""

    def __init__(
        self, guesses: list[str], top: int | None, seconds: float | None, record: Checkpoint | None
    ) -> None:
        self._guesses, self._top, self._seconds, self._record = guesses, top, seconds, record
        self._findings: dict[str, Finding] = {}
        self._order: list[tuple[int, str]] = []  # of those with a strategy, the cheapest first
        self._done = self._searched = 0
        self._started = time.monotonic()
        wanted = set(guesses)
        for finding in record.findings if record else ():
            if finding.guess in wanted:
                self._keep(finding)

    @property
    def progress(self) -> Progress:
        note = "openers settled"
        if self._searched:
            pace = (time.monotonic() - self._started) / self._searched
            note += f"; at this pace {duration(pace * (len(self._guesses) - self._done))} left"
        return Progress(self._done, len(self._guesses), note)

    def run(self, panel: Panel, cap: int, should_stop: Callable[[], bool]) -> None:
        self._done = 0
        batches = self._batches(self._open_tasks(cap), panel.family)
        running: set[Future[list[Finding]]] = set()
        while not should_stop():
            while len(running) < panel.places() and (batch := next(batches, None)):
                running.add(panel.submit(batch))
            if not running:
                return
            finished, running = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            for findings in (future.result() for future in finished):
                if self._record:
                    self._record.add(findings)
                for finding in findings:
                    self._keep(finding)
                self._done += len(findings)
                self._searched += len(findings)

    def conclude(self, position: Position) -> Ranking:
        weight, prior = int(encode(position).weights.sum()), position.dictionary.prior
        best = [self._findings[guess] for _, guess in self._order[: self._top]]
        proven = all(
            self._is_answered(Task(guess, self._limit(guess), None)) for guess in self._guesses
        )
        return Ranking(tuple(_opener(one, weight) for one in best), proven, prior.name, prior.note)

    def _batches(self, tasks: Iterator[Task], family: int) -> Iterator[list[Task]]:
        if self._top is None:
            batches: list[list[Task]] = []
            latest: dict[frozenset[str], list[Task]] = {}
            for task in tasks:
                letters = frozenset(task.guess)
                if letters not in latest or len(latest[letters]) == family:
                    latest[letters] = []
                    batches.append(latest[letters])
                latest[letters].append(task)
            yield from batches
            return
        # Refutations are quick and go in batches, once the first guesses have set the limit.
        while batch := list(islice(tasks, min(1 + self._done // (8 * self._top), _LARGEST_BATCH))):
            yield batch

    def _open_tasks(self, cap: int) -> Iterator[Task]:
        for guess in self._guesses:
            task = Task(guess, min(self._limit(guess), cap), self._seconds)
            if self._is_answered(task):
                self._done += 1
            else:
                yield task

    def _is_answered(self, task: Task) -> bool:
        return task.guess in self._findings and self._findings[task.guess].settles(task)

    def _limit(self, guess: str) -> int:
        """The cost that a guess must stay below to matter. The last place must be valued too."""
        if self._top is None or len(self._order) < self._top:
            return UNLIMITED
        cost, last = self._order[self._top - 1]
        return cost + (guess <= last)

    def _keep(self, finding: Finding) -> None:
        """Join a finding with what was known: the higher lower bound, the cheaper strategy."""
        old = self._findings.get(finding.guess, Finding(finding.guess, 0))
        if old.upper is not None:
            self._order.remove((old.upper, old.guess))
        cheaper = min(finding, old, key=lambda one: one.upper or UNLIMITED)
        joined = cheaper._replace(
            lower=max(finding.lower, old.lower), gave_up_after=finding.gave_up_after
        )
        self._findings[finding.guess] = joined
        if joined.upper is not None:
            insort(self._order, (joined.upper, joined.guess))


def _opener(finding: Finding, weight: int) -> Opener:
    (losses, total), (least_losses, least_total) = (
        divmod(cost or 0, LOSS) for cost in (finding.upper, finding.lower)
    )
    return Opener(
        guess=finding.guess,
        total=finding.total or 0,
        losses=finding.losses or 0,
        mean=total / weight,
        win_chance=1 - losses / weight,
        proven=finding.lower == finding.upper,
        bound_mean=least_total / weight,
        bound_win_chance=1 - least_losses / weight,
    )
