"""Small private copies of the table, which make the scans below a node cheaper.

A view never changes a result. It holds every guess that can matter below its node, each with a
ceiling on its merit there, because a guess has no more merit on a subset than on the whole.
"""

import numpy as np

from scoredle.engine.arrays import Codes, Ints
from scoredle.engine.jit import helper
from scoredle.engine.lanes import LANES
from scoredle.engine.search.state import NONE, Node, Search

_CACHE_LINE = 64
_BIT_COUNTS = np.array([byte.bit_count() for byte in range(256)])
_RELABEL_FROM = 48  # smaller nodes compare pairs, for which the range of labels does not matter


@helper
def relabel(cells: Codes, start: int, stride: int, size: int, by_label: Ints, stamp: int) -> int:
    """Renumber a column's labels in order of appearance, and give how many there are."""
    span = 0
    for cell in range(start, start + size * stride, stride):
        old = cells[cell]
        if by_label[0, old] != stamp:
            by_label[0, old], by_label[1, old] = stamp, span
            span += 1
        cells[cell] = by_label[1, old]
    return span


@helper
def pack_view(s: Search, node: Node, count: int, ranked: bool) -> None:
    """Give the node a view of `count` columns, whose guesses and ceilings are already in place.

    Does nothing if the worker's arena is full.
    """
    level, control, cells, guess_in = node.level, s.control[0], s.cells, s.guess_in
    view, vectors = level + 1, (count + LANES - 1) // LANES
    outer = s.frames[level - 1].view_number if level else 0
    start = s.views[outer].end if outer else control.arena_start
    stride = vectors * LANES + _CACHE_LINE  # odd in lines, or a column would crowd one cache set
    if start + node.size * stride > control.arena_end:
        s.frames[level].view_number = outer
        return
    for row in range(node.size):
        answer = s.members[level, node.start + row]
        source, target = answer * s.stride, start + row * stride
        s.rows[view, answer] = target
        for column in range(count):
            cells[target + column] = cells[source + guess_in[view, column]]
        for column in range(count, vectors * LANES):
            cells[target + column] = 0  # padding has a single group, so it never looks promising
    for vector in range(vectors):
        s.spans[view, vector] = 0
    for column in range(count):
        guess = guess_in[view, column]
        if s.answer_of[guess] != NONE:
            s.column_of[view, s.answer_of[guess]] = column
        if ranked and node.size >= _RELABEL_FROM:
            control.stamp += 1
            span = relabel(cells, start + column, stride, node.size, s.by_label, control.stamp)
        else:
            span = s.spans[0, guess // LANES]
        s.spans[view, column // LANES] = max(s.spans[view, column // LANES], span)
    packed = s.views[view]
    packed.columns, packed.end = count, start + node.size * stride
    s.frames[level].view_number = view
    control.work += (node.size + 4) * count * (6 if ranked else 2)


@helper
def narrow_to_legal(s: Search, node: Node, floor: int) -> None:
    """Pack the node's legal guesses, if they are so few that this beats scanning its view."""
    level, legal, outer = node.level, s.legal, s.frames[node.level].view_number
    to_scan = 0
    while to_scan < s.views[outer].columns and s.ceilings[outer, to_scan] > floor:
        to_scan += LANES
    count = 0
    for byte in range(legal.shape[1]):
        count += _BIT_COUNTS[legal[level, byte]]
    if outer == level + 1 or 6 * count > to_scan:
        return
    count = 0
    for byte in range(legal.shape[1]):
        bits = np.int64(legal[level, byte])
        while bits:
            guess = 8 * byte + _BIT_COUNTS[(bits & -bits) - 1]
            s.guess_in[level + 1, count] = guess
            s.ceilings[level + 1, count] = s.ceilings[0, guess]
            count += 1
            bits &= bits - 1
    s.control[0].work += 2 * legal.shape[1]
    pack_view(s, node, count, False)
