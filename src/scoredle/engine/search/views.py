"""Small private copies of the table, which make the scans below a node cheaper.

A view never changes a result. It holds every guess that can matter below its node, each with a
ceiling on its merit there, because a guess has no more merit on a subset than on the whole.
"""

from scoredle.engine.arrays import Codes, Ints
from scoredle.engine.kernels import helper
from scoredle.engine.lanes import LANES, count_bits, load, spread, store
from scoredle.engine.search.features import in_bitset
from scoredle.engine.search.state import Node, Search

_CACHE_LINE = 64
_RELABEL_FROM = 48  # smaller nodes compare pairs, for which the range of labels does not matter


@helper
def relabel(cells: Codes, start: int, stride: int, size: int, by_label: Ints, stamp: int) -> int:
    """Renumber a column's labels in order of appearance, and give how many there are."""
    span = 0
    for cell in range(start, start + size * stride, stride):
        old = cells[cell]
        is_new = by_label[0, old] != stamp  # a branch on this would be unpredictable
        cells[cell] = by_label[1, old] = max(by_label[1, old] * (not is_new), span * is_new)
        by_label[0, old] = stamp
        span += is_new
    return span


@helper
def pack_view(s: Search, node: Node, view: int, count: int, ranked: bool) -> None:
    """Give the node a view of `count` columns, whose guesses and ceilings are already in place.

    If the worker's arena is full, the node is left with the view that it was entered with.
    """
    level, control, cells, guess_in = node.level, s.control[0], s.cells, s.guess_in
    frame, vectors = s.frames[level], (count + LANES - 1) // LANES
    outer = frame.outer_view
    start = control.arena_start + (s.frames[level - 1].used if level else 0)
    stride = vectors * LANES + _CACHE_LINE  # odd in lines, or a column would crowd one cache set
    if start + node.size * stride > control.arena_end:
        frame.view_number = outer
        return
    sources = s.found[0]
    for column in range(count):
        sources[column] = s.column_of[outer, guess_in[view, column]]
    for row in range(node.size):
        answer = s.members[level, node.start + row]
        source, target = s.rows[outer, answer], start + row * stride
        s.rows[view, answer] = target
        for column in range(count):
            cells[target + column] = cells[source + sources[column]]
        for column in range(count, vectors * LANES):
            cells[target + column] = 0  # padding has a single group, so it never looks promising
    for vector in range(vectors):
        s.spans[view, vector] = 0
    for column in range(count):
        guess = guess_in[view, column]
        s.column_of[view, guess] = column
        if ranked and node.size >= _RELABEL_FROM:
            control.stamp += 1
            span = relabel(cells, start + column, stride, node.size, s.by_label, control.stamp)
        else:
            span = s.spans[outer, sources[column] // LANES]
        s.spans[view, column // LANES] = max(s.spans[view, column // LANES], span)
    s.views[view].columns = count
    frame.view_number, frame.used = view, start - control.arena_start + node.size * stride
    control.work += (node.size + 4) * count * (6 if ranked else 2)


@helper
def narrow_to_legal(s: Search, node: Node, floor: int) -> None:
    """Pack the node's legal guesses, if they are so few that this beats scanning its view."""
    level, legal, outer = node.level, s.legal, s.frames[node.level].view_number
    to_scan = 0
    while to_scan < s.views[outer].columns and s.ceilings[outer, to_scan] > floor:
        to_scan += LANES
    is_quick = to_scan <= 2 * LANES or to_scan * node.size < 12 * s.views[outer].columns
    if outer == level + 1 or is_quick:
        return
    bits, count = spread(legal, 0), 0
    for start in range(0, legal.shape[1], LANES):  # an overflow here could only cost time
        bits += count_bits(load(legal, level * legal.shape[1] + start))
    store(s.lane_bits, 0, bits)
    for lane in range(LANES):
        count += s.lane_bits[lane]
    if 12 * count > to_scan:
        return
    count = 0
    for column in range(s.views[outer].columns):
        guess = s.guess_in[level + 1, count] = s.guess_in[outer, column]
        s.ceilings[level + 1, count] = s.ceilings[outer, column]
        count += in_bitset(legal, level, guess)  # a branch here would be unpredictable
    s.control[0].work += 2 * s.views[outer].columns
    pack_view(s, node, level + 1, count, False)
