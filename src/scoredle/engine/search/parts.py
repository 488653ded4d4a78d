"""Views for a run of guesses that have some features in common.

Those features divide a node into a few *parts*, and every group of every such guess lies within one
part. Most words are of little use on a part, since they test what is already known there. So a scan
of a group ends far sooner in its part's view than in the node's.
"""

from scoredle.engine.arrays import Ints
from scoredle.engine.kernels import helper
from scoredle.engine.search.candidates import rank_and_pack
from scoredle.engine.search.features import count_holders, in_bitset
from scoredle.engine.search.groups import inherit_view
from scoredle.engine.search.state import HARD, Node, Search
from scoredle.engine.search.stops import should_stop

MOST_SHARED = 4  # features that divide a node
# For each cell of a view. Dividing takes about half of this, but it does not save all later work.
DIVIDING_WORK = 14


@helper
def dividing_pays(s: Search, node: Node, done: int, to_do: int, work: int) -> bool:
    """Whether the guesses to do would take more than dividing, at the rate of those done.

    The first few are the slowest, so an eighth of that must have been spent on them.
    """
    columns = s.views[s.frames[node.level].view_number].columns
    needed = s.dividing_work * columns * (node.size + 200)
    return bool(8 * work >= needed and work * to_do >= done * needed)


@helper
def divide(s: Search, node: Node, guesses: Ints, start: int) -> None:
    """Pack a view of each part, by the features that all the guesses from `start` on have."""
    frame, count = s.frames[node.level], _find_shared(s, node, guesses, start)
    for number in range(1 << count if count else 0):
        if should_stop(s):
            return
        part = _open_part(s, node, count, number)
        if part.size > 2:
            rank_and_pack(s, part, len(s.frames) + 1 + number)
        for member in range(part.size):
            s.part_views[s.members[part.level, member]] = s.frames[part.level].view_number
        frame.used = s.frames[part.level].used
    frame.is_divided = count > 0


@helper
def _find_shared(s: Search, node: Node, guesses: Ints, start: int) -> int:
    """List in `s.shared` the features that the guesses all have, and only some answers."""
    count_holders(s, node)
    count = 0
    for index in range(s.features.shape[1] - 1, -1, -1):  # letters tell more than places
        feature = s.features[guesses[start], index]
        is_shared = count < MOST_SHARED and 0 < s.telling[feature] < node.size
        for task in range(start, len(guesses)):
            is_shared = is_shared and in_bitset(s.with_feature, feature, guesses[task])
        if is_shared:
            s.shared[count] = feature
            count += 1
    return count


@helper
def _open_part(s: Search, node: Node, count: int, number: int) -> Node:
    """Enter the part whose answers have those shared features that the bits of `number` name."""
    level, below = node.level, node.level + 1
    part: Node = s.nodes[below, 0]
    part.level, part.start, part.size, part.weight = below, 0, 0, 0
    for member in range(node.start, node.start + node.size):
        answer, bits = s.members[level, member], 0
        for index in range(count):
            bits |= in_bitset(s.answer_features, answer, s.shared[index]) << index
        if bits == number:
            s.members[below, part.size] = answer
            part.size, part.weight = part.size + 1, part.weight + s.weights[answer]
    inherit_view(s, part)
    for byte in range(s.legal.shape[1] if s.mode == HARD else 0):
        s.legal[below, byte] = s.legal[level, byte]
        for index in range(count):
            if number >> index & 1:
                s.legal[below, byte] &= s.with_feature[s.shared[index], byte]
    return part
