"""Finding the guesses of high merit on a node. The search spends most of its time here.

A *label* is a pattern renumbered within its column, from 0 up. Rows come heaviest first, so the
merit of a column is the weight of the rows whose label has not appeared above them.
"""

from scoredle.engine.arrays import Codes, Ints
from scoredle.engine.kernels import helper
from scoredle.engine.lanes import (
    LANES,
    REGISTER,
    Lanes,
    any_lane,
    count_bits,
    load,
    load_short,
    prefetch,
    spread,
    store,
)
from scoredle.engine.search.features import in_bitset, is_member
from scoredle.engine.search.state import NORMAL, Node, Search

GUESS, MERIT = 0, 1  # the rows of Search.found
MOST_CROWDED = 255  # so that a byte can count them
_END, _WEIGHT = 0, 1  # the rows of Search.runs


@helper
def scan(s: Search, node: Node, floor: int, find_all: bool, prized: bool) -> int:
    """Put the legal guesses with more merit than `floor` in `s.found`, and give their number.

    Unless `find_all`, each find raises the floor, so the last one has the highest merit. Unless
    `prized`, a guess earns nothing for being a possible answer.
    """
    view = s.frames[node.level].view_number
    found, ceilings, merits, prizes = s.found, s.ceilings, s.lane_merits, s.prizes
    run_count = _gather_rows(s, node, view)
    _set_prizes(s, node, view, prized)
    columns, count = s.views[view].columns, 0
    for vector in range((columns + LANES - 1) // LANES):
        first, top_prize = vector * LANES, s.top_prizes[vector]
        if ceilings[view, first] <= floor:
            break
        if node.weight + top_prize <= floor:
            continue
        if _vector_merits(s, node, run_count, first, s.spans[view, vector], floor - top_prize):
            for column in range(first, min(first + LANES, columns)):
                merit = merits[column - first] + prizes[column]
                if merit > floor:
                    guess = s.guess_in[view, column]
                    if _is_legal(s, node, guess):
                        found[GUESS, count], found[MERIT, count] = guess, merit
                        count += 1
                        floor = floor if find_all else merit
            s.control[0].work += 2 * LANES
    _set_prizes(s, node, view, False)
    return count


@helper
def add_merits(s: Search, node: Node, start: int, sums: Ints) -> None:
    """Add the merit of each guess from about `start` on, without its prize, to its sum."""
    run_count = _gather_rows(s, node, 0)
    for vector in range(start // LANES, s.stride // LANES):
        _vector_merits(s, node, run_count, vector * LANES, s.spans[0, vector], -1)
        for lane in range(LANES):
            sums[vector * LANES + lane] += s.lane_merits[lane]


@helper
def scan_for_crowding(s: Search, node: Node, room: int, floor: int) -> int:
    """Like `scan`, but a guess's merit is the weight that fits in groups of at most `room` words.

    Every word beyond that counts as the lightest. The node has at most MOST_CROWDED words.
    """
    level, view, cells, rows = node.level, s.frames[node.level].view_number, s.cells, s.scanned_rows
    _gather_rows(s, node, view)
    columns, count = s.views[view].columns, 0
    lightest = s.weights[s.members[level, node.start + node.size - 1]]
    for first in range(0, columns, LANES):
        surplus = spread(cells, 0)
        for row in range(room, node.size):
            labels, earlier = load(cells, rows[row] + first), spread(cells, 0)
            for above in range(row):
                earlier -= labels == load(cells, rows[above] + first)
            surplus -= earlier > room - 1
        store(s.lane_counts, 0, surplus)
        for column in range(first, min(first + LANES, columns)):
            merit, guess = (
                node.weight - lightest * s.lane_counts[column - first],
                s.guess_in[view, column],
            )
            if merit > floor and _is_legal(s, node, guess):
                s.found[GUESS, count], s.found[MERIT, count] = guess, merit
                count += 1
        s.control[0].work += (node.size - room) * (node.size + room + 4) + 2 * LANES
    return count


@helper
def _is_legal(s: Search, node: Node, guess: int) -> bool:
    """In normal mode the root's rule holds everywhere. It bars words that were only named."""
    if s.must_fit[guess] and not is_member(s, node, s.answer_of[guess]):
        return False
    return in_bitset(s.legal, 0 if s.mode == NORMAL else node.level, guess)


@helper
def _set_prizes(s: Search, node: Node, view: int, on: bool) -> None:
    """Mark, or unmark, the merit that the node's own answers earn for winning at once."""
    for member in range(node.start + node.size - 1, node.start - 1, -1):  # the heaviest last
        answer = s.members[node.level, member]
        column = s.column_of[view, s.guess_of[answer]]
        s.prizes[column] = s.top_prizes[column // LANES] = s.weights[answer] * on
    s.control[0].work += 10 * node.size + 100


@helper
def _gather_rows(s: Search, node: Node, view: int) -> int:
    """Note where the node's rows start, and divide them into runs of equal weight."""
    count = 0
    for row in range(node.size):
        answer = s.members[node.level, node.start + row]
        s.scanned_rows[row] = s.rows[view, answer]
        if row == 0 or s.weights[answer] != s.runs[_WEIGHT, count - 1]:
            s.runs[_WEIGHT, count] = s.weights[answer]
            count += 1
        s.runs[_END, count - 1] = row + 1
    return count


@helper
def _vector_merits(
    s: Search, node: Node, run_count: int, first: int, span: int, floor: int
) -> bool:
    """Fill `s.lane_merits` for the columns from `first` on, unless none can exceed `floor`."""
    counts, merits = s.lane_counts, s.lane_merits
    plane_count = (span + 7) // 8
    by_pairs = node.size <= 3 * (plane_count + 3)  # whichever takes fewer instructions
    begin = highest = 0
    remaining = node.weight
    for run in range(run_count):
        end, weight = s.runs[_END, run], s.runs[_WEIGHT, run]
        # The best lane so far can afford this many repeats in the run; no other can afford more.
        spare = min((highest + remaining - floor - 1) // weight, end - begin)
        if spare < 0:
            return False
        if by_pairs:
            reached = _fresh_by_pairs(s.cells, s.scanned_rows, begin, end, first, spare, counts)
            s.control[0].work += (reached - begin) * (reached + begin + 4) + 20
        else:
            needed = end - begin - spare
            hope = _fresh_by_planes(s, begin, end, first, plane_count, needed)
            reached = end if hope else begin
            s.control[0].work += (end - begin + 4) * 3 * (plane_count + 3)
        if reached < end:
            return False
        for lane in range(LANES):
            merits[lane] = (merits[lane] if run else 0) + weight * counts[lane]
            highest = max(highest, merits[lane])
        remaining -= weight * (end - begin)
        begin = end
    return True


@helper
def _fresh_by_pairs(
    cells: Codes, rows: Ints, begin: int, end: int, first: int, spare: int, counts: Codes
) -> int:
    """Count the rows in a range whose label is new, by comparing each with all above it.

    Gives `end`, or the earlier row at which every lane had more than `spare` repeats.
    """
    repeats = spread(cells, 0)
    for row in range(begin, end):
        labels = load(cells, rows[row] + first)
        prefetch(cells, rows[row] + first + 4 * LANES)
        seen = spread(cells, 0)
        for above in range(row):
            seen |= labels == load(cells, rows[above] + first)
        repeats -= seen
        if row - begin >= spare and not any_lane((repeats > spare) == 0):
            return row
    store(counts, 0, spread(cells, end - begin) - repeats)
    return end


@helper
def _fresh_by_planes(
    s: Search, begin: int, end: int, first: int, plane_count: int, needed: int
) -> bool:
    """The same count from a bitset of the labels seen, eight labels to a plane.

    Gives whether any lane has at least `needed`.
    """
    cells, rows, planes = s.cells, s.scanned_rows, s.planes
    zero = fresh = spread(cells, 0)
    for start in range(0, plane_count * LANES, LANES):
        if begin == 0:
            store(planes, start, zero)
        else:
            fresh -= count_bits(load(planes, start))
    for row in range(begin, end, 4):  # four rows for each load and store; a repeat does no harm
        a, b = rows[row] + first, rows[min(row + 1, end - 1)] + first
        c, d = rows[min(row + 2, end - 1)] + first, rows[min(row + 3, end - 1)] + first
        for cell in (a, b, c, d):
            prefetch(cells, cell + 3 * LANES)
        for lane in range(0, LANES, REGISTER):
            bit_a, plane_a = _bit_and_plane(load_short(cells, a + lane))
            bit_b, plane_b = _bit_and_plane(load_short(cells, b + lane))
            bit_c, plane_c = _bit_and_plane(load_short(cells, c + lane))
            bit_d, plane_d = _bit_and_plane(load_short(cells, d + lane))
            plane = bit_a ^ bit_a
            for start in range(lane, plane_count * LANES, LANES):
                seen = (bit_a & (plane_a == plane)) | (bit_b & (plane_b == plane))
                seen |= (bit_c & (plane_c == plane)) | (bit_d & (plane_d == plane))
                store(planes, start, load_short(planes, start) | seen)
                plane += 1
    for start in range(0, plane_count * LANES, LANES):
        fresh += count_bits(load(planes, start))
    store(s.lane_counts, 0, fresh)
    return needed == 0 or (needed <= 8 * plane_count and any_lane(fresh > needed - 1))


@helper
def _bit_and_plane(labels: Lanes) -> tuple[Lanes, Lanes]:
    return ((labels ^ labels) + 1) << (labels & 7), labels >> 3
