"""Sets of answers that were proven to lose. Any position that contains one loses as much.

Losses never fall when words are added, or when more clues restrict the guesses: a strategy for
the larger position would serve the smaller one too. Guesses that differ only in letters of little
use leave nested groups, so one proof refutes many of them.
"""

from typing import NamedTuple

import numpy as np

from scoredle.engine.arrays import Bytes, Ints, Numbers
from scoredle.engine.kernels import helper
from scoredle.engine.pointers import atomic_swap
from scoredle.engine.search.features import is_member
from scoredle.engine.search.state import NONE, STRICT, Node, Search

_KEPT, _LARGEST, _RULES = 4096, 160, 24  # traps for each number of guesses left, and their limits
_FEWEST_LEFT, _DEPTHS = 3, 3  # with fewer guesses left, one scan settles a node
_LOW, _HIGH, _CLUES, _LOST = range(4)  # the rows of Search.trap_marks
_BLOCK = 32  # traps whose marks are looked at together, in vectors


class Traps(NamedTuple):
    """A table's workers share these. A trap is locked while it is written or compared."""

    counts: Ints
    locks: Bytes
    marks: Ints
    members: Numbers
    rules: Numbers


def new_traps() -> Traps:
    return Traps(
        counts=np.zeros(_DEPTHS, np.int64),
        locks=np.zeros(_DEPTHS * _KEPT, np.uint8),
        marks=np.zeros((_DEPTHS, _LOST + 1, _KEPT), np.int64),
        members=np.zeros((_DEPTHS, _KEPT, _LARGEST), np.int32),
        rules=np.zeros((_DEPTHS, _KEPT, _RULES), np.int32),
    )


@helper
def bound_by_traps(s: Search, node: Node) -> None:
    """Raise an entered node's losses to those of the worst trap in it."""
    depth = node.left - _FEWEST_LEFT
    if depth >= _DEPTHS:
        return
    marks, count = _marks(s, node), min(s.trap_counts[depth], _KEPT)
    for first in range(0, count, _BLOCK):
        likely = 0
        for trap in range(first, first + _BLOCK):
            likely += _may_raise(s, depth, trap, marks, node.lost)
        for trap in range(first, first + _BLOCK if likely else 0):
            lock = depth * _KEPT + trap
            may_raise = _may_raise(s, depth, trap, marks, node.lost)
            if may_raise and not atomic_swap(s.trap_locks, lock, 1):
                if _is_in(s, node, depth, trap):
                    node.lost = max(node.lost, s.trap_marks[depth, _LOST, trap])
                atomic_swap(s.trap_locks, lock, 0)
    s.control[0].work += count // 2


@helper
def add_trap(s: Search, node: Node) -> None:
    """Keep a node whose losses are proven, in place of the oldest trap."""
    depth, rules = node.left - _FEWEST_LEFT, 0
    if depth >= _DEPTHS or node.size >= _LARGEST or s.mode == STRICT or not s.is_monotonic:
        return
    trap = s.trap_counts[depth] % _KEPT
    if atomic_swap(s.trap_locks, depth * _KEPT + trap, 1):
        return
    s.trap_counts[depth] += 1
    for row, mark in enumerate(_marks(s, node)):
        s.trap_marks[depth, row, trap] = mark
    s.trap_marks[depth, _LOST, trap] = node.lost
    for member in range(node.size):
        s.trap_members[depth, trap, member] = s.members[node.level, node.start + member]
    for feature in range(s.known.shape[1]):  # hard mode knows two for each letter at most
        if s.known[node.level, feature]:
            s.trap_rules[depth, trap, rules] = feature
            rules += 1
    s.trap_members[depth, trap, node.size] = s.trap_rules[depth, trap, rules] = NONE
    atomic_swap(s.trap_locks, depth * _KEPT + trap, 0)


@helper
def _marks(s: Search, node: Node) -> tuple[int, int, int]:
    """Bits for the node's answers and clues. A trap inside it sets no others."""
    low = high = clues = np.int64(0)
    for member in range(node.start, node.start + node.size):
        answer = np.int64(s.members[node.level, member])
        bit = 1 << (answer >> 1 & 63)
        low, high = low | bit * (answer & 1), high | bit * (~answer & 1)
    for feature in range(s.known.shape[1]):
        clues |= np.int64(s.known[node.level, feature]) << (feature & 63)
    return int(low), int(high), int(clues)


@helper
def _may_raise(s: Search, depth: int, trap: int, marks: tuple[int, int, int], lost: int) -> bool:
    """Whether a trap loses more than `lost`, and has none but these marks."""
    own = s.trap_marks
    others = own[depth, _LOW, trap] & ~marks[_LOW] | own[depth, _HIGH, trap] & ~marks[_HIGH]
    others |= own[depth, _CLUES, trap] & ~marks[_CLUES]
    return bool((others == 0) & (own[depth, _LOST, trap] > lost))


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
