"""Using one guess's losses to refute many others.

Suppose that some groups of a guess lose games. Another guess loses at least as many if it keeps
each of those groups in one piece, and restricts play there at least as much. It keeps a group in
one piece if it has no feature that only some of the group's words have.
"""

from scoredle.engine.kernels import helper
from scoredle.engine.lanes import LANES, load, spread, store
from scoredle.engine.search.features import count_holders, restricts
from scoredle.engine.search.state import NORMAL, Node, Search

REFUTING_FROM = 16  # with fewer candidates left, it is quicker to try each of them
_NEEDED, _BANNED = 1, 2


@helper
def refute_alike(s: Search, node: Node, limit: int) -> None:
    """If the current guess's groups lose `limit` or more, add all such guesses to `s.refuted`."""
    frame, verdicts, lost = s.frames[node.level], s.verdicts, 0
    for index in range(frame.group_count):
        lost += s.nodes[node.level + 1, index].lost
    if lost < limit or frame.listed - frame.cursor < s.refuting_from or not s.is_monotonic:
        return
    for feature in range(len(verdicts)):
        verdicts[feature] = 0
    for index in range(frame.group_count):
        if s.nodes[node.level + 1, index].lost:
            _judge_features(s, s.nodes[node.level + 1, index], frame.guess)
    count = 0
    for feature in range(len(verdicts)):  # a banned letter is banned in every place already
        letter = s.letter_features[feature]
        s.conditions[count] = feature
        count += (verdicts[feature] > 0) & ((feature == letter) | (verdicts[letter] != _BANNED))
    width = s.refuted.shape[1]
    for start in range(0, width, LANES):
        alike = spread(s.refuted, 0xFF)
        for index in range(count):
            feature = s.conditions[index]
            flip = 0xFF if verdicts[feature] == _BANNED else 0
            alike &= load(s.with_feature, feature * width + start) ^ flip
        if frame.has_refuted:
            alike |= load(s.refuted, node.level * width + start)
        store(s.refuted, node.level * width + start, alike)
    frame.has_refuted = True
    s.control[0].work += count * width // 32 + 500


@helper
def _judge_features(s: Search, group: Node, guess: int) -> None:
    """No feature gets both verdicts: the guess has all that are needed, and none that is banned."""
    count_holders(s, group)
    holders = s.telling
    for feature in range(len(holders)):
        s.verdicts[feature] |= _BANNED * ((holders[feature] > 0) & (holders[feature] < group.size))
    for index in range(s.features.shape[1] if s.mode != NORMAL else 0):
        feature = s.features[guess, index]
        s.verdicts[feature] |= _NEEDED * restricts(s, group, feature)
