"""Which group of a guess to search next, and how far. This decides speed, never results."""

from scoredle.engine.kernels import helper
from scoredle.engine.search.costs import LOSS, UNLIMITED
from scoredle.engine.search.state import EXACT, NONE, NORMAL, Node, Search

AIMING_FROM = 1500  # answers; smaller nodes gain nothing by it
_ROUNDS = 3
_TRAP_SIZE, _TRAP_DANGER = 60, 0.2
_HOPELESS = 2.5  # with a slack of so many likely gaps, the groups will have to be solved anyway


@helper
def next_group(s: Search, node: Node, slack: int) -> tuple[int, int]:
    """An open group of the current guess (or NONE), and by how much to try raising its bound.

    Raising a bound halfway to the true cost is far cheaper than raising it all the way. So each
    group is first asked for a share of the slack only, by how much its bound is likely to lack.
    """
    below, hunting_losses = node.level + 1, slack > LOSS // 2
    if node.size >= s.aiming_from and not hunting_losses:
        return _next_by_aims(s, below, s.frames[node.level].group_count, slack)
    chosen = fallback = NONE
    chosen_promise = total_promise = 0.0
    for rank in range(s.frames[node.level].group_count):
        index = s.order[below, rank]
        group = s.nodes[below, index]
        if group.status == EXACT:
            continue
        if fallback == NONE:
            fallback = index
        if not group.asked:
            may_be_trap = s.mode != NORMAL and not hunting_losses and group.size <= _TRAP_SIZE
            if may_be_trap and _danger(group) > _TRAP_DANGER:
                group.asked = True  # a trap is quick to search, and a loss in it refutes at once
                return index, slack
            promise = _danger(group) if hunting_losses else _likely_gap(group)
            total_promise += promise
            if promise > chosen_promise:
                chosen, chosen_promise = index, promise
    if chosen == NONE:
        return fallback, slack
    s.nodes[below, chosen].asked = True
    if hunting_losses or slack > _HOPELESS * total_promise:
        return chosen, slack
    return chosen, min(int(slack * chosen_promise / total_promise) + 1, slack)


@helper
def _next_by_aims(s: Search, level: int, count: int, slack: int) -> tuple[int, int]:
    """Ask each group for its aim, all stretched alike so that together they take up the slack.

    The easiest go first, so that the hardest are asked only for what is still lacking.
    """
    stretch = float(LOSS)
    for _ in range(_ROUNDS):  # each leaves out the groups whose bounds are high enough already
        lacking, give = float(slack), 1e-9
        for index in range(count):
            group = s.nodes[level, index]
            if group.status != EXACT and _rise(group, stretch) > 0:
                lacking, give = lacking - _rise(group, 0.0), give + _give(group)
        stretch = lacking / give
    chosen, earliest = NONE, (True, UNLIMITED, 0.0)
    for index in range(count):
        group = s.nodes[level, index]
        turn = _rise(group, stretch) <= 0, group.asked, group.aim / group.weight
        if group.status != EXACT and turn < earliest:
            chosen, earliest = index, turn
    if chosen == NONE:
        return NONE, slack
    s.nodes[level, chosen].asked += 1
    return chosen, int(min(max(_rise(s.nodes[level, chosen], stretch), 0) + 1, slack))


@helper
def _rise(group: Node, stretch: float) -> float:
    return group.aim + stretch * _give(group) - group.bound % LOSS


@helper
def _give(group: Node) -> float:
    """A rough fit to how far a group's bound can be moved for a given change in work."""
    return group.weight * (group.aim / group.weight - 2) ** 4 + 1


@helper
def _likely_gap(group: Node) -> float:
    """A rough fit to how far true costs lie above scanned bounds."""
    beyond_two = min(max(group.bound % LOSS / group.weight - 2, 0.0), 1.0)
    return group.weight * beyond_two**4


@helper
def _danger(group: Node) -> float:
    """High for a trap: many words, which no guess splits into many groups."""
    merit = max(3 * group.weight - group.bound % LOSS, 1)
    return (group.weight / merit) ** 2 / group.size
