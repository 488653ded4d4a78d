"""Answering a query at a node of a table that is there already, with one worker and one pass."""

import numpy as np

from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import LOSS, UNLIMITED, has_closed_form, size_bound
from scoredle.engine.search.state import NONE
from scoredle.engine.search.worker import FULL, Allowance, Path
from scoredle.game.position import groups_after, is_bots_guess, weight_of, word_sets
from scoredle.rules.patterns import is_win
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.limits import Limits
from scoredle.solver.queries import Played, Query
from scoredle.solver.tables import PositionTable
from scoredle.solver.workers import Threads

# What is larger, or takes more work, is better done with narrow passes and on all threads.
_MOST_ANSWERS, _MOST_WORK = 1000, 1_200_000_000
_UNASKED_WORK = 20_000_000  # a stop can wait so long, and asking it may take longer than the search
_ANY, _NO_LIMIT = np.array([NONE]), np.array([UNLIMITED])


def suits(query: Query) -> bool:
    position = query.position
    if isinstance(query, Played) and not is_bots_guess(position, query.guess):
        return False  # the kernel's bounds on a node hold only for those
    return word_sets(position).candidates.bit_count() < _MOST_ANSWERS


def answer(workers: Threads, path: Path, query: Query, limits: Limits) -> list[Value] | None:
    """The proven answer, or None if that takes long."""
    table, worker, position = workers.table, workers.workers[0], query.position
    weight, outlooks = weight_of(position), None
    worker.begin(FULL, _allowance(limits, len(workers.workers)))
    try:
        if isinstance(query, Played):
            guess = table.guesses([query.guess])
            found = [(int(guess[0]), int(worker.try_guesses(path, guess, _NO_LIMIT, False)[0][0]))]
            outlooks = _outlooks(workers, path, query) if query.outlooks else None
        else:
            oddness = table.oddness if query.among is None else _oddness_among(table, query.among)
            top = min(query.top, len(oddness))
            found = worker.best_guesses(path, oddness, top, query.among is None)
        if worker.stopped:
            return None
    finally:
        worker.begin(FULL)  # its allowance would keep the caller's stop alive
    costs = ((table.word(guess), table.unpack(cost, weight)) for guess, cost in found)
    is_best = not isinstance(query, Played)
    return [
        Value(word, Bounds(one, one), one if is_best else None, outlooks) for word, one in costs
    ]


def _allowance(limits: Limits, threads: int) -> Allowance:
    most = _MOST_WORK if limits.work is None else min(_MOST_WORK, limits.work)
    spent, most = 0, most // threads

    def allowance(done: int) -> int:
        nonlocal spent
        spent += done
        limits.budget.spend(done)
        is_stopped = spent > _UNASKED_WORK and limits.should_stop()
        return 0 if is_stopped else min(most - spent, limits.budget.left)

    return allowance


def _outlooks(workers: Threads, path: Path, query: Played) -> dict[str, float]:
    table, left, outlooks = workers.table, query.position.guesses_left - 1, {}
    for pattern, words in groups_after(query.position, query.guess).items():
        weights = query.position.dictionary.weights(words)
        if has_closed_form(len(words), left):
            cost = size_bound(len(words), sum(weights), max(weights), left, 0)
        else:
            guess, witness = table.guesses([query.guess, words[0]]).tolist()
            below = (*path, (guess, int(table.answer_of[witness])))
            cost = int(workers.workers[0].try_guesses(below, _ANY, _NO_LIMIT, False)[0][0])
        if not is_win(pattern):
            outlooks[pattern] = cost % LOSS / sum(weights)
    return outlooks


def _oddness_among(table: PositionTable, words: frozenset[str]) -> Ints:
    return np.where(table.is_among(words), table.oddness, -1)
