"""Valuing two fixed words, in normal mode. Their *cells* are the answers that they leave together.

`members` has the answers but for the first word, group by group of that word, and `ends` says where
each group ends.
"""

from scoredle.engine.arrays import Ints, Numbers, Records
from scoredle.engine.kernels import helper, kernel
from scoredle.engine.pointers import by_reference
from scoredle.engine.search.core import search
from scoredle.engine.search.costs import UNLIMITED
from scoredle.engine.search.groups import bound_by_memo, bound_by_scan, enter, open_node, split
from scoredle.engine.search.scan import add_merits
from scoredle.engine.search.state import EXACT, NONE, ROUGH, Node, Search
from scoredle.engine.search.stops import should_stop

_LARGE = 32  # answers in a cell


@kernel
def sum_merits(state: Search, members: Ints, ends: Ints, start: int, sums: Ints) -> None:
    """For each second word from `start` on, add the weight of the heaviest word in each cell."""
    s = by_reference(state)
    _lay_out(s, members)
    for group in range(len(ends)):
        add_merits(s, _group(s, ends, group), start, sums)


@kernel
def try_seconds(
    state: Search,
    members: Ints,
    ends: Ints,
    cells: Records,
    dealt: Numbers,
    guesses: Ints,
    limits: Ints,
    costs: Ints,
) -> int:
    """As `run`, for what each guess costs in all the groups. `cells` and `dealt` are scratch."""
    s = by_reference(state)
    _lay_out(s, members)
    for task in range(len(guesses)):
        if should_stop(s):
            return task
        cost, count = _open_cells(s, ends, guesses[task], cells, dealt)
        # Scanning is far cheaper than searching, and most pairs fail on scans alone.
        cost = _raise_bounds(s, cells, count, cost, limits[task], False, guesses[task])
        costs[task] = _raise_bounds(s, cells, count, cost, limits[task], True, guesses[task])
        if s.control[0].stopped:
            return task
    return len(guesses)


@helper
def _lay_out(s: Search, members: Ints) -> None:
    s.frames[1].view_number = s.frames[1].used = 0
    for member in range(len(members)):
        s.members[1, member] = members[member]


@helper
def _group(s: Search, ends: Ints, number: int) -> Node:
    node: Node = s.nodes[1, 0]
    node.level, node.left, node.weight = 1, s.nodes[0, 0].left - 1, 0
    node.start = ends[number - 1] if number else 0
    node.size = ends[number] - node.start
    for member in range(node.start, ends[number]):
        node.weight += s.weights[s.members[1, member]]
    node.merit = 2 * node.weight
    return node


@helper
def _open_cells(
    s: Search, ends: Ints, guess: int, cells: Records, dealt: Numbers
) -> tuple[int, int]:
    """The guess's bound by sizes, and the number of `cells` that have no closed form."""
    cost = count = end = 0
    for group in range(len(ends)):
        cost += split(s, _group(s, ends, group), guess, UNLIMITED)
        for index in range(s.frames[1].group_count):
            part, cell = s.nodes[2, index], cells[count]
            cell.level, cell.left, cell.start = 2, part.left, end
            cell.size, cell.weight = part.size, part.weight
            open_node(cell, part.bound)
            for member in range(part.size):  # the next split writes over these
                dealt[end + member] = s.members[2, part.start + member]
            count, end = count + 1, end + part.size
    for member in range(end):
        s.members[2, member] = dealt[member]
    return cost, count


@helper
def _raise_bounds(
    s: Search, cells: Records, count: int, cost: int, limit: int, searches: bool, guess: int
) -> int:
    """Raise `cost` until it reaches `limit`. Large cells gain most, so they go first."""
    least, beyond = _LARGE, len(s.weights) + 1
    while least and cost < limit and not s.control[0].stopped:
        for index in range(count):
            cell = cells[index]
            if least <= cell.size < beyond and cell.status != EXACT and cost < limit:
                rest = cost - cell.bound
                if searches:
                    enter(s, cell)
                    search(s, cell, limit - rest, min(guess, NONE))  # no constant: see `search`
                else:
                    bound_by_memo(s, cell)
                    if cell.status == ROUGH and rest + cell.bound < limit:
                        bound_by_scan(s, cell, UNLIMITED)  # in full, as other pairs have it too
                cost = rest + cell.bound
        least, beyond = least * 2 // 3, least
    return cost
