"""Who does a root search's tasks: the interface, and the threads of this process."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager
from copy import copy
from threading import TIMEOUT_MAX, Event, Lock, Timer
from typing import NamedTuple, Protocol

import numpy as np

from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import UNLIMITED
from scoredle.engine.search.memo import new_memo
from scoredle.engine.search.state import NONE
from scoredle.engine.search.worker import FULL, Path, Worker
from scoredle.game.position import Position
from scoredle.progress import Stop
from scoredle.solver.limits import Limits
from scoredle.solver.tables import PositionTable, pack
from scoredle.trees.costs import Cost
from scoredle.trees.tree import PlayedGame, cost_of
from scoredle.words.dictionary import Dictionary

POLL_SECONDS = 0.05
_QUICK_BREADTH = 2


class Task(NamedTuple):
    """Value each guess at the node `path`, if it costs less than its limit. NONE is any guess.

    `work` is the reading of the worker's counter at which to stop. `listed` guesses are for a
    listing: each may take `seconds`, and its games are counted.
    """

    path: Path
    guesses: Ints
    limits: Ints
    breadth: int
    work: int = UNLIMITED
    listed: bool = False
    seconds: float | None = None
    whole: bool = False  # do not pack the node's guesses first


class Outcome(NamedTuple):
    """Packed bounds for each guess of a task. They hold however it ended."""

    guesses: Ints
    lower: Ints
    upper: Ints
    counts: dict[int, Cost]  # of a listed guess's strategy, with each game counting once
    timed_out: list[int]


Record = Callable[[Task, Outcome], None]


class Workers(Protocol):
    table: PositionTable
    family: int  # up to so many anagrams go in one task, since they share their largest groups

    def run(self, tasks: Iterator[Task], record: Record, should_stop: Stop) -> None:
        """Draw tasks as workers come free, and record their outcomes, one call at a time."""


class Threads:
    """Workers on one table and one memo, which outlast a search."""

    family = 1

    def __init__(
        self, position: Position, limits: Limits, extra: Iterable[str] = (), fixed: int = 1
    ) -> None:
        self.table, self._memory = PositionTable(position, limits, extra, fixed), limits.memory
        self.workers = self._new_workers()
        self.workers[0].bound(())  # compiles on this thread, where Ctrl-C is heard

    @property
    def nodes(self) -> int:
        return sum(worker.nodes for worker in self.workers)

    def afresh(self) -> "Threads":
        """Others on the same table, which remember nothing. Only one set may work at a time."""
        others = copy(self)
        others.workers = self._new_workers()
        return others

    def _new_workers(self) -> list[Worker]:
        memo = new_memo(self._memory)
        return [Worker(self.table, number, memo) for number in range(self.table.workers)]

    def run(self, tasks: Iterator[Task], record: Record, should_stop: Stop) -> None:
        lock, halted = Lock(), Event()

        def draw() -> Task | None:
            with lock:
                return None if halted.is_set() else next(tasks, None)

        def serve(worker: Worker) -> None:
            while task := draw():
                outcome = perform(self.table, worker, task)
                with lock:
                    record(task, outcome)
                if worker.work > task.work:
                    return

        if should_stop():
            return
        with ThreadPoolExecutor(len(self.workers)) as pool:
            running = {pool.submit(serve, worker) for worker in self.workers}
            try:
                while running and not should_stop():
                    finished, running = wait(running, POLL_SECONDS, FIRST_EXCEPTION)
                    for future in finished:
                        future.result()
            finally:
                halted.set()
                while not all(future.done() for future in running):
                    for worker in self.workers:
                        worker.interrupt()
                    wait(running, POLL_SECONDS / 10)
        for future in running:
            future.result()


def warm_up(dictionary: Dictionary) -> None:
    """Load the search, or compile it, on this thread, where Ctrl-C is heard."""
    Threads(Position(Dictionary(dictionary.words[:1])), Limits(threads=1, memory=1 << 20))


def perform(table: PositionTable, worker: Worker, task: Task) -> Outcome:
    """All that a thread, or a cluster's worker, ever does."""
    count = len(task.guesses)
    outcome = Outcome(task.guesses, np.zeros(count, np.int64), np.full(count, UNLIMITED), {}, [])
    # Before the first clue every letter tells something, and packing would drop nothing.
    is_informed = bool(task.path or table.position.clues)
    packs = task.breadth == FULL and table.left > 2 and is_informed and task.guesses[0] != NONE
    packs &= not task.whole
    late = []
    for some in [np.s_[at : at + 1] for at in range(count)] if task.seconds else [np.s_[:]]:
        guesses, limits = task.guesses[some], task.limits[some]
        with _deadline(worker.begin(task.breadth, task.work), task.seconds) as is_late:
            costs, finished = worker.try_guesses(task.path, guesses, limits, packs)
        outcome.lower[some] = costs if task.breadth == FULL else 0  # narrow searches prove nothing
        outcome.upper[some][:finished] = np.where(costs < limits, costs, UNLIMITED)[:finished]
        if worker.stopped and not is_late():
            break
        late += guesses[finished:].tolist()
    if task.listed:
        _count_games(table, worker, outcome, late)
    return outcome


def _count_games(table: PositionTable, worker: Worker, outcome: Outcome, late: list[int]) -> None:
    """Add the plain counts, and a quick strategy for each guess that ran out of time."""
    for index, guess in enumerate(outcome.guesses.tolist()):
        is_valued = outcome.upper[index] < UNLIMITED
        if is_valued and table.weights[0] == 1:
            outcome.counts[guess] = table.unpack(outcome.upper[index])
        elif is_valued or guess in late:
            worker.begin(FULL if is_valued else _QUICK_BREADTH)
            games = list(play(table, worker, (), np.arange(len(table.weights)), guess))
            if worker.stopped:
                outcome.upper[index:] = UNLIMITED
                return
            # The bound and the counts come from the same games, so they cannot disagree.
            outcome.upper[index] = pack(cost_of(games, table.position.dictionary))
            outcome.counts[guess] = cost_of(games)
            outcome.timed_out.extend([guess] * (not is_valued))


def play(
    table: PositionTable, worker: Worker, path: Path, answers: Ints, guess: int = NONE
) -> Iterator[PlayedGame]:
    """The games below a node, with `guess` played there and the worker's choices after it."""
    earlier = tuple(table.word(played) for played, _ in path)
    if len(path) == table.left:
        yield from (PlayedGame(table.word(table.guess_of[lost]), earlier) for lost in answers)
        return
    if guess == NONE and len(answers) > 2:
        guess = worker.best_guess(path)
    if guess == NONE:  # a closed form, or all that is left once the worker is stopped
        guess = int(table.guess_of[answers[0]])
    if table.answer_of[guess] in answers:
        yield PlayedGame(table.word(guess), (*earlier, table.word(guess)))
    for group in table.groups(guess, answers):
        yield from play(table, worker, (*path, (guess, int(group[0]))), group)


@contextmanager
def _deadline(interrupt: Callable[[], None], seconds: float | None) -> Iterator[Stop]:
    """Calls `interrupt` after `seconds`, and gives a function that tells whether it has."""
    fired = Event()
    if seconds is None:
        yield fired.is_set
        return

    def fire() -> None:
        fired.set()
        interrupt()

    timer = Timer(min(seconds, TIMEOUT_MAX), fire)
    timer.start()
    try:
        yield fired.is_set
    finally:
        timer.cancel()
