"""Holding the search's kernel to brute force on a small position, in each way that it is driven.

Run as a program, this lists seeds on which a check fails. tools/break_rules.py does so with a rule
broken, to find a position for that rule's test.
"""

from functools import cache

import numpy as np

from scoredle.engine.search.costs import LOSS, UNLIMITED
from scoredle.engine.search.memo import new_memo
from scoredle.engine.search.state import HARD, NONE, NORMAL, STRICT
from scoredle.engine.search.table import PatternTable
from scoredle.engine.search.worker import FULL, Worker
from scoredle.parallel import Budget

import naive
from samples import as_array, family_position, normal_position, tricky_position

MODES = {"normal": NORMAL, "hard": HARD, "strict": STRICT}


@cache
def true_costs(position):
    """The cost of each legal guess, packed as the kernel packs it."""
    twin = naive.BruteForce(position.mode, position.dictionary.prior.weights)
    facts = position.candidates, position.legal, position.guesses_left
    costs = {guess: twin.forced(guess, *facts) for guess in position.legal}
    return {guess: LOSS * losses + total for guess, (losses, total) in costs.items()}


class Kernel:
    """One worker with an empty memo. NONE, as a guess, asks for the best."""

    def __init__(self, position, memory=1 << 20):
        words, answers = position.legal, position.candidates
        self.table = PatternTable(
            as_array(words),
            np.ones(len(words), bool),
            np.array([words.index(answer) for answer in answers]),
            np.array(position.dictionary.weights(answers)),
            ids=np.arange(len(words)),
            must_fit=np.zeros(len(words), bool),
            played=as_array(words)[:0],
            mode=MODES[position.mode],
            left=position.guesses_left,
            workers=1,
            threads=1,
        )
        self.worker = Worker(self.table, 0, new_memo(memory))
        self.position, self.guesses = position, [words[number] for number in self.table.word_of]

    def search(self, guess, limit=UNLIMITED, *, breadth=FULL, work=UNLIMITED, pack=False):
        budget = Budget(work)
        self.worker.begin(breadth, lambda done: budget.spend(done) or budget.left)
        costs, _ = self.worker.try_guesses((), np.array([guess]), np.array([limit]), pack)
        return int(costs[0])

    @property
    def truth(self):
        costs = [true_costs(self.position)[word] for word in self.guesses]
        return {NONE: min(costs)} | dict(enumerate(costs))

    def assert_exact(self, pack=False):
        assert {guess: self.search(guess, pack=pack) for guess in self.truth} == self.truth


def check_values(position):
    """The best play, and the best play after each guess."""
    Kernel(position).assert_exact()


def check_packed(position):
    """The same, among only the guesses that packing keeps."""
    Kernel(position).assert_exact(pack=True)


def check_runs(position, arena=None):
    """The same for runs of guesses, which share their first letters or else nothing."""
    for length in (2, 1, 0):
        kernel = Kernel(position)
        if arena is not None:
            kernel.worker._control["arena_end"] = kernel.table.size + arena
        truth, starts = kernel.truth, np.array([word[:length] for word in kernel.guesses])
        for start in np.unique(starts):
            guesses = np.flatnonzero(starts == start)
            costs = np.array([truth[guess] for guess in guesses])
            found, _ = kernel.worker.try_guesses((), guesses, costs + 1, length == 1)
            assert found.tolist() == costs.tolist()


def check_limits(position):
    """A limit at or below a guess's cost refutes it, and one just above finds that cost."""
    kernel = Kernel(position)
    for guess, cost in kernel.truth.items():
        for limit in (cost - 2, cost):
            assert limit <= kernel.search(guess, limit) <= cost
        assert kernel.search(guess, cost + 1) == cost


def check_stops(position):
    """A search that is cut short gives a lower bound, and leaves nothing false in the memo."""
    kernel = Kernel(position)
    for guess, cost in kernel.truth.items():
        for work in (10**3, 10**4, 10**5):
            assert kernel.search(guess, work=work) <= cost
    kernel.assert_exact()


def check_narrow(position):
    """A narrow search gives an upper bound, and leaves nothing false in the memo."""
    kernel = Kernel(position)
    for guess, cost in kernel.truth.items():
        assert kernel.search(guess, breadth=1) >= cost
    kernel.assert_exact()


CHECKS = check_values, check_packed, check_runs, check_limits, check_stops, check_narrow


def _list_failures(seeds=300, most=12):
    for seed in range(seeds):
        for sample in (tricky_position, normal_position, family_position):
            position = sample(seed)
            for check in CHECKS:
                try:
                    check(position)
                except AssertionError:
                    print(f"    {check.__name__}({sample.__name__}({seed})) fails", flush=True)
                    if not (most := most - 1):
                        return


if __name__ == "__main__":
    _list_failures()
