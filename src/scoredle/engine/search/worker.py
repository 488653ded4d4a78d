"""One thread's handle on the search."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from scoredle.engine.arrays import Flags, Ints, Numbers, aligned
from scoredle.engine.kernels import Packed
from scoredle.engine.lanes import LANES, padded
from scoredle.engine.search import order, overlaps, parts, refutations
from scoredle.engine.search.candidates import BUCKETS
from scoredle.engine.search.core import run
from scoredle.engine.search.costs import UNLIMITED
from scoredle.engine.search.memo import Memo
from scoredle.engine.search.state import (
    EXACT,
    NONE,
    NORMAL,
    STRICT,
    Control,
    Frame,
    Node,
    Search,
    View,
    records,
)
from scoredle.engine.search.stops import Callback
from scoredle.engine.search.table import PatternTable

Path = tuple[tuple[int, int], ...]  # each move's guess, and an answer of the group that follows
FULL = UNLIMITED  # the breadth of a search that proves its results

# Told the work that was done since it was last asked, it says how much more may be. 0 is a stop.
Allowance = Callable[[int], int]
_NO_ODDNESS = Packed(np.zeros(0, np.int64))
_MOST_GRANTED = 30_000_000  # so that a stop is heard within about 15 ms


class Worker:
    """Searches the nodes of a table, with scratch space of its own."""

    def __init__(self, table: PatternTable, number: int, memo: Memo) -> None:
        self._search = _new_search(table, memo)
        self._packed: Any = Packed(self._search)
        self._control, self._callback = self._search.control[0], Callback()
        self._control["ask"] = self._callback.address
        self._control["arena_start"] = table.size + number * table.arena_size
        self._control["arena_end"] = table.size + (number + 1) * table.arena_size
        self._place: tuple[Path, bool, int] | None = None  # where it has tried guesses last
        self.begin(FULL)

    def begin(self, breadth: int, allowance: Allowance = lambda done: UNLIMITED) -> None:
        """Start a search that tries `breadth` guesses at each node."""
        self._control["breadth"] = breadth
        self._control["salt"] = breadth * 0x9E3779B97F4A7C15 % UNLIMITED
        self._control["granted"], self._control["stopped"] = 0, False
        self._allowance, self._reported = allowance, self.work

    @property
    def stopped(self) -> bool:
        return bool(self._control["stopped"])

    @property
    def work(self) -> int:
        return int(self._control["work"])

    @property
    def nodes(self) -> int:
        return int(self._control["nodes"])

    def bound(self, path: Path) -> tuple[int, bool]:
        """What a scan and the memo say of a node's cost, and whether that is exact."""
        self._run(path, [], [])
        node = self._search.nodes[len(path), 0]
        return int(node["bound"]), node["status"] == EXACT

    def best_guess(self, path: Path) -> int:
        """A node's best guess, or NONE on a stop."""
        _, finished = self._run(path, [NONE], [UNLIMITED])
        return int(self._search.nodes[len(path), 0]["guess"]) if finished else NONE

    def legal_guesses(self, path: Path) -> Flags:
        """For each guess, whether the mode allows it at a node."""
        self._run(path, [], [])
        search = self._search
        bits = search.legal[0 if search.mode == NORMAL else len(path)]
        return np.unpackbits(bits, count=len(search.answer_of), bitorder="little").view(np.bool_)

    def packed_guesses(self, path: Path) -> tuple[Ints, Ints]:
        """The guesses that matter at a node, and upper bounds on their merits."""
        self._run(path, [], [], pack=True)
        listed = np.s_[len(path), : self._search.frames[len(path)]["listed"]]
        return (
            self._search.candidates[listed].astype(np.int64),
            self._search.candidate_merits[listed].astype(np.int64),
        )

    def try_guesses(self, path: Path, guesses: Ints, limits: Ints, pack: bool) -> tuple[Ints, int]:
        """A lower bound on each guess's cost, and how many were finished before any stop.

        That of a finished guess is exact if it is below its limit. Packing pays for many guesses.
        """
        place = None if guesses[0] == NONE else (path, pack, int(self._control["breadth"]))
        found = self._run(
            path, guesses, limits, pack, descend=place is None or place != self._place
        )
        self._place = place
        return found

    def best_guesses(
        self, path: Path, oddness: Ints, top: int, is_all: bool
    ) -> list[tuple[int, int]]:
        """The best `top` at a node with their costs, unless it is stopped. Ties go by `tie_key`.

        Guesses of negative `oddness` are left out, and `is_all` says that there are none such.
        """
        moves = np.array(path, np.int64).reshape(-1, 2)
        tasks = np.full((3, top), NONE if is_all and top == 1 else UNLIMITED - 1, np.int64)
        found = self.call(run, moves, True, False, tasks, oddness)
        self._place = None if self.stopped else (path, False, FULL)
        return list(zip(*tasks[::2, :found].tolist(), strict=True))

    def call(self, kernel: Callable[..., Any], *arguments: Any) -> int:
        """Run a kernel whose first argument is this worker's state."""
        self._place = None
        with self._callback.answering(self._report):
            result: int = kernel(self._packed, *arguments)
        self._report()
        return result

    def _run(
        self,
        path: Path,
        guesses: ArrayLike,
        limits: ArrayLike,
        pack: bool = False,
        descend: bool = True,
    ) -> tuple[Ints, int]:
        moves = np.array(path, np.int64).reshape(-1, 2)
        tasks = np.array([guesses, limits, limits], np.int64)
        tasks[2] = 0
        return tasks[2], self.call(run, moves, descend, pack and descend, tasks, _NO_ODDNESS)

    def _report(self) -> int:
        done = self.work - self._reported
        self._reported += done
        return max(min(self._allowance(done), _MOST_GRANTED), 0)


def _new_search(table: PatternTable, memo: Memo) -> Search:
    answers, guesses, levels = len(table.weights), len(table.word_of), table.left + 1
    features, bitset = table.with_feature.shape
    views = levels + 1 + (1 << parts.MOST_SHARED)
    span = int(table.spans.max(initial=1))
    # The workers' logs together take about a quarter of the memo's size, at most.
    cells = min(4 * table.size, memo.entries.nbytes // 20 // table.workers)
    log, shelves = overlaps.log_sizes(answers, 0 if table.mode == STRICT else cells)

    def numbers(*shape: int) -> Numbers:
        return np.zeros(shape, np.int32)

    search = Search(
        mode=table.mode,
        must_fit=table.must_fit.view(np.uint8),
        is_monotonic=not table.must_fit.any(),
        stride=table.stride,
        weights=table.weights,
        guess_of=table.guess_of,
        answer_of=table.answer_of,
        word_ids=table.word_ids,
        guess_of_id=table.guess_of_id,
        features=table.features,
        with_feature=table.with_feature,
        letter_features=table.letter_features,
        answer_features=table.answer_features,
        answer_keys=table.answer_keys,
        feature_keys=table.feature_keys,
        left_keys=table.left_keys,
        cells=table.cells,
        memo=memo.entries,
        memo_locks=memo.entries.view(np.uint8),
        signals=memo.signals,
        frames=records(Frame, levels),
        nodes=records(Node, (levels, span)),
        order=numbers(levels, span),
        members=numbers(levels, answers),
        candidates=numbers(levels, guesses),
        candidate_merits=numbers(levels, guesses),
        tried=np.zeros((levels, guesses), np.int64),
        legal=np.zeros((levels, bitset), np.uint8),
        refuted=np.zeros((levels, bitset), np.uint8),
        known=np.zeros((levels, padded(features)), np.uint8),
        views=records(View, views),
        rows=np.zeros((views, answers), np.int64),
        column_of=numbers(views, guesses),
        guess_in=numbers(views, guesses),
        ceilings=numbers(views, guesses),
        spans=numbers(views, table.stride // LANES),
        trap_counts=table.traps.counts,
        trap_locks=table.traps.locks,
        trap_marks=table.traps.marks,
        trap_members=table.traps.members,
        trap_rules=table.traps.rules,
        refuting_from=refutations.REFUTING_FROM,
        aiming_from=order.AIMING_FROM,
        dividing_work=parts.DIVIDING_WORK,
        shared=numbers(parts.MOST_SHARED),
        part_views=numbers(answers),
        sharing_from=overlaps.SHARING_FROM,
        scan_log=numbers(log),
        similar_scans=np.zeros((shelves, overlaps.WAYS), np.int64),
        control=records(Control, 1),
        blame=np.zeros(answers),
        labels=numbers(answers),
        marks=numbers(answers),
        similar_found=np.zeros(overlaps.BANDS, np.int64),
        tallies=np.zeros(span, np.int64),
        places=numbers(span),
        shown=np.zeros((2, span + 1), np.int64),
        prizes=numbers(guesses),
        top_prizes=numbers(table.stride // LANES),
        by_label=np.zeros((2, span), np.int64),
        scanned_rows=np.zeros(answers, np.int64),
        runs=np.zeros((2, answers), np.int64),
        planes=aligned((span // 8 + 1) * LANES, table.cells.dtype),
        lane_counts=np.zeros(LANES, table.cells.dtype),
        lane_bits=np.zeros(LANES, np.uint8),
        lane_merits=numbers(LANES),
        found=numbers(2, guesses),
        buckets=numbers(BUCKETS + 1),
        verdicts=numbers(features),
        conditions=numbers(features),
        telling=numbers(features),
        kept_with_feature=np.zeros((features + table.features.shape[1] + 1, bitset), np.uint8),
    )
    root = search.nodes[0, 0]
    root["size"], root["weight"], root["left"] = answers, table.weights.sum(), table.left
    search.members[0] = np.arange(answers)
    legal = np.packbits(table.legal, bitorder="little")
    search.legal[0, : len(legal)] = legal
    search.known[0, :features] = table.known
    search.frames[0]["rules_low"], search.frames[0]["rules_high"] = table.rules_key
    search.views[0]["columns"] = guesses
    search.rows[0] = np.arange(answers) * table.stride
    search.column_of[0] = search.guess_in[0] = np.arange(guesses)
    search.ceilings[0] = table.merits
    search.spans[0] = np.maximum.reduceat(table.spans, np.arange(0, guesses, LANES))
    return search
