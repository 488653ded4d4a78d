"""Who does a root search's tasks: the interface, and the threads of this process."""

import time
from collections.abc import Callable, Iterable, Iterator
from threading import Lock
from typing import NamedTuple, Protocol

import numpy as np

from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import UNLIMITED
from scoredle.engine.search.memo import Memo, new_memo
from scoredle.engine.search.state import NONE
from scoredle.engine.search.worker import FULL, Allowance, Path, Worker
from scoredle.game.position import Position
from scoredle.parallel import Budget, side_by_side
from scoredle.progress import Stop
from scoredle.solver.limits import Limits
from scoredle.solver.partners import best_partners
from scoredle.solver.tables import PositionTable, pack
from scoredle.trees.tree import Cost, PlayedGame, cost_of
from scoredle.words.dictionary import Dictionary

_QUICK_BREADTH = 2
_WORK_PER_SECOND = 1e9  # less than any machine does, so that a deadline is looked at in time


class Task(NamedTuple):
    """Value each guess at the node `path`, if it costs less than its limit. NONE is any guess.

    Each guess may take `seconds`. Those that are `listed` are for a listing, which counts games.
    With `pairs`, find so many of the one guess's best partners instead: see `TaskResult`.
    """

    path: Path
    guesses: Ints
    limits: Ints
    breadth: int
    listed: bool = False
    seconds: float | None = None
    whole: bool = False  # do not pack the node's guesses first
    pairs: int = 0


class TaskResult(NamedTuple):
    """Packed bounds for each guess of a task. They hold however it ended.

    For pairs, `guesses` are the partners, `upper` their costs, and `lower` one bound on all others.
    """

    guesses: Ints
    lower: Ints
    upper: Ints
    counts: dict[int, Cost]  # of a listed guess's strategy, with each game counting once
    timed_out: list[int]


Record = Callable[[Task, TaskResult], None]


class Workers(Protocol):
    table: PositionTable
    family: int  # up to so many anagrams go in one task, since they share their largest groups

    def run(self, tasks: Iterator[Task], record: Record, stop: Stop, budget: Budget) -> None:
        """Draw tasks as workers come free, and record their outcomes, one call at a time."""


class Threads:
    """Workers on one position's table. Their `memo` may be that of other positions too."""

    family = 1

    def __init__(
        self,
        position: Position,
        limits: Limits,
        extra: Iterable[str] = (),
        fixed: int = 1,
        memo: Memo | None = None,
    ) -> None:
        self.table = PositionTable(position, limits, extra, fixed)
        self.memo = memo or new_memo(limits.memory)
        self.workers = [Worker(self.table, n, self.memo) for n in range(self.table.workers)]
        self.workers[0].bound(())  # compiles on this thread, where Ctrl-C is heard

    @property
    def nodes(self) -> int:
        return sum(worker.nodes for worker in self.workers)

    def run(self, tasks: Iterator[Task], record: Record, stop: Stop, budget: Budget) -> None:
        lock = Lock()

        def serve(worker: Worker, is_cancelled: Stop) -> None:
            def allowance(done: int) -> int:
                budget.spend(done)
                return 0 if is_cancelled() else budget.left

            while allowance(0):
                with lock:
                    if (task := next(tasks, None)) is None:
                        return
                outcome = perform(self.table, worker, task, allowance)
                with lock:
                    record(task, outcome)

        try:
            list(side_by_side(serve, self.workers, len(self.workers), stop))
        finally:
            for worker in self.workers:
                worker.begin(FULL)  # its allowance leads back here, which would keep the memo alive


def warm_up(dictionary: Dictionary) -> None:
    """Load the search, or compile it, on this thread, where Ctrl-C is heard."""
    Threads(Position(Dictionary(dictionary.words[:1])), Limits(threads=1, memory=1 << 20))


def perform(table: PositionTable, worker: Worker, task: Task, allowance: Allowance) -> TaskResult:
    """All that a thread, or a cluster's worker, ever does."""
    if task.pairs:
        worker.begin(FULL, allowance)
        found, costs, lower = best_partners(
            table, worker, task.guesses[0], task.limits[0], task.pairs
        )
        return TaskResult(found, np.array([lower]), costs, {}, [])
    count = len(task.guesses)
    outcome = TaskResult(task.guesses, np.zeros(count, np.int64), np.full(count, UNLIMITED), {}, [])
    # Before the first clue every letter tells something, and packing would drop nothing.
    is_informed = bool(task.path or table.position.clues)
    packs = task.breadth == FULL and table.left > 2 and is_informed and task.guesses[0] != NONE
    packs &= not task.whole
    late = []
    for some in [np.s_[at : at + 1] for at in range(count)] if task.seconds else [np.s_[:]]:
        guesses, limits = task.guesses[some], task.limits[some]
        worker.begin(task.breadth, _until(task.seconds, allowance) if task.seconds else allowance)
        costs, finished = worker.try_guesses(task.path, guesses, limits, packs)
        outcome.lower[some] = costs if task.breadth == FULL else 0  # narrow searches prove nothing
        outcome.upper[some][:finished] = np.where(costs < limits, costs, UNLIMITED)[:finished]
        if worker.stopped and not allowance(0):
            break
        late += guesses[finished:].tolist()
    if task.listed:
        _count_games(table, worker, outcome, late, allowance)
    return outcome


def _count_games(
    table: PositionTable, worker: Worker, outcome: TaskResult, late: list[int], allowance: Allowance
) -> None:
    """Add the plain counts, and a quick strategy for each guess that ran out of time."""
    for index, guess in enumerate(outcome.guesses.tolist()):
        is_valued = outcome.upper[index] < UNLIMITED
        if is_valued and table.weights[0] == 1:
            outcome.counts[guess] = table.unpack(outcome.upper[index])
        elif is_valued or guess in late:
            worker.begin(FULL if is_valued else _QUICK_BREADTH, allowance)
            games = list(play(table, worker, (), np.arange(len(table.weights)), guess))
            if worker.stopped:
                outcome.upper[index:] = UNLIMITED
                return
            # The bound and the counts come from the same games, so they cannot disagree.
            outcome.upper[index] = pack(cost_of(games, table.position.dictionary))
            outcome.counts[guess] = cost_of(games)
            outcome.timed_out.extend([guess] * (not is_valued))


def play(
    table: PositionTable,
    worker: Worker,
    path: Path,
    answers: Ints,
    guess: int = NONE,
    familiar_ties: bool = False,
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
    if familiar_ties and path and len(answers) > 1 and table.is_rare[guess]:
        guess = _familiar_equal(table, worker, path, guess)
    if table.answer_of[guess] in answers:
        yield PlayedGame(table.word(guess), (*earlier, table.word(guess)))
    for group in table.groups(guess, answers):
        below = (*path, (guess, int(group[0])))
        yield from play(table, worker, below, group, NONE, familiar_ties)


def _familiar_equal(table: PositionTable, worker: Worker, path: Path, guess: int) -> int:
    """A familiar guess that costs no more at a node, or else this one."""
    (cost,), _ = worker.try_guesses(path, np.array([guess]), np.array([UNLIMITED]), False)
    rivals = np.append(np.flatnonzero(worker.legal_guesses(path) & ~table.is_rare), guess)
    costs, finished = worker.try_guesses(path, rivals, np.full(len(rivals), cost + 1), False)
    return int(next(iter(rivals[:finished][costs[:finished] <= cost]), guess))


def _until(seconds: float, allowance: Allowance) -> Allowance:
    deadline = time.monotonic() + seconds
    return lambda done: int(min(allowance(done), _WORK_PER_SECOND * (deadline - time.monotonic())))
