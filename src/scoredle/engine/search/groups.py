"""Splitting a node by a guess, and bounding the groups without searching them."""

from scoredle.engine.kernels import helper
from scoredle.engine.search.candidates import useful_merit
from scoredle.engine.search.costs import LOSS, has_closed_form, least_cost, loss_cost, size_bound
from scoredle.engine.search.features import is_member, restrict_guesses, rules_key
from scoredle.engine.search.memo import recall, remember
from scoredle.engine.search.scan import GUESS, MERIT, scan
from scoredle.engine.search.state import EXACT, NONE, NORMAL, ROUGH, SCANNED, Node, Search
from scoredle.engine.search.views import narrow_to_legal

_LABEL, _HEAVIEST = 0, 1  # the rows of Search.shown


@helper
def split(s: Search, node: Node, guess: int, limit: int) -> int:
    """A lower bound on the guess's cost from the sizes of its groups.

    Unless that reaches `limit`, each group without a closed form becomes a node of the next
    level, listed in `s.order`, largest first.
    """
    frame, below, tallies, shown = s.frames[node.level], node.level + 1, s.tallies, s.shown
    count = _tally_groups(s, node, guess)
    left, ceiling = node.left - 1, min(s.ceilings[frame.view_number, 0], node.merit)
    cost, start, opened = node.weight, 0, 0
    if s.answer_of[guess] != NONE and is_member(s, node, s.answer_of[guess]):
        # The winning word counts below as a group of one, but needs no further guess.
        won = s.weights[s.answer_of[guess]]
        cost -= size_bound(1, won, won, left, ceiling)
    for index in range(count):
        label = shown[_LABEL, index]
        size, weight = tallies[label] >> 32, tallies[label] & 0xFFFFFFFF
        bound = size_bound(size, weight, shown[_HEAVIEST, index], left, ceiling)
        cost += bound
        if not has_closed_form(size, left):
            group = s.nodes[below, opened]
            group.level, group.left, group.start, group.size = below, left, start, size
            group.weight = weight
            open_node(group, bound)
            opened += 1
        tallies[label], s.places[label] = 0, start
        start += size
    frame.guess, frame.group_count, frame.lost = guess, opened * (cost < limit), cost // LOSS
    s.control[0].work += 6 * node.size + 15 * count + 50
    if frame.group_count:
        _deal_members(s, node)
        _order_groups(s, below, opened)
    return cost


@helper
def open_node(node: Node, bound: int) -> None:
    """Start a node of which only the `bound` by its size is known."""
    node.bound, node.status, node.guess, node.asked = bound, ROUGH, NONE, False
    node.merit, node.lost = 3 * node.weight - bound % LOSS, bound // LOSS
    if has_closed_form(node.size, node.left):
        node.merit = 2 * node.weight
    node.is_settled, node.first_try = False, NONE


@helper
def _tally_groups(s: Search, node: Node, guess: int) -> int:
    """Add up each label's size and weight, in one integer, and give the number of labels."""
    frame, level = s.frames[node.level], node.level
    cells, rows, members, weights = s.cells, s.rows, s.members, s.weights
    labels, tallies, shown = s.labels, s.tallies, s.shown
    view, column = frame.view_number, s.column_of[frame.view_number, guess]
    if column >= s.views[view].columns or s.guess_in[view, column] != guess:
        view, column = 0, guess
    count = 0
    for member in range(node.start, node.start + node.size):
        answer = members[level, member]
        labels[member] = label = cells[rows[view, answer] + column]
        shown[_LABEL, count], shown[_HEAVIEST, count] = label, weights[answer]
        count += tallies[label] == 0
        tallies[label] += (1 << 32) + weights[answer]
    return count


@helper
def _deal_members(s: Search, node: Node) -> None:
    level, members, labels, places = node.level, s.members, s.labels, s.places
    for member in range(node.start, node.start + node.size):
        members[level + 1, places[labels[member]]] = members[level, member]
        places[labels[member]] += 1
    s.control[0].work += 6 * node.size


@helper
def _order_groups(s: Search, level: int, count: int) -> None:
    nodes, order = s.nodes, s.order
    for index in range(count):
        place, size = index, nodes[level, index].size
        while place and nodes[level, order[level, place - 1]].size < size:
            order[level, place] = order[level, place - 1]
            place -= 1
        order[level, place] = index
    s.control[0].work += 30 * count


@helper
def make_key(s: Search, node: Node) -> None:
    keys, members, level = s.answer_keys, s.members, node.level
    low, high = s.frames[0].rules_low, s.frames[0].rules_high
    if s.mode != NORMAL and level:
        low, high = rules_key(s, node)
    for member in range(node.start, node.start + node.size):
        low ^= keys[members[level, member], 0]
        high ^= keys[members[level, member], 1]
    node.key_low = low ^ s.left_keys[node.left, 0] ^ s.control[0].salt
    node.key_high = high ^ s.left_keys[node.left, 1]


@helper
def bound_by_memo(s: Search, node: Node) -> None:
    """Raise the node's bound and status to what is remembered."""
    make_key(s, node)
    bound, node.status, node.guess = recall(s, node.key_low, node.key_high)
    node.bound = bound if node.status == EXACT else max(node.bound, bound)


@helper
def remember_node(s: Search, node: Node) -> None:
    remember(s, node.key_low, node.key_high, node.size, node.bound, node.status, node.guess)


@helper
def bound_by_scan(s: Search, node: Node, limit: int) -> None:
    """Raise the node's bound to that of the highest merit, or else to at least `limit`."""
    floor = useful_merit(s, node, limit)
    enter(s, node)
    if s.mode != NORMAL:
        narrow_to_legal(s, node, floor)
    finds = scan(s, node, floor, False, True)
    merit = s.found[MERIT, finds - 1] if finds else floor
    least = least_cost(node.weight, node.left, merit)
    node.merit = min(node.merit, merit)
    node.bound = max(node.bound, least + loss_cost(node.lost, node.left))
    if finds:
        node.guess, node.status = s.found[GUESS, finds - 1], SCANNED
        # The highest merit of all is that of the heaviest word if it leaves single words only.
        if merit == node.weight + s.weights[s.members[node.level, node.start]]:
            node.status, node.bound = EXACT, least
    remember_node(s, node)


@helper
def enter(s: Search, node: Node) -> None:
    """Make the node the current one of its level."""
    inherit_view(s, node)
    if s.mode != NORMAL:
        restrict_guesses(s, node)


@helper
def inherit_view(s: Search, node: Node) -> None:
    frame, parent = s.frames[node.level], s.frames[node.level - 1]
    view = parent.view_number
    if parent.is_divided:
        view = s.part_views[s.members[node.level, node.start]]
    frame.view_number, frame.outer_view, frame.used = view, view, parent.used
