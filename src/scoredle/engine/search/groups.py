"""Splitting a node by a guess, and bounding the groups without searching them."""

from scoredle.engine.jit import helper
from scoredle.engine.search.candidates import useful_merit
from scoredle.engine.search.costs import LOSS, last_guess_cost, least_cost
from scoredle.engine.search.features import restrict_guesses, rules_key
from scoredle.engine.search.memo import recall, remember
from scoredle.engine.search.scan import GUESS, MERIT, scan
from scoredle.engine.search.state import EXACT, NONE, NORMAL, ROUGH, SCANNED, Node, Search
from scoredle.engine.search.views import narrow_to_legal

_STAMP, _GROUP = 0, 1  # the rows of Search.by_label


@helper
def split(s: Search, node: Node, guess: int) -> int:
    """Make a node of each group, and give a lower bound on the guess's cost from sizes alone.

    Groups that need a search are listed in `s.order`, largest first.
    """
    level, frame, control = node.level, s.frames[node.level], s.control[0]
    cells, members, weights, by_label, nodes = s.cells, s.members, s.weights, s.by_label, s.nodes
    below, winner, stride, group_of = level + 1, s.answer_of[guess], s.stride, s.labels
    control.stamp += 1
    control.work += 20 * node.size + 100
    stamp, count = control.stamp, 0
    for member in range(node.start, node.start + node.size):
        group_of[member] = cells[members[level, member] * stride + guess]
    for member in range(node.start, node.start + node.size):
        answer, label = members[level, member], group_of[member]
        if answer == winner:
            continue
        if by_label[_STAMP, label] != stamp:
            by_label[_STAMP, label], by_label[_GROUP, label] = stamp, count
            nodes[below, count].size = nodes[below, count].weight = 0
            count += 1
        group = nodes[below, by_label[_GROUP, label]]
        group.size += 1
        group.weight += weights[answer]
    end = 0
    for index in range(count):
        end += nodes[below, index].size
        nodes[below, index].start = end
    for member in range(node.start + node.size - 1, node.start - 1, -1):
        if members[level, member] != winner:
            group = nodes[below, by_label[_GROUP, group_of[member]]]
            group.start -= 1
            members[below, group.start] = members[level, member]

    frame.guess, frame.group_count = guess, 0
    cost = node.weight
    for index in range(count):
        group = nodes[below, index]
        group.level, group.left = below, node.left - 1
        bound_by_size(s, group, s.ceilings[frame.view_number, 0])
        cost += group.bound
        if group.status != EXACT:
            place = frame.group_count
            while place and nodes[below, s.order[below, place - 1]].size < group.size:
                s.order[below, place] = s.order[below, place - 1]
                place -= 1
            s.order[below, place] = index
            frame.group_count += 1
    return cost


@helper
def bound_by_size(s: Search, node: Node, ceiling: int) -> None:
    """Set the node's first bound, given that no guess has more merit on it than `ceiling`."""
    first = s.members[node.level, node.start]
    heaviest = s.weights[first]
    node.guess, node.status = s.guess_of[first], EXACT
    if node.left == 0:
        node.bound = node.weight * (LOSS + 1)
    elif node.left == 1:
        node.bound = last_guess_cost(node.weight, heaviest)
    elif node.size <= 2:  # the heavier word, then the other; a possible answer is always legal
        node.bound = 2 * node.weight - heaviest
    else:
        node.bound = least_cost(node.weight, node.left, min(ceiling, node.weight + heaviest))
        node.guess, node.status = NONE, ROUGH


@helper
def bound_by_memo(s: Search, node: Node) -> None:
    """Give the node its key, and what is remembered under that key."""
    keys, members, level = s.answer_keys, s.members, node.level
    low, high = rules_key(s, node) if s.mode != NORMAL and level else (0, 0)
    for member in range(node.start, node.start + node.size):
        low ^= keys[members[level, member], 0]
        high ^= keys[members[level, member], 1]
    node.key_low = low ^ s.left_keys[node.left, 0] ^ s.control[0].salt
    node.key_high = high ^ s.left_keys[node.left, 1]
    recall(s, node)


@helper
def bound_by_scan(s: Search, node: Node, limit: int) -> None:
    """Raise the node's bound to that of the highest merit, or else to at least `limit`."""
    floor = useful_merit(s, node, limit)
    enter(s, node)
    if s.mode != NORMAL:
        narrow_to_legal(s, node, floor)
    finds = scan(s, node, floor, False)
    merit = s.found[MERIT, finds - 1] if finds else floor
    node.bound = max(node.bound, least_cost(node.weight, node.left, merit))
    if finds:
        node.guess, node.status = s.found[GUESS, finds - 1], SCANNED
        # With no repeated label, the guess leaves single words only and so meets its bound.
        if merit > node.weight and _is_flat(s, node):
            node.status = EXACT
    remember(s, node)


@helper
def _is_flat(s: Search, node: Node) -> bool:
    first, last = node.start, node.start + node.size - 1
    return bool(s.weights[s.members[node.level, first]] == s.weights[s.members[node.level, last]])


@helper
def enter(s: Search, node: Node) -> None:
    """Make the node the current one of its level."""
    s.frames[node.level].view_number = s.frames[node.level - 1].view_number
    if s.mode != NORMAL:
        restrict_guesses(s, node)
