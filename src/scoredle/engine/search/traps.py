"""Sets of answers that were proven to lose. Any position that contains one loses as much.

Losses never fall when words are added, or when more clues restrict the guesses: a strategy for
the larger position would serve the smaller one too. Guesses that differ only in letters of little
use leave nested groups, so one proof refutes many of them.
"""

import numpy as np

from scoredle.engine.kernels import helper
from scoredle.engine.search.features import is_member
from scoredle.engine.search.state import NONE, STRICT, Node, Search

KEPT, LARGEST, RULES = 4096, 160, 24  # traps for each number of guesses left, and their limits
FEWEST_LEFT, DEPTHS = 3, 3  # with fewer guesses left, one scan settles a node
_LOW, _HIGH, _LOST = 0, 1, 2  # the rows of Search.trap_marks


@helper
def bound_by_traps(s: Search, node: Node) -> None:
    """Raise an entered node's losses to those of the worst trap in it."""
    depth = node.left - FEWEST_LEFT
    if depth >= len(s.trap_counts):
        return
    low, high = _marks(s, node)
    marks, count = s.trap_marks, min(s.trap_counts[depth], KEPT)
    for trap in range(count):
        may_be_inside = (marks[depth, _LOW, trap] & ~low) | (marks[depth, _HIGH, trap] & ~high) == 0
        if may_be_inside and marks[depth, _LOST, trap] > node.lost and _is_in(s, node, depth, trap):
            node.lost = marks[depth, _LOST, trap]
    s.control[0].work += 2 * count


@helper
def add_trap(s: Search, node: Node) -> None:
    """Keep a node whose losses are proven, in place of the oldest trap."""
    depth, rules = node.left - FEWEST_LEFT, 0
    if depth >= len(s.trap_counts) or node.size >= LARGEST or s.mode == STRICT:
        return
    trap = s.trap_counts[depth] % KEPT
    s.trap_counts[depth] += 1
    s.trap_marks[depth, _LOW, trap], s.trap_marks[depth, _HIGH, trap] = _marks(s, node)
    s.trap_marks[depth, _LOST, trap] = node.lost
    for member in range(node.size):
        s.trap_members[depth, trap, member] = s.members[node.level, node.start + member]
    for feature in range(s.known.shape[1]):  # hard mode knows two for each letter at most
        if s.known[node.level, feature]:
            s.trap_rules[depth, trap, rules] = feature
            rules += 1
    s.trap_members[depth, trap, node.size] = s.trap_rules[depth, trap, rules] = NONE


@helper
def _marks(s: Search, node: Node) -> tuple[int, int]:
    """128 bits, of which a subset of the node's answers sets only a subset."""
    low = high = np.int64(0)
    for member in range(node.start, node.start + node.size):
        answer = np.int64(s.members[node.level, member])
        bit = 1 << (answer >> 1 & 63)
        low, high = low | bit * (answer & 1), high | bit * (~answer & 1)
    return int(low), int(high)


@helper
def _is_in(s: Search, node: Node, depth: int, trap: int) -> bool:
    """Whether the node has all the trap's answers, and all the clues that restrict its guesses."""
    for feature in s.trap_rules[depth, trap]:
        if feature == NONE:
            break
        if not s.known[node.level, feature]:
            return False
    for answer in s.trap_members[depth, trap]:
        if answer == NONE:
            break
        if not is_member(s, node, answer):
            return False
    return True
