"""One leader's best partners: of the words after it in the table, those that suit it best."""

import numpy as np

from scoredle.engine.arrays import Flags, Ints
from scoredle.engine.search.costs import LOSS
from scoredle.engine.search.pairs import sum_merits, try_seconds
from scoredle.engine.search.state import Node, records
from scoredle.engine.search.worker import Worker
from scoredle.solver.tables import PositionTable

_FIRST_BATCH = 16  # partners; each later batch is twice as large


def fixable(table: PositionTable) -> Flags:
    """The guesses that may be played whatever the colours."""
    return table.legal & ~table.must_fit


def in_order(table: PositionTable, leader: int, partners: Ints) -> Ints:
    """The ids of the first and second words: the likelier answer first, or else by alphabet."""
    own, ids = table.own_weights, table.word_ids.astype(np.int64)
    lead = own[leader] - own[partners]
    leads = (lead > 0) | ((lead == 0) & (ids[leader] < ids[partners]))
    both = np.array([np.full(len(partners), ids[leader]), ids[partners]])
    return np.where(leads, both, both[::-1])


def best_partners(
    table: PositionTable, worker: Worker, leader: int, limit: int, top: int
) -> tuple[Ints, Ints, int]:
    """The best `top` whose pairs cost less than `limit`, those costs, and a bound on all others.

    After a stop that bound is 0.
    """
    members, ends = _groups(table, leader)
    scratch = records(Node, len(members) // 3 + 1), np.zeros(len(members), np.int32)
    own, floors = table.own_weights, pair_floors(table, worker, leader)
    # The leader is played first, and the other order saves a guess only for the partner's own game.
    spent = table.weight - np.maximum(own - own[leader], 0)

    hopeful = np.flatnonzero(fixable(table) & (floors < limit))
    hopeful = hopeful[hopeful > leader]
    hopeful, size = hopeful[np.argsort(floors[hopeful], kind="stable")], _FIRST_BATCH
    found, costs = np.empty((2, 0), np.int64)
    while len(batch := np.sort(hopeful[:size])):  # neighbours in the table share cache lines
        tried = np.zeros(len(batch), np.int64)
        limits = limit - spent[batch]
        finished = worker.call(try_seconds, members, ends, *scratch, batch, limits, tried)
        is_exact = (tried < limits) & (np.arange(len(batch)) < finished)
        found = np.append(found, batch[is_exact])
        costs = np.append(costs, (tried + spent[batch])[is_exact])
        best = np.lexsort((*in_order(table, leader, found)[::-1], costs))[:top]
        found, costs = found[best], costs[best]
        if finished < len(batch):
            return found, costs, 0
        limit = int(costs[-1]) + 1 if len(found) == top else limit
        hopeful, size = hopeful[size:][floors[hopeful[size:]] < limit], 2 * size
    return found, costs, int(costs[-1]) if len(found) == top else limit


def pair_floors(table: PositionTable, worker: Worker, leader: int) -> Ints:
    """The least that a pair can cost, for each partner after the leader.

    Its own words win in one guess and in two, one word of each cell in three, and no other does.
    """
    own, heads = table.own_weights, np.zeros(table.stride, np.int64)
    worker.call(sum_merits, *_groups(table, leader), leader, heads)
    rest = table.weight - own[leader] - heads[: len(own)]
    early = np.maximum(own, own[leader]) + own + own[leader]
    floors: Ints = 3 * table.weight - early + rest * (1 if table.left > 3 else LOSS)
    return floors if table.left > 2 else 0 * floors


def _groups(table: PositionTable, leader: int) -> tuple[Ints, Ints]:
    """As the kernels take them: `members` and `ends`."""
    groups = table.groups(leader, np.arange(len(table.weights)))
    members = np.concatenate([np.empty(0, np.int64), *groups])
    return members, np.cumsum(list(map(len, groups)), dtype=np.int64)
