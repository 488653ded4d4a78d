"""Bounding a group by earlier scans of sets that are nearly the same.

The groups of a large node overlap heavily, as most guesses differ in rare letters only. A word that
is added to a set raises no merit by more than its weight, or twice that if it is the guess. So the
highest merit on *any* scanned set bounds the highest on this one. That needs the same guesses to be
legal on both. In hard mode they are if the same features are demanded, so those are logged too.

Each worker logs its scans in a ring, and finds like sets there by MinHash: sets that share most of
their words tend to share their smallest hashes. A poor find costs time, never correctness.
"""

from scoredle.engine.kernels import helper
from scoredle.engine.search.costs import UNLIMITED, least_cost, loss_cost
from scoredle.engine.search.features import rules_key
from scoredle.engine.search.groups import bound_by_scan, inherit_view
from scoredle.engine.search.state import NONE, NORMAL, ROUGH, STRICT, Node, Search

BANDS, WAYS = 4, 4  # a set is filed on so many shelves, each of which holds its newest few
SHARING_FROM = 150  # answers in a node
_SMALLER = 12  # a group that is so many times smaller than that is quicker to scan than to look up
_SIZE, _MERIT, _RULES, _HEADER = 0, 1, 2, 6  # a logged scan is these, and then its answers
_FIRST_SHELVES = 1 << 10
_CELLS_A_SHELF = 32


@helper
def shares_scans(s: Search, node: Node) -> bool:
    return s.mode != STRICT and s.is_monotonic > 0 and node.size >= s.sharing_from


@helper
def bound_by_overlaps(s: Search, node: Node, cost: int, limit: int) -> int:
    """Raise the current guess's bound by logged scans, then new ones, until it reaches `limit`."""
    below, count = node.level + 1, s.frames[node.level].group_count
    for rank in range(count):
        group = s.nodes[below, s.order[below, rank]]
        if cost < limit and _is_open(s, group):
            rest = cost - group.bound
            _bound_by_log(s, group)
            cost = rest + group.bound
    while cost < limit:
        index = _loosest(s, below, count)
        if index == NONE:
            break
        group = s.nodes[below, index]
        rest = cost - group.bound
        bound_by_scan(s, group, UNLIMITED)  # in full, which serves later groups best
        _log_scan(s, group)
        cost = rest + group.bound
    return cost


@helper
def _is_open(s: Search, group: Node) -> bool:
    return group.status == ROUGH and group.size >= s.sharing_from // _SMALLER


@helper
def _loosest(s: Search, level: int, count: int) -> int:
    """The open group whose bound is highest for its size. Small ones are quicker to scan."""
    chosen, highest = NONE, 0.0
    for index in range(count):
        group = s.nodes[level, index]
        if _is_open(s, group):
            looseness = (group.merit / group.weight) ** 10 * group.size**3
            if looseness > highest:
                chosen, highest = index, looseness
    return chosen


@helper
def _bound_by_log(s: Search, node: Node) -> None:
    log, marks, members, control = s.scan_log, s.marks, s.members, s.control[0]
    level, heaviest = node.level, s.weights[s.members[node.level, node.start]]
    for member in range(node.start, node.start + node.size):
        marks[members[level, member]] = s.weights[members[level, member]]
    rules = _rules(s, node)
    inherit_view(s, node)
    # A part's view may have a lower ceiling than the parent's, by which the group was bounded.
    node.merit = min(node.merit, s.ceilings[s.frames[level].view_number, 0])
    _find_shelves(s, node, rules[0])
    for band in range(BANDS):
        for way in range(WAYS):
            written = s.similar_scans[s.similar_found[band], way]
            if not written or control.logged - written >= _ring(s):
                break  # empty, or written over since
            at = written % _ring(s)
            size, merit = log[at + _SIZE], log[at + _MERIT]
            key = at + _RULES
            is_alike = (log[key], log[key + 1], log[key + 2], log[key + 3]) == rules
            if is_alike and merit + max(node.size - size, 0) < node.merit:
                outside = node.weight
                for cell in range(at + _HEADER, at + _HEADER + size):
                    outside -= marks[log[cell]]
                node.merit = min(node.merit, merit + outside + min(outside, heaviest))
                control.work += 2 * size + 150
    for member in range(node.start, node.start + node.size):
        marks[members[level, member]] = 0
    least = least_cost(node.weight, node.left, node.merit)
    node.bound = max(node.bound, least + loss_cost(node.lost, node.left))


@helper
def _log_scan(s: Search, node: Node) -> None:
    control = s.control[0]
    written = control.logged + 1  # so that 0 means an empty place
    at, control.logged = written % _ring(s), written + _HEADER + node.size
    s.scan_log[at + _SIZE], s.scan_log[at + _MERIT] = node.size, node.merit
    for member in range(node.size):
        s.scan_log[at + _HEADER + member] = s.members[node.level, node.start + member]
    rules = _rules(s, node)
    for piece in range(len(rules)):
        s.scan_log[at + _RULES + piece] = rules[piece]
    _find_shelves(s, node, rules[0])
    for band in range(BANDS):
        shelf = s.similar_found[band]
        for way in range(WAYS - 1, 0, -1):
            s.similar_scans[shelf, way] = s.similar_scans[shelf, way - 1]
        s.similar_scans[shelf, 0] = written


@helper
def _rules(s: Search, node: Node) -> tuple[int, int, int, int]:
    """The key of what restricts the node's guesses, in pieces that fit the log's cells."""
    low, high = (0, 0) if s.mode == NORMAL else rules_key(s, node)
    return low >> 32, low << 32 >> 32, high >> 32, high << 32 >> 32


@helper
def _ring(s: Search) -> int:
    """Where the log starts over. The last scan before that may run on past it."""
    return len(s.scan_log) - _HEADER - len(s.weights)


@helper
def _find_shelves(s: Search, node: Node, salt: int) -> None:
    """Fill `s.similar_found`. More shelves are used as the log fills, so few pages are touched."""
    a = b = c = d = e = f = g = h = 0xFFFF
    for member in range(node.start, node.start + node.size):
        answer = s.members[node.level, member]
        low, high = s.answer_keys[answer, 0], s.answer_keys[answer, 1]
        a, b = min(a, low & 0xFFFF), min(b, low >> 16 & 0xFFFF)
        c, d = min(c, low >> 32 & 0xFFFF), min(d, low >> 48 & 0xFFFF)
        e, f = min(e, high & 0xFFFF), min(f, high >> 16 & 0xFFFF)
        g, h = min(g, high >> 32 & 0xFFFF), min(h, high >> 48 & 0xFFFF)
    used = _FIRST_SHELVES
    while used * _CELLS_A_SHELF < s.control[0].logged and used < len(s.similar_scans):
        used *= 2
    pairs = a << 16 | b, c << 16 | d, e << 16 | f, g << 16 | h
    for band in range(BANDS):
        key = pairs[band] * 0x9E3779B1 + pairs[(band + 1) % BANDS] + band + salt
        key *= 0x1E3779B97F4A7C15
        s.similar_found[band] = (key >> 32 & 0x7FFFFFFF) % min(used, len(s.similar_scans))
    s.control[0].work += 8 * node.size + 300


def log_sizes(answers: int, cells: int) -> tuple[int, int]:
    """The lengths of a log of about so many cells, and of its shelves."""
    return cells + 2 * (_HEADER + answers), cells // _CELLS_A_SHELF + 1
