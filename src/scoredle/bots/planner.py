"""From a quick strategy to a proven one, in passes that may be stopped at any time.

A narrow pass tries only a few guesses at each node. It proves nothing, but each cost that it finds
is that of a real strategy, and so limits the passes after it. The full pass proves.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scoredle.bots.contest import Contest, Entry, Standings
from scoredle.bots.crew import Crew
from scoredle.bots.games import PlayedGame, weigh
from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import LOSS, UNLIMITED, least_cost
from scoredle.engine.search.state import NONE
from scoredle.engine.search.worker import FULL, Path, Worker
from scoredle.progress import Progress, Reporter

PROOF_BREADTHS = (6, FULL)
BUDGET_BREADTHS = (6, 30, FULL)  # the full pass may not get far, so the narrow ones matter more
_WORTH_SHARING = 100  # a node with fewer answers is solved before a second worker could help


@dataclass
class Part:
    """A node whose cost is wanted: the root, or a group of the forced guess."""

    path: Path
    answers: Ints
    standings: Standings
    lower: int = 0
    complete: bool = False  # whether the full pass got through it

    @property
    def best(self) -> Entry:
        return self.standings.entries[0]


class Planner:
    """Works on the `top` best guesses of a crew's position, or on the one that is `forced`."""

    def __init__(
        self, crew: Crew, forced: str | None = None, top: int = 1, tie_ranks: Ints | None = None
    ) -> None:
        self.crew = crew
        self.forced = None if forced is None else crew.number(forced)
        self._contest: Contest | None = None  # the one being run on the root
        table = crew.table
        ranks = np.arange(len(table.word_of)) if tie_ranks is None else tie_ranks
        everything = np.arange(len(table.weights))
        if self.forced is None:
            self._spent = 0
            self.parts = [Part((), everything, Standings(top, ranks))]
        else:
            self._spent = int(table.weights.sum())
            groups = sorted(crew.groups(self.forced, everything), key=len, reverse=True)
            self.parts = [
                Part(((self.forced, int(group[0])),), group, Standings(1, ranks))
                for group in groups
            ]

    @property
    def guess(self) -> int:
        return self.parts[0].best.guess if self.forced is None else self.forced

    @property
    def upper(self) -> int:
        """The cost of the best strategy so far."""
        return self._spent + sum(part.best.cost for part in self.parts)

    @property
    def lower(self) -> int:
        """What no strategy can beat."""
        return self._spent + sum(part.lower for part in self.parts)

    @property
    def progress(self) -> Progress:
        losses, total = divmod(self.upper, LOSS)
        weight = int(self.crew.table.weights.sum())
        guess = self.crew.position.dictionary.capitals(self.crew.word(self.guess))
        best = f"best so far {guess} {total / weight:.4f}"
        best += f", wins {1 - losses / weight:.2%}" if losses else ""
        if self._contest:
            settled = self._contest.settled
            return Progress(int(settled.sum()), len(settled), f"guesses settled; {best}")
        done = sum(part.complete for part in self.parts)
        return Progress(done, len(self.parts), f"groups proven; {best}")

    def search(
        self, budget: int | None, stop: Callable[[], bool] | None, report: Reporter | None
    ) -> None:
        """Run the passes. The first always finishes, so that there is a strategy to show."""

        def should_stop() -> bool:
            if report:
                report(self.progress)
            return stop is not None and stop()

        self._pass(1, UNLIMITED, lambda: False)
        work_limit = UNLIMITED if budget is None else self.crew.workers[0].work + budget
        for breadth in PROOF_BREADTHS if budget is None else BUDGET_BREADTHS:
            self._pass(breadth, min(work_limit, UNLIMITED), should_stop)

    def games(self) -> list[PlayedGame]:
        """The best strategy so far, as the game that it plays against each answer."""
        earlier = tuple(self.crew.word(guess) for guess in [self.forced] if guess is not None)
        can_win = self.forced is not None and self.crew.table.answer_of[self.forced] != NONE
        games = [PlayedGame(earlier[0], earlier)] if can_win else []
        for part in self.parts:
            found = self._part_games(part, part.best.breadth, earlier)
            # A narrow search that the memo has forgotten may not find the same strategy again.
            if part.lower == part.best.cost < self._cost(part, found):
                found = self._part_games(part, FULL, earlier)
            games += found
        return sorted(games, key=lambda game: game.answer)

    def _pass(self, breadth: int, work_limit: int, should_stop: Callable[[], bool]) -> None:
        workers = self.crew.workers
        for worker in workers:
            worker.begin(breadth, work_limit)
        # Effort grows with about the square of the size. A part that would keep one worker busy
        # after the others are done gets them all.
        fair_share = sum(len(part.answers) ** 2 for part in self.parts) / len(workers)
        alone = []
        for part in self.parts:
            size = len(part.answers)
            too_large = breadth == FULL and size >= _WORTH_SHARING and size**2 > fair_share
            if not part.path or (too_large and self.crew.table.left > 2):
                self._share(part, breadth, should_stop)
            else:
                alone.append(part)
        # Threads finish soonest if they start with the large parts; a budget goes furthest on
        # the small ones.
        queue = iter(alone if work_limit == UNLIMITED else alone[::-1])

        def take_parts(worker: Worker) -> None:
            for part in queue:
                self._solve(worker, part, breadth)

        self.crew.run(take_parts, should_stop)

    def _solve(self, worker: Worker, part: Part, breadth: int) -> None:
        cost, guess = worker.best_play(part.path, part.standings.bar)
        if guess != NONE:
            part.standings.offer(guess, cost, breadth)
        if breadth == FULL:
            part.lower = min(cost, part.best.cost)
            part.complete = part.lower == part.best.cost

    def _share(self, part: Part, breadth: int, should_stop: Callable[[], bool]) -> None:
        crew, table = self.crew, self.crew.table
        # Before the first clue every letter tells something, and packing would drop nothing.
        pack = breadth == FULL and table.left > 2 and bool(part.path or crew.position.clues)
        crew.run(lambda worker: worker.go_to(part.path, pack), lambda: False)
        if part.path:
            guesses, merits = crew.workers[0].packed_guesses()
        else:
            guesses, merits = self._root_guesses(breadth, part.standings.top)
        weight, left = int(table.weights[part.answers].sum()), table.left - len(part.path)
        # Valuing a guess that loses games is slow, so first look among those that lose none.
        hopeful = (
            breadth == FULL and part.standings.bar >= LOSS and len(part.answers) >= _WORTH_SHARING
        )
        for cap in (LOSS, UNLIMITED) if hopeful else (UNLIMITED,):
            contest = Contest(
                part.standings,
                guesses,
                lambda index: least_cost(weight, left, int(merits[index])),
                breadth,
                cap,
            )
            self._contest = None if part.path else contest
            crew.run(contest.take_part, should_stop)
            if part.standings.bar < cap:
                break
        if breadth == FULL:
            part.lower = min(part.best.cost, contest.least_unsettled)
            part.complete = contest.least_unsettled >= min(part.standings.bar + 1, UNLIMITED)

    def _root_guesses(self, breadth: int, top: int) -> tuple[Ints, Ints]:
        table = self.crew.table
        useful = table.legal & (table.merits > table.weights[0])
        if table.left == 1:
            useful &= table.answer_of != NONE
        guesses = np.flatnonzero(useful)[: top - 1 + breadth]
        return guesses, table.merits[guesses]

    def _part_games(self, part: Part, breadth: int, earlier: tuple[str, ...]) -> list[PlayedGame]:
        self.crew.workers[0].begin(breadth)
        guess = part.best.guess if part.best.breadth == breadth or not part.path else NONE
        return list(self.crew.games(self.crew.workers[0], part.path, part.answers, earlier, guess))

    def _cost(self, part: Part, games: list[PlayedGame]) -> int:
        losses, total = weigh(games, self.crew.position)
        return (
            LOSS * losses
            + total
            - len(part.path) * int(self.crew.table.weights[part.answers].sum())
        )
