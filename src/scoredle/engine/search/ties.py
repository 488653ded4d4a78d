"""Which of two guesses of equal cost a player would rather be offered."""

from typing import Any

from scoredle.engine.kernels import helper
from scoredle.engine.search.features import is_member
from scoredle.engine.search.state import NONE, Node, Search


@helper
def tie_key(oddness: Any, largest: Any, cannot_win: Any, word_id: Any) -> Any:
    """The lower wins: a usual word, then a smaller largest group, an answer, and A to Z.

    It takes numbers, or arrays of them.
    """
    return (oddness << 56) + (largest << 32) + (cannot_win << 31) + word_id


@helper
def cannot_win(s: Search, node: Node, guess: int) -> int:
    return 0 if s.answer_of[guess] != NONE and is_member(s, node, s.answer_of[guess]) else 1


@helper
def largest_group(s: Search, node: Node, guess: int) -> int:
    largest = 0
    for member in range(node.start, node.start + node.size):
        s.labels[member] = label = s.cells[s.members[node.level, member] * s.stride + guess]
        s.tallies[label] += 1
        largest = max(largest, s.tallies[label])
    for member in range(node.start, node.start + node.size):
        s.tallies[s.labels[member]] = 0
    s.control[0].work += 6 * node.size
    return largest
