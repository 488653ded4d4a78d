"""Which guess a node tries next."""

from scoredle.engine.kernels import helper
from scoredle.engine.search.costs import loss_cost, merit_to_beat
from scoredle.engine.search.features import drop_dominated, in_bitset
from scoredle.engine.search.scan import GUESS, MERIT, scan
from scoredle.engine.search.state import NONE, NORMAL, STRICT, Node, Search
from scoredle.engine.search.stops import should_stop
from scoredle.engine.search.views import narrow_to_legal, pack_view

BUCKETS = 512


@helper
def begin_candidates(s: Search, node: Node) -> None:
    frame, control = s.frames[node.level], s.control[0]
    control.nodes += 1
    frame.visit, frame.work_before = control.nodes, control.work
    frame.tries, frame.listed, frame.packed, frame.has_refuted = 0, NONE, False, False


@helper
def next_candidate(s: Search, node: Node, first: int, floor: int, breadth: int) -> int:
    """The guess `first` if there is one, then the untried one of highest merit above `floor`."""
    level, frame = node.level, s.frames[node.level]
    if frame.tries >= breadth or should_stop(s):
        return NONE
    frame.tries += 1

    # The first guess often meets the bound, and then nothing needs listing.
    if frame.tries == 1 and first != NONE:
        s.tried[level, first] = frame.visit
        return first

    if _packing_pays(s, node):
        rank_and_pack(s, node, level + 1)
    elif frame.listed == NONE:
        if s.mode != NORMAL:
            narrow_to_legal(s, node, floor)
        sort_finds(s, node, scan(s, node, floor, True, True))
    while frame.cursor < frame.listed and s.candidate_merits[level, frame.cursor] > floor:
        guess = s.candidates[level, frame.cursor]
        frame.cursor += 1
        is_refuted = frame.has_refuted and in_bitset(s.refuted, level, guess)
        if not is_refuted and s.tried[level, guess] != frame.visit:
            s.tried[level, guess] = frame.visit
            return int(guess)
    return NONE


@helper
def useful_merit(s: Search, node: Node, limit: int) -> int:
    """A guess needs more merit than this to cost less than `limit`, and to tell anything at all."""
    heaviest = s.weights[s.members[node.level, node.start]]
    return max(
        merit_to_beat(node.weight, node.left, limit - loss_cost(node.lost, node.left)),
        int(heaviest),
    )


@helper
def _packing_pays(s: Search, node: Node) -> bool:
    """Whether the node has by now done as much work as packing would cost."""
    frame = s.frames[node.level]
    view = s.views[frame.view_number]
    if frame.packed or node.left <= 2:
        return False
    return bool(s.control[0].work - frame.work_before > view.columns * (100 + 3 * node.size))


@helper
def rank_and_pack(s: Search, node: Node, view: int) -> None:
    """List all the node's useful guesses, and make them its view, with their merits as ceilings."""
    level, frame = node.level, s.frames[node.level]
    heaviest = s.weights[s.members[level, node.start]]
    sort_finds(s, node, scan(s, node, heaviest, True, True))
    if s.mode != STRICT:
        frame.listed = drop_dominated(s, node, frame.listed)
    for column in range(frame.listed):
        s.guess_in[view, column] = s.candidates[level, column]
        s.ceilings[view, column] = s.candidate_merits[level, column]
    pack_view(s, node, view, frame.listed, True)
    frame.packed = True


@helper
def sort_finds(s: Search, node: Node, count: int) -> None:
    """Make a scan's finds the node's candidates, by falling merit: a stable counting sort.

    Merits that need more than BUCKETS values are rounded up, which keeps them upper bounds.
    """
    level, found, starts = node.level, s.found, s.buckets
    highest, lowest = 0, 2 * node.weight
    for find in range(count):
        highest, lowest = max(highest, found[MERIT, find]), min(lowest, found[MERIT, find])
    shift = 0
    while (highest - lowest) >> shift >= BUCKETS:
        shift += 1
    used = ((highest - lowest) >> shift) + 1
    for bucket in range(used + 1):
        starts[bucket] = 0
    for find in range(count):
        starts[((highest - found[MERIT, find]) >> shift) + 1] += 1
    for bucket in range(used):
        starts[bucket + 1] += starts[bucket]
    for find in range(count):
        bucket = (highest - found[MERIT, find]) >> shift
        s.candidates[level, starts[bucket]] = found[GUESS, find]
        s.candidate_merits[level, starts[bucket]] = highest - (bucket << shift)
        starts[bucket] += 1
    s.frames[level].listed, s.frames[level].cursor = count, 0
    s.control[0].work += 30 * count
