"""The root search: the values of a position's best few guesses, or of named ones.

`solve`, `hint`, `review`, `openers` and the page all come here, and differ only in their limits.
It runs in passes that may be stopped at any time. A narrow pass tries only a few guesses at each
node: it proves nothing, but each cost that it finds is that of a real strategy, an upper bound.
The full pass raises the lower bounds until they meet those.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import LOSS, UNLIMITED, least_cost
from scoredle.engine.search.state import NONE
from scoredle.engine.search.worker import FULL, Path
from scoredle.phrases import duration
from scoredle.progress import Progress, Stop
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.limits import Limits
from scoredle.solver.openings import Opening
from scoredle.solver.standings import Standings
from scoredle.solver.tables import PositionTable, pack
from scoredle.solver.workers import Outcome, Task, Threads, Workers, play
from scoredle.trees.costs import Cost
from scoredle.trees.tree import PlayedGame, Tree, cost_of

if TYPE_CHECKING:  # it loads Pydantic
    from scoredle.solver.checkpoint import Checkpoint

_PROOF_BREADTHS = (1, 6, FULL)
_BUDGET_BREADTHS = (1, 6, 18, FULL)  # the full pass may not get far, so narrow ones matter more
_LARGE = 100  # a node with fewer answers is solved before a second worker or a cap could help


def useful_guesses(table: PositionTable) -> Ints:
    """The legal guesses that tell anything, by falling merit."""
    useful = table.legal & (table.merits > table.weights[0])
    return np.flatnonzero(useful & (table.answer_of != NONE) if table.left == 1 else useful)


class RootSearch:
    """Searches for the best `top` of `guesses`, by default of all that tell anything.

    An `opening` is valued like a single guess.

    Equal costs go to the lower `ties[guess]`. Strategies that are `known` beforehand set the first
    limits, but `tree` cannot give them. A `listing` values each guess whole, in one pass, so that
    any worker can take it, its games are counted, and a `checkpoint` can record it.
    """

    def __init__(
        self,
        workers: Workers,
        limits: Limits,
        guesses: list[str] | None = None,
        *,
        opening: Sequence[str] = (),
        top: int = 1,
        ties: Ints | None = None,
        known: Iterable[Value] = (),
        listing: bool = False,
        checkpoint: "Checkpoint | None" = None,
    ) -> None:
        self._workers, self._limits, self._table = workers, limits, workers.table
        self._listing, self._checkpoint = listing, checkpoint
        self._counts: dict[int, Cost] = {}
        table, everything = self._table, np.arange(len(self._table.weights))
        guesses = list(opening[:1]) or guesses
        numbers = useful_guesses(table) if guesses is None else np.sort(table.guesses(guesses))
        floors = self._floors((), everything, table.merits[numbers])
        ranks = numbers if ties is None else ties[numbers]
        self._root = Standings((), everything, numbers, floors, top, ranks)
        self._nodes = {self._root.path: self._root}
        # A single guess is the sum of its groups, which can be searched side by side.
        self._is_split = guesses is not None and len(guesses) == 1 and not listing
        if guesses and self._is_split:
            self._opening = Opening(table, opening or guesses)
            self._nodes = {group.path: group for group in self._groups()}
        self._has_proof = False
        for value in known:
            self._has_proof |= value.bounds.exact
            if (guess := table.guesses([value.guess]))[0] in self._root:
                self._root.narrow(
                    guess, np.array([pack(value.bounds.lower)]), np.array([pack(value.cost)]), FULL
                )
        for outcome in checkpoint.outcomes(table, limits.seconds_each) if checkpoint else ():
            if outcome.guesses[0] in self._root:
                self._learn(self._root, outcome, FULL)
        self._started = time.monotonic(), int(self._root.settled.sum())

    def run(self) -> list[Value]:
        """The best guesses, the best first. Only a listing that was stopped may have too few."""
        # Step 1. Whatever the limits, find a strategy to show.
        breadths = _PROOF_BREADTHS if self._limits.work is None else _BUDGET_BREADTHS
        if not self._listing:
            self._pass(breadths[0], UNLIMITED, lambda: False)

        # Step 2. Improve on it with wider passes, the last of which proves. A value that is
        # proven already is a better limit than narrow passes would find.
        work = self._limits.work
        work = UNLIMITED if work is None else min(self._threads.workers[0].work + work, UNLIMITED)
        for breadth in [FULL] if self._listing or self._has_proof else breadths[1:]:
            self._pass(breadth, work, self._should_stop)
        return self._values()

    def counts(self, guess: str) -> Cost:
        """The cost of a listed guess's strategy, with each game counting once."""
        return self._counts[int(self._table.guesses([guess])[0])]

    def tree(self) -> Tree:
        """The best strategy found."""
        games = [game for node in self._nodes.values() for game in self._games(node)]
        games += self._opening.wins if self._is_split else []
        return Tree(sorted(games, key=lambda game: game.answer))

    @property
    def _threads(self) -> Threads:
        assert isinstance(self._workers, Threads), "a cluster makes listings only"
        return self._workers

    def _pass(self, breadth: int, work: int, should_stop: Stop) -> None:
        if breadth == FULL and self._is_split:
            self._share_large_groups()
        # Threads finish soonest if they start with the large groups; a budget goes furthest on
        # the small ones.
        nodes = list(self._nodes.values())[:: 1 if work == UNLIMITED else -1]
        # Valuing a guess that loses games is slow, so first look among those that lose none.
        hopeful = [
            node
            for node in nodes
            if breadth == FULL and node.bar >= LOSS and len(node.answers) >= _LARGE
            if node.top < len(node.guesses)
        ]
        for cap, some in ((LOSS, hopeful), (UNLIMITED, nodes)):
            tasks = (task for node in some for task in self._tasks(node, breadth, cap, work))
            if some:
                self._workers.run(tasks, self._record, should_stop)

    def _tasks(self, node: Standings, breadth: int, cap: int, work: int) -> Iterator[Task]:
        wants_all = node.top >= len(node.guesses) and self._workers.family > 1
        batches = self._families() if wants_all else node.batches(breadth, cap)
        for guesses, limits in node.open(batches, cap):
            seconds = self._limits.seconds_each
            yield Task(node.path, guesses, limits, breadth, work, self._listing, seconds)

    def _record(self, task: Task, outcome: Outcome) -> None:
        if self._checkpoint:
            self._checkpoint.add(self._table, outcome, task.seconds)
        self._learn(self._nodes[task.path], outcome, task.breadth)

    def _learn(self, node: Standings, outcome: Outcome, breadth: int) -> None:
        improved = node.narrow(outcome.guesses, outcome.lower, outcome.upper, breadth)
        node.give_up(outcome.timed_out)
        if self._listing:
            self._counts.update((guess, outcome.counts[guess]) for guess in improved)

    def _values(self) -> list[Value]:
        table, root = self._table, self._root
        if self._is_split:
            lower = self._opening.spent + sum(node.lower.min() for node in self._nodes.values())
            upper = self._opening.spent + sum(node.bar for node in self._nodes.values())
            bounds = Bounds(table.unpack(lower), table.unpack(upper))
            return [Value(table.word(root.guesses[0]), bounds)]
        return [
            Value(table.word(guess), Bounds(*map(table.unpack, (low, high))), table.unpack(rivals))
            for guess, low, high, rivals in root.ranking()
        ]

    def _floors(self, path: Path, answers: Ints, merits: Ints) -> Ints:
        weight, left = int(self._table.weights[answers].sum()), self._table.left - len(path)
        distinct, places = np.unique(merits, return_inverse=True)
        return np.array([least_cost(weight, left, merit) for merit in distinct.tolist()])[places]

    def _groups(self) -> Iterator[Standings]:
        """The opening's groups, the largest first. In each, NONE stands for the kernel's choice."""
        worker, anything = self._threads.workers[0], np.array([NONE])
        worker.begin(FULL)
        for path, answers, _ in self._opening.groups:
            bound, is_exact = worker.bound(path)
            group = Standings(path, answers, anything, floor := np.array([bound]), 1, anything)
            if is_exact:
                group.narrow(anything, floor, floor, FULL)
            yield group

    def _share_large_groups(self) -> None:
        """List the guesses of any group that would keep a worker busy after the others are done.

        Effort grows with about the square of the size. NONE then stands for the strategy so far.
        """
        workers = self._threads.workers
        fair_share = sum(len(node.answers) ** 2 for node in self._nodes.values()) / len(workers)
        for path, old in self._nodes.items():
            if (
                (size := len(old.answers)) >= _LARGE
                and size**2 > fair_share
                and self._table.left - len(path) > 1
            ):
                workers[0].begin(FULL)
                listed, merits = workers[0].packed_guesses(path)
                guesses = np.append(NONE, listed)
                floors = np.append(0, self._floors(path, old.answers, merits))
                new = Standings(path, old.answers, guesses, floors, 1, np.arange(len(guesses)))
                new.narrow(old.guesses, old.upper, old.upper, old.best[1])
                self._nodes[path] = new

    def _families(self) -> Iterator[Ints]:
        families, size = defaultdict(list), self._workers.family
        for index, guess in enumerate(self._root.guesses):
            families[frozenset(self._table.word(guess))].append(index)
        for family in families.values():
            yield from np.split(np.array(family), range(size, len(family), size))

    def _games(self, node: Standings) -> list[PlayedGame]:
        table, worker, (guess, found_at) = self._table, self._threads.workers[0], node.best
        spent = len(node.path) * int(table.weights[node.answers].sum())
        # A narrow search that the memo has forgotten may not find the same strategy again.
        for breadth in (found_at, FULL) if node.settled.all() else (found_at,):
            worker.begin(breadth)
            games = list(play(table, worker, node.path, node.answers, guess))
            if pack(cost_of(games, table.position.dictionary)) - spent <= node.upper.min():
                break
        return games

    def _should_stop(self) -> bool:
        if self._limits.progress:
            self._limits.progress(self._progress())
        return self._limits.should_stop()

    def _progress(self) -> Progress:
        if self._is_split:
            settled = np.array([node.settled.all() for node in self._nodes.values()])
        else:
            settled = self._root.settled
        done, note = int(settled.sum()), "groups proven" if self._is_split else "guesses settled"
        if self._listing and done > self._started[1]:
            pace = (time.monotonic() - self._started[0]) / (done - self._started[1])
            note += f"; at this pace {duration(pace * (len(settled) - done))} left"
        elif not self._listing:
            best = self._values()[0]
            note += f"; best so far {self._table.position.dictionary.capitals(best.guess)} "
            note += f"{best.cost.mean:.4f}" + f", wins {best.cost.win_chance:.2%}" * (
                best.cost.losses > 0
            )
        return Progress(done, len(settled), note)
