"""The fewest games that a node must lose, whatever that costs in guesses.

This is a far smaller question than the best total: a group is done with as soon as one strategy
meets its bound, which is nearly always no loss at all. The main search asks it first, and then
compares totals only among the guesses that lose no more.
"""

from scoredle.engine.kernels import helper
from scoredle.engine.search.candidates import begin_candidates, next_candidate, sort_finds
from scoredle.engine.search.costs import LOSS, UNLIMITED
from scoredle.engine.search.groups import enter, make_key, split
from scoredle.engine.search.memo import recall, remember
from scoredle.engine.search.refutations import refute_alike
from scoredle.engine.search.scan import GUESS, MERIT, MOST_CROWDED, scan, scan_for_crowding
from scoredle.engine.search.state import EXACT, NONE, NORMAL, ROUGH, SCANNED, Node, Search
from scoredle.engine.search.traps import add_trap, bound_by_traps
from scoredle.engine.search.views import narrow_to_legal

_KEY = 0x5851F42D4C957F2D  # keeps these entries apart from the main search's
_LEARNING_RATE = 0.1
_PATIENCE = 8  # merit says little about losses, so a narrow search looks so much further here


@helper
def fewest_losses(s: Search, node: Node, limit: int, forced: int) -> int:
    """The least weight lost from `node`, which must be entered, or else after its current guess.

    A result below `limit` is exact, and any other is a lower bound. With `forced` NONE it is for
    the node, and kept in `node.lost`. Otherwise it is for the groups that the node is split into.
    """
    control, below, best, best_guess = s.control[0], node.level + 1, limit, NONE
    forced_below = min(forced, NONE)  # as in `search`, a constant would be compiled apart
    if forced == NONE:
        if node.left == 2:
            return _by_one_scan(s, node, limit)
        bound_by_traps(s, node)
        if node.lost >= limit:
            _remember_losses(s, node)
            return node.lost
        begin_candidates(s, node)
        find_merit(s, node)
    breadth = control.breadth * _PATIENCE if control.breadth < LOSS and node.left > 3 else UNLIMITED
    is_filtered = False
    while True:
        guess = forced
        if forced == NONE:
            # Step 1. Take any guess that tells something, until one meets the node's bound.
            if best <= node.lost:
                break
            if node.left == 3 and s.frames[node.level].tries == 1:
                finds = _find_uncrowded(s, node, best)
                if finds != NONE:  # too few are left for packing to pay
                    sort_finds(s, node, finds)
                    is_filtered = s.frames[node.level].packed = True
            floor = node.weight - best if is_filtered else _heaviest(s, node)
            guess = next_candidate(s, node, node.first_try, floor, breadth)
            if guess == NONE:
                break
            split(s, node, guess, best * LOSS)

        # Step 2. Losses add up over the groups. Ask the memo, and then search the groups that
        # lost most often before, so that a guess is refuted on few and small ones.
        lost = _recall_groups(s, node, best)
        while lost < best and not control.stopped:
            index = _most_suspect(s, node)
            if index == NONE:
                break
            group = s.nodes[below, index]
            rest = lost - group.lost
            enter(s, group)
            lost = rest + fewest_losses(s, group, best - rest, forced_below)
            _blame(s, group)

        if forced != NONE:
            return lost
        if lost < best and not control.stopped:
            best, best_guess = lost, guess
        refute_alike(s, node, best)

    # Step 3. Conclude, as the main search does.
    if not control.stopped:
        is_news, node.lost = best > node.lost, best
        if is_news and control.breadth >= LOSS:
            add_trap(s, node)
        if best_guess != NONE:
            node.first_try, node.is_settled = best_guess, True
        _remember_losses(s, node)
    return node.lost


@helper
def recall_losses(s: Search, node: Node) -> None:
    """A node with a guess for each word loses nothing. Of any other, ask the memo."""
    if node.size <= node.left:
        node.is_settled = True
    elif not node.is_settled:
        make_key(s, node)
        known, status, guess = recall(s, node.key_low ^ _KEY, node.key_high)
        node.lost, node.is_settled = max(node.lost, known // LOSS), status == EXACT
        if guess != NONE and known % LOSS:
            node.merit, node.first_try = known % LOSS, guess


@helper
def find_merit(s: Search, node: Node) -> None:
    """Give an entered node its highest merit, and the guess with it as the first one to try."""
    if node.first_try == NONE:
        floor = _heaviest(s, node)
        if s.mode != NORMAL:
            narrow_to_legal(s, node, floor)
        last = scan(s, node, floor, False, True) - 1
        node.first_try, node.merit = s.found[GUESS, last], s.found[MERIT, last]
        if node.size > node.left:
            _remember_losses(s, node)


@helper
def _remember_losses(s: Search, node: Node) -> None:
    known, status = (
        node.lost * LOSS + node.merit * (node.first_try != NONE),
        EXACT if node.is_settled else SCANNED if node.first_try != NONE else ROUGH,
    )
    remember(s, node.key_low ^ _KEY, node.key_high, node.size, known, status, node.first_try)


@helper
def _by_one_scan(s: Search, node: Node, limit: int) -> int:
    """With two guesses left, only the heaviest word of each group is won."""
    floor = max(node.weight - limit, _heaviest(s, node))
    if s.mode != NORMAL:
        narrow_to_legal(s, node, floor)
    finds = scan(s, node, floor, False, False)
    node.lost = max(node.lost, node.weight - (s.found[MERIT, finds - 1] if finds else floor))
    node.is_settled = finds > 0
    _remember_losses(s, node)
    return node.lost


@helper
def skip_crowded(s: Search, node: Node, limit: int) -> None:
    """Mark the guesses as tried whose groups are so large that they lose `limit` or more."""
    level, visit = node.level, s.frames[node.level].visit
    finds = _find_uncrowded(s, node, limit) if s.mode != NORMAL else NONE
    if finds != NONE:
        view = s.frames[level].view_number
        for column in range(s.views[view].columns):
            s.tried[level, s.guess_in[view, column]] = visit
        for find in range(finds):
            s.tried[level, s.found[GUESS, find]] = 0


@helper
def _find_uncrowded(s: Search, node: Node, limit: int) -> int:
    """With three guesses left, find those that may lose less than `limit`; NONE if most will.

    The next guess makes no more groups than the most that one makes here, and only one word of
    each is won. So a group loses all its words beyond that number.
    """
    lightest = s.weights[s.members[node.level, node.start + node.size - 1]]
    if 3 * node.merit >= 2 * node.size * lightest or node.size > MOST_CROWDED:
        return NONE
    if s.mode != NORMAL:
        narrow_to_legal(s, node, 0)
    finds = scan(s, node, _heaviest(s, node), False, False)
    return scan_for_crowding(s, node, s.found[MERIT, finds - 1] // lightest, node.weight - limit)


@helper
def _heaviest(s: Search, node: Node) -> int:
    return int(s.weights[s.members[node.level, node.start]])


@helper
def _recall_groups(s: Search, node: Node, limit: int) -> int:
    """A lower bound on the losses of the current guess. It gives each open group its suspicion."""
    frame, below = s.frames[node.level], node.level + 1
    lost = frame.lost
    for rank in range(frame.group_count):
        group = s.nodes[below, s.order[below, rank]]
        rest = lost - group.lost
        recall_losses(s, group)
        lost = rest + group.lost
        if lost >= limit:
            return int(lost)
    for index in range(frame.group_count):
        group, blame = s.nodes[below, index], 0.0
        for member in range(group.start, group.start + group.size * (not group.is_settled)):
            blame += s.blame[s.members[below, member]]
        group.suspicion = int(1e9 * blame / group.size**2) + group.size
    return int(lost)


@helper
def _most_suspect(s: Search, node: Node) -> int:
    below, chosen, highest = node.level + 1, NONE, -1
    for index in range(s.frames[node.level].group_count):
        group = s.nodes[below, index]
        if not group.is_settled and group.suspicion > highest:
            chosen, highest = index, group.suspicion
    return chosen


@helper
def _blame(s: Search, group: Node) -> None:
    """Keep a running mean, for each answer, of the share that its groups lose."""
    share = group.lost / group.weight
    for member in range(group.start, group.start + group.size):
        answer = s.members[group.level, member]
        s.blame[answer] += (share - s.blame[answer]) * _LEARNING_RATE
