"""The search itself: branch and bound over guesses, summed over the groups that each makes."""

from scoredle.engine.arrays import Ints
from scoredle.engine.jit import helper, kernel
from scoredle.engine.pointers import by_reference
from scoredle.engine.search.candidates import (
    begin_candidates,
    next_candidate,
    rank_and_pack,
    should_stop,
)
from scoredle.engine.search.costs import UNLIMITED, has_closed_form, size_bound
from scoredle.engine.search.groups import bound_by_memo, bound_by_scan, enter, split
from scoredle.engine.search.memo import remember
from scoredle.engine.search.ordering import next_group
from scoredle.engine.search.state import EXACT, NONE, ROUGH, Node, Search


@helper
def search(s: Search, node: Node, limit: int, forced: int) -> int:
    """The cost of best play from `node`, or of the guess `forced` and best play after it.

    A result below `limit` is exact. Any other is a lower bound, as is every result once the
    worker has stopped. Without a forced guess, the node and the memo are updated to match.
    """
    control, below = s.control[0], node.level + 1
    best, best_guess = limit, NONE
    # Given a constant, Numba would compile a second `search`, which crashes once it is cached.
    forced_below = min(forced, NONE)
    begin_candidates(s, node)
    while True:
        # Step 1. Take the guesses by falling merit, and only while their merit could beat the
        # best so far. Sound, because `least_cost` rises as merit falls.
        guess = next_candidate(s, node, best) if forced == NONE else forced
        if guess == NONE:
            break

        # Step 2. Bound the guess without searching. Its cost is one guess for every word plus
        # the costs of its groups, so lower bounds on those add up to a lower bound on it.
        cost = _bound_guess(s, node, guess, best)

        # Step 3. Search the groups. Each may rise by the slack that the guess has left: any more
        # refutes the guess, whatever the others cost. Once all are exact, so is their sum.
        while cost < best and not control.stopped:
            index, rise = next_group(s, node, best - cost)
            if index == NONE:
                break
            group = s.nodes[below, index]
            rest = cost - group.bound
            enter(s, group)
            cost = rest + search(s, group, group.bound + rise, forced_below)

        if forced != NONE:
            return cost
        if cost < best and not control.stopped:
            best, best_guess = cost, guess

    # Step 4. Conclude. Every guess was tried or ruled out, so the best one is best; if none beat
    # the limit, the limit is a lower bound. A search that was cut short has proved neither.
    if not control.stopped:
        node.bound = best
        if best_guess != NONE:
            node.guess, node.status = best_guess, EXACT
        remember(s, node)
    return node.bound


@helper
def _bound_guess(s: Search, node: Node, guess: int, limit: int) -> int:
    """A lower bound on a guess's cost, from ever dearer sources, until it reaches `limit`."""
    below = node.level + 1
    cost = split(s, node, guess, limit)
    count = s.frames[node.level].group_count
    for rank in range(count):
        if cost >= limit:
            return cost
        group = s.nodes[below, s.order[below, rank]]
        rest = cost - group.bound
        bound_by_memo(s, group)
        cost = rest + group.bound
    for rank in range(count):
        if cost >= limit:
            return cost
        group = s.nodes[below, s.order[below, rank]]
        if group.status == ROUGH:
            rest = cost - group.bound
            bound_by_scan(s, group, limit - rest)
            cost = rest + group.bound
    return cost


@kernel
def run(
    state: Search, path: Ints, descend: bool, pack: bool, guesses: Ints, limits: Ints, costs: Ints
) -> int:
    """Search the node at the end of `path` once for each of `guesses`, NONE meaning any.

    A path has a row for each move: the guess, and an answer of the group to go on with. Unless
    `descend`, the worker is at that node already. Gives how many searches were finished.
    """
    s = by_reference(state)
    node = s.nodes[len(path), 0]
    if descend:
        _descend(s, path)
    if pack and node.size > 2:
        rank_and_pack(s, node)
    for task in range(len(guesses)):
        if should_stop(s):
            return task
        if guesses[task] != NONE or node.status != EXACT:
            costs[task] = search(s, node, limits[task], guesses[task])
        else:
            costs[task] = node.bound
        if s.control[0].stopped:
            return task
    return len(guesses)


@helper
def _descend(s: Search, path: Ints) -> None:
    node = s.nodes[0, 0]
    s.frames[0].view_number = 0
    for level in range(len(path)):
        guess, witness = path[level, 0], path[level, 1]
        s.frames[level].guess = guess
        child = s.nodes[level + 1, 0]
        child.level, child.left = level + 1, node.left - 1
        child.start = child.size = child.weight = 0
        for member in range(node.size):
            answer = s.members[level, member]
            if s.cells[answer * s.stride + guess] == s.cells[witness * s.stride + guess]:
                s.members[level + 1, child.size] = answer
                child.size += 1
                child.weight += s.weights[answer]
        node = child
        enter(s, node)
    heaviest = s.members[node.level, 0]
    node.bound = size_bound(
        node.size, node.weight, s.weights[heaviest], node.left, s.ceilings[0, 0]
    )
    if has_closed_form(node.size, node.left):
        node.status, node.guess = EXACT, s.guess_of[heaviest]
    else:
        node.status, node.guess = ROUGH, NONE
        bound_by_memo(s, node)
    if node.status == ROUGH and node.level:
        bound_by_scan(s, node, UNLIMITED)
