"""The search itself: branch and bound over guesses, summed over the groups that each makes."""

from scoredle.engine.arrays import Ints
from scoredle.engine.kernels import helper, kernel
from scoredle.engine.pointers import by_reference
from scoredle.engine.search.candidates import (
    begin_candidates,
    next_candidate,
    rank_and_pack,
    sort_finds,
    useful_merit,
)
from scoredle.engine.search.costs import (
    LOSS,
    UNLIMITED,
    has_closed_form,
    least_cost,
    loss_cost,
    losses_within,
    size_bound,
)
from scoredle.engine.search.groups import (
    bound_by_memo,
    bound_by_scan,
    enter,
    open_node,
    remember_node,
    split,
)
from scoredle.engine.search.losses import fewest_losses, find_merit, recall_losses, skip_crowded
from scoredle.engine.search.order import next_group
from scoredle.engine.search.overlaps import bound_by_overlaps, shares_scans
from scoredle.engine.search.parts import divide, dividing_pays
from scoredle.engine.search.scan import scan
from scoredle.engine.search.state import EXACT, NONE, NORMAL, ROUGH, SCANNED, Node, Search
from scoredle.engine.search.stops import should_stop
from scoredle.engine.search.ties import cannot_win, largest_group, tie_key

_FEW = 8  # guesses
_WORTH_PACKING = 60  # answers
_LARGE = 800  # answers
_SLACK = 5  # a slack of one guess in so many games is large


@helper
def search(s: Search, node: Node, limit: int, forced: int) -> int:
    """The cost of best play from `node`, or of the guess `forced` and best play after it.

    A result below `limit` is exact. Any other is a lower bound, as is every result once the
    worker has stopped. Without a forced guess, the node and the memo are updated to match.
    """
    control, below = s.control[0], node.level + 1
    # Given a constant, Numba would compile a second `search`, which crashes once it is cached.
    forced_below = min(forced, NONE)

    # Step 1. If losses decide, first find how few there can be. No play with more matters then.
    best, best_guess = limit, NONE
    first = node.guess if node.status == SCANNED else NONE
    if forced == NONE and _asks_for_losses(s, node, limit):
        recall_losses(s, node)
        if not node.is_settled and node.lost <= losses_within(limit, node.weight):
            fewest_losses(s, node, losses_within(limit, node.weight) + 1, forced_below)
        _count_losses(node)
        if node.is_settled:
            best, first = (
                min(limit, (node.lost + 1) * LOSS),
                first if node.first_try == NONE else node.first_try,
            )
    cap = best
    begin_candidates(s, node)
    while True:
        # Step 2. Take the guesses by falling merit, and only while their merit could beat the
        # best so far. Sound, because `least_cost` rises as merit falls.
        guess = forced
        if forced == NONE and node.bound < best:
            if node.left == 3 and s.frames[node.level].tries == _FEW:
                skip_crowded(s, node, losses_within(best, node.weight) + 1)
            guess = next_candidate(s, node, first, useful_merit(s, node, best), control.breadth)
        if guess == NONE and best == cap < limit and not control.stopped:
            # Only a narrow search can miss what its own search for losses found.
            best, guess = limit, s.guess_of[s.members[node.level, node.start]]
        if guess == NONE:
            break

        # Step 3. Bound the guess without searching. Its cost is one guess for every word plus
        # the costs of its groups, so lower bounds on those add up to a lower bound on it.
        cost = _bound_guess(s, node, guess, best)
        if cost < best and node.size >= s.aiming_from:
            _set_aims(s, node)

        # Step 4. Search the groups. Each may rise by the slack that the guess has left: any more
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

    # Step 5. Conclude. Every guess was tried or ruled out, so the best one is best; if none beat
    # the limit, the limit is a lower bound. A search that was cut short has proved neither.
    if not control.stopped:
        node.bound = best
        if best_guess != NONE:
            node.guess, node.status = best_guess, EXACT
        remember_node(s, node)
    return node.bound


@helper
def _bound_guess(s: Search, node: Node, guess: int, limit: int) -> int:
    """A lower bound on a guess's cost, from ever dearer sources, until it reaches `limit`."""
    below = node.level + 1
    cost = split(s, node, guess, limit)
    count = s.frames[node.level].group_count
    if cost < limit and count and _asks_for_losses(s, node, limit):
        cost = _bound_by_losses(s, node, cost, limit)
    for rank in range(count):
        if cost >= limit:
            return cost
        group = s.nodes[below, s.order[below, rank]]
        rest = cost - group.bound
        bound_by_memo(s, group)
        cost = rest + group.bound
    if shares_scans(s, node):
        cost = bound_by_overlaps(s, node, cost, limit)
    for turn in range(count):
        if cost >= limit:
            return cost
        # Scans of very large groups gain little for their cost, so there the small ones go first.
        group = s.nodes[below, s.order[below, count - 1 - turn if node.size > _LARGE else turn]]
        if group.status == ROUGH:
            rest = cost - group.bound
            bound_by_scan(s, group, limit - rest)
            cost = rest + group.bound
    # Where clues restrict the guesses, one with slack to spare most often fails on a trap.
    has_slack = cost < limit <= LOSS // 2 and _SLACK * (limit - cost) > node.weight
    if has_slack and s.mode != NORMAL and node.left > 3 and s.control[0].breadth > 1:
        for rank in range(count):
            group = s.nodes[below, rank]
            group.is_settled = group.status == EXACT
        return LOSS if fewest_losses(s, node, 1, guess) else cost
    return cost


@helper
def _set_aims(s: Search, node: Node) -> None:
    """A group's total is close to the bound on its guess of highest merit, which is cheap."""
    for index in range(s.frames[node.level].group_count):
        group = s.nodes[node.level + 1, index]
        group.aim = group.bound % LOSS
        if group.status == SCANNED:
            enter(s, group)
            group.aim = max(group.aim, _bound_guess(s, group, group.guess, LOSS // 2) % LOSS)


@helper
def _asks_for_losses(s: Search, node: Node, limit: int) -> bool:
    """Whether the limit is too high for any total to reach it. The quickest pass never asks."""
    return limit > LOSS // 2 and node.left > 2 and s.control[0].breadth > 1


@helper
def _bound_by_losses(s: Search, node: Node, cost: int, limit: int) -> int:
    """A lower bound on the current guess, with all its groups' losses unless it reaches `limit`.

    `cost` is its bound by sizes, whose total holds whatever the guess loses.
    """
    below, frame, total = node.level + 1, s.frames[node.level], cost % LOSS
    # No guess loses less than the node must, so one that may lose no more can fail on its total.
    for rank in range(frame.group_count if node.left > 3 else 0):
        if losses_within(limit, total) != node.lost:
            break
        group = s.nodes[below, s.order[below, rank]]
        total += group.merit
        recall_losses(s, group)
        enter(s, group)
        find_merit(s, group)
        total -= group.merit
    allowed = losses_within(limit, total)
    lost = node.lost if allowed < node.lost else fewest_losses(s, node, allowed + 1, frame.guess)
    if lost > allowed:
        return lost * LOSS + total
    for index in range(frame.group_count):
        group = s.nodes[below, index]
        cost -= group.bound
        _count_losses(group)
        cost += group.bound
    return int(cost)


@helper
def _count_losses(node: Node) -> None:
    """Raise the node's bound by what the search for losses has found."""
    lost = loss_cost(node.lost, node.left) if node.left > 2 else node.lost * LOSS
    node.bound = max(node.bound, lost + 3 * node.weight - node.merit)


@kernel
def run(state: Search, path: Ints, descend: bool, pack: bool, tasks: Ints, oddness: Ints) -> int:
    """Search the node at the end of `path` once for each of some guesses. A lone NONE means any.

    The rows of `tasks` are the guesses, their limits, and the costs that are found. If every guess
    is given an `oddness`, the best guesses are found instead: see `_find_best`.

    A path has a row for each move: the guess, and an answer of the group to go on with. Unless
    `descend`, the worker is at that node already. Gives how many searches were finished.
    """
    s = by_reference(state)
    node = s.nodes[len(path), 0]
    if descend:
        _descend(s, path)
    guesses, limits, costs = tasks[0], tasks[1], tasks[2]
    if len(oddness):
        return _find_best(s, node, oddness, guesses, limits, costs)
    if pack and node.size > 2:
        rank_and_pack(s, node, node.level + 1)
    frame = s.frames[node.level]
    used, finished = frame.used, _try_each(s, node, guesses, limits, costs)
    frame.used, frame.is_divided = used, False  # parts hold for these guesses alone
    return finished


@helper
def _try_each(s: Search, node: Node, guesses: Ints, limits: Ints, costs: Ints) -> int:
    may_divide, before = shares_scans(s, node) and node.left > 2, s.control[0].work
    for task in range(len(guesses)):
        if should_stop(s):
            return task
        work, to_do = s.control[0].work - before, len(guesses) - task
        if may_divide and guesses[task] != NONE and dividing_pays(s, node, task, to_do, work):
            divide(s, node, guesses, task)
            may_divide = False
        if guesses[task] != NONE or node.status != EXACT:
            costs[task] = search(s, node, limits[task], guesses[task])
        else:
            costs[task] = node.bound
        if s.control[0].stopped:
            return task
    return len(guesses)


@helper
def _find_best(s: Search, node: Node, oddness: Ints, guesses: Ints, ties: Ints, costs: Ints) -> int:
    """Fill the arrays with the best useful guesses, in order, and give how many there are.

    Equal costs go by `tie_key`, and a guess of negative oddness is left out. If the last cost is
    NONE at first, only the best of all is wanted: the search finds its cost, and ties remain.
    """
    level, frame, last = node.level, s.frames[node.level], len(guesses) - 1
    found = 0
    for place in range(last + 1):
        ties[place] = UNLIMITED
    if costs[last] == NONE:
        costs[last] = (
            node.bound if node.status == EXACT else search(s, node, ties[last], costs[last])
        )
    if node.size >= _WORTH_PACKING and node.left > 2 and frame.view_number != level + 1:
        rank_and_pack(s, node, level + 1)
    view, frame.view_number = frame.view_number, 0  # a view may have dropped guesses that tie
    sort_finds(s, node, scan(s, node, useful_merit(s, node, costs[last] + 1), True, True))
    frame.view_number = view
    for index in range(frame.listed):
        guess = max(s.candidates[level, index], NONE)  # widened, or `search` would compile twice
        floor = least_cost(node.weight, node.left, s.candidate_merits[level, index])
        if floor > costs[last] or should_stop(s):
            break
        is_probe = cannot_win(s, node, guess)
        if oddness[guess] < 0 or (is_probe and node.left == 1):
            continue
        lowest = tie_key(oddness[guess], 1, is_probe, s.word_ids[guess])
        if max(floor, node.bound) == costs[last] and lowest > ties[last]:
            continue
        tie = tie_key(oddness[guess], largest_group(s, node, guess), is_probe, s.word_ids[guess])
        limit = costs[last] + (tie < ties[last])
        cost = limit if limit <= node.bound else search(s, node, limit, guess)
        if cost >= limit:
            continue
        place, found = last, min(found + 1, last + 1)
        while place and (cost, tie) < (costs[place - 1], ties[place - 1]):
            guesses[place], ties[place] = guesses[place - 1], ties[place - 1]
            costs[place] = costs[place - 1]
            place -= 1
        guesses[place], ties[place], costs[place] = guess, tie, cost
    return found


@helper
def _descend(s: Search, path: Ints) -> None:
    node = s.nodes[0, 0]
    s.frames[0].view_number = s.frames[0].used = 0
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
    open_node(
        node, size_bound(node.size, node.weight, s.weights[heaviest], node.left, s.ceilings[0, 0])
    )
    if has_closed_form(node.size, node.left):
        node.status, node.guess = EXACT, s.guess_of[heaviest]
    else:
        bound_by_memo(s, node)
    if node.status == ROUGH and node.level:
        bound_by_scan(s, node, UNLIMITED)
