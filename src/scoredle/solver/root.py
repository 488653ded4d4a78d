"""The root search, which hands the kernels their tasks and keeps the bounds that they find.

It runs in passes that may be stopped at any time. A narrow pass tries only a few guesses at each
node: it proves nothing, but each cost that it finds is that of a real strategy, an upper bound.
The full pass raises the lower bounds until they meet those.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import LOSS, UNLIMITED
from scoredle.engine.search.overlaps import SHARING_FROM
from scoredle.engine.search.state import NONE, STRICT
from scoredle.engine.search.worker import FULL
from scoredle.parallel import Budget
from scoredle.progress import Progress
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.limits import Limits
from scoredle.solver.openings import Opening
from scoredle.solver.root_moves import RootMoves
from scoredle.solver.tables import PositionTable, pack
from scoredle.solver.workers import Task, TaskResult, Threads, play
from scoredle.trees.tree import PlayedGame, Tree, cost_of

_PROOF_BREADTHS = [6, FULL]
_BUDGET_BREADTHS = [6, 18, FULL]  # the full pass may not get far, so narrow ones matter more
_SMALL = 40  # a node with fewer answers is proven as soon as a narrow pass would be done
_LARGE = 100  # a node with fewer answers is solved before a cap could help
_SECONDS_ALONE = 0.1  # for one thread to prove a group, before all the threads share it
_ANY = np.array([NONE])  # in place of a node's guesses: whichever the kernel finds best


class RootSearch(ABC):
    """Passes over some nodes of one table. A subclass says which, and what they add up to."""

    def __init__(self, workers: Threads, limits: Limits, nodes: Iterable[RootMoves]) -> None:
        self._workers, self._limits, self._table = workers, limits, workers.table
        self._nodes = {node.path: node for node in nodes}
        self._breadths = _BUDGET_BREADTHS if limits.work else _PROOF_BREADTHS

    def run(self) -> list[Value]:
        # Step 1. Whatever the limits, find a strategy to show.
        first = self._tasks(self._nodes.values(), 1, UNLIMITED)
        self._workers.run(first, self._record, lambda: False, Budget())

        # Step 2. Improve on it with wider passes, the last of which proves.
        budget = Budget(self._limits.work, self._limits.budget)
        for breadth in self._breadths:
            for tasks in self._pass(breadth):
                self._workers.run(tasks, self._record, self._should_stop, budget)
        return self.values()

    @abstractmethod
    def values(self) -> list[Value]:
        """What is known so far, the best first."""

    def tree(self, familiar_ties: bool = False) -> Tree:
        """The best strategy found."""
        familiar_ties |= self._table.position.dictionary.lexicon.answers_must_fit
        return Tree(sorted(self._games(familiar_ties), key=lambda game: game.answer))

    def _pass(self, breadth: int) -> Iterator[Iterator[Task]]:
        """Rounds of tasks. Each round is finished before the next begins."""
        # Threads finish soonest if they start with the large groups; a budget goes furthest on
        # the small ones.
        nodes = list(self._nodes.values())[:: 1 if self._limits.work is None else -1]
        if breadth == FULL and (hopeful := list(filter(may_avoid_losses, nodes))):
            yield self._tasks(hopeful, breadth, LOSS)
        yield self._tasks(nodes, breadth, UNLIMITED)

    def _tasks(self, nodes: Iterable[RootMoves], breadth: int, cap: int) -> Iterator[Task]:
        for node in nodes:
            own = FULL if breadth > 1 and len(node.answers) < _SMALL else breadth
            for guesses, limits in node.open(self._batches(node, own, cap), cap):
                yield Task(node.path, guesses, limits, own)

    def _batches(self, node: RootMoves, breadth: int, cap: int) -> Iterator[Ints]:
        return node.batches(breadth, cap)

    def _record(self, task: Task, outcome: TaskResult) -> None:
        self._nodes[task.path].narrow(outcome.guesses, outcome.lower, outcome.upper, task.breadth)

    def _games(self, familiar_ties: bool) -> Iterator[PlayedGame]:
        table, worker = self._table, self._workers.workers[0]
        for node in self._nodes.values():
            guess, found_at = node.best
            spent = len(node.path) * int(table.weights[node.answers].sum())
            # A narrow search that the memo has forgotten may not find the same strategy again.
            for breadth in (found_at, FULL) if node.settled.all() else (found_at,):
                worker.begin(breadth)
                games = list(play(table, worker, node.path, node.answers, guess, familiar_ties))
                if pack(cost_of(games, table.position.dictionary)) - spent <= node.upper.min():
                    break
            yield from games

    def _should_stop(self) -> bool:
        stop = self._limits.should_stop()  # first, so that Ctrl-C is caught once a best is shown
        if self._limits.progress:
            (done, count, note), best = self._settled(), self.values()[0]
            note += f"; best so far {self._table.position.dictionary.capitals(best.guess)}"
            wins = f", wins {best.cost.win_chance:.2%}" if best.cost.losses else ""
            self._limits.progress(Progress(done, count, f"{note} {best.cost.mean:.4f}{wins}"))
        return stop

    @abstractmethod
    def _settled(self) -> tuple[int, int, str]:
        """How many of how many things are settled, and what they are called."""


class BestGuesses(RootSearch):
    """The best `top` of `guesses`, by default of all that tell anything.

    Equal costs go to the lower `ties[guess]`. Strategies that are `known` beforehand set the first
    limits, but `tree` cannot give them.
    """

    def __init__(
        self,
        workers: Threads,
        limits: Limits,
        guesses: list[str] | None = None,
        *,
        top: int = 1,
        ties: Ints | None = None,
        known: Iterable[Value] = (),
    ) -> None:
        self._root = root_moves(workers.table, guesses, top, ties)
        super().__init__(workers, limits, [self._root])
        for value in known:
            if (guess := self._table.guesses([value.guess]))[0] in self._root:
                _narrow(self._root, guess, value.bounds)
                if value.bounds.exact:  # a better limit than narrow passes would find
                    self._breadths = [FULL]

    def values(self) -> list[Value]:
        return ranked_values(self._table, self._root)

    def _batches(self, node: RootMoves, breadth: int, cap: int) -> Iterator[Ints]:
        if breadth == FULL:
            return sharing_batches(self._table, node, cap)
        return super()._batches(node, breadth, cap)

    def _settled(self) -> tuple[int, int, str]:
        return int(self._root.settled.sum()), len(self._root.guesses), "guesses settled"


class OpeningSearch(RootSearch):
    """The value of some fixed first words: the sum of their groups, each searched by itself.

    What is `known` of the groups of a single word, by their patterns, is not searched again. But
    `tree` cannot give those strategies.
    """

    def __init__(
        self,
        workers: Threads,
        limits: Limits,
        words: Sequence[str],
        known: Mapping[str, Bounds] | None = None,
    ) -> None:
        self._guess, self._opening = words[0], Opening(workers.table, words)
        super().__init__(workers, limits, ())
        workers.workers[0].begin(FULL)
        for path, answers, _ in self._opening.groups:
            bound, is_exact = workers.workers[0].bound(path)
            floor = np.array([bound], np.int64)
            group = self._nodes[path] = RootMoves(path, answers, _ANY, floor, 1, _ANY)
            if is_exact:
                group.narrow(_ANY, floor, floor, FULL)
            elif known and (bounds := known.get(self._table.pattern(*path[0]))):
                _narrow(group, _ANY, bounds)

    def values(self) -> list[Value]:
        lower = self._opening.spent + sum(node.lower.min() for node in self._nodes.values())
        upper = self._opening.spent + sum(node.bar for node in self._nodes.values())
        return [Value(self._guess, Bounds(self._table.unpack(lower), self._table.unpack(upper)))]

    def outlooks(self) -> dict[str, float]:
        """The guesses to go after each pattern of a single word."""
        table = self._table
        return {
            table.pattern(*path[0]): node.bar % LOSS / int(table.weights[node.answers].sum())
            for path, node in self._nodes.items()
        }

    def _games(self, familiar_ties: bool) -> Iterator[PlayedGame]:
        yield from super()._games(familiar_ties)
        yield from self._opening.wins

    def _pass(self, breadth: int) -> Iterator[Iterator[Task]]:
        if breadth == FULL and len(self._workers.workers) > 1:
            tasks = self._tasks(self._nodes.values(), FULL, UNLIMITED)
            yield (task._replace(seconds=_SECONDS_ALONE) for task in tasks)
            self._share_open_groups()
        yield from super()._pass(breadth)

    def _share_open_groups(self) -> None:
        """List the guesses of each group that is not yet proven, so that all workers can try some.

        NONE then stands for the strategy so far.
        """
        workers = self._workers.workers
        for path, old in self._nodes.items():
            if not old.settled.all() and self._table.left - len(path) > 1:
                workers[0].begin(FULL)
                listed, merits = workers[0].packed_guesses(path)
                guesses = np.append(NONE, listed)
                floors = np.append(0, self._table.floors(path, old.answers, merits))
                floors = np.maximum(floors, old.lower)
                new = RootMoves(path, old.answers, guesses, floors, 1, np.arange(len(guesses)))
                new.narrow(old.guesses, old.upper, old.upper, old.best[1])
                self._nodes[path] = new

    def _settled(self) -> tuple[int, int, str]:
        done = sum(bool(node.settled.all()) for node in self._nodes.values())
        return done, len(self._nodes), "groups proven"


def root_moves(
    table: PositionTable, guesses: list[str] | None, top: int, ties: Ints | None
) -> RootMoves:
    numbers = table.useful_guesses if guesses is None else np.sort(table.guesses(guesses))
    everything = np.arange(len(table.weights))
    floors = table.floors((), everything, table.merits[numbers])
    ranks = numbers if ties is None else ties[numbers]
    return RootMoves((), everything, numbers, floors, top, ranks)


def sharing_batches(
    table: PositionTable, root: RootMoves, cap: int, small: bool = False
) -> Iterator[Ints]:
    """Guesses with the same common letters can share work: see `overlaps` and `parts`."""
    if table.mode == STRICT or len(root.answers) < SHARING_FROM:
        return root.batches(FULL, cap)
    return root.alike_batches(cap, table.by_features(root.guesses), table.workers, small)


def ranked_values(table: PositionTable, root: RootMoves) -> list[Value]:
    return [
        Value(table.word(guess), Bounds(*map(table.unpack, (low, high))), table.unpack(rivals))
        for guess, low, high, rivals in root.ranking()
    ]


def may_avoid_losses(node: RootMoves) -> bool:
    """Valuing a guess that loses games is slow, so such a node first looks among the others."""
    return node.bar >= LOSS and len(node.answers) >= _LARGE and node.top < len(node.guesses)


def _narrow(node: RootMoves, guess: Ints, bounds: Bounds) -> None:
    lower, upper = np.array([[pack(bounds.lower)], [pack(bounds.upper)]], np.int64)
    node.narrow(guess, lower, upper, FULL)
