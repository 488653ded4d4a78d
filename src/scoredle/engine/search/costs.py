"""What play costs, and the least that it can cost.

A cost is one integer, `LOSS * losses + total`, both weighted. No total reaches LOSS, so costs
compare as (losses, total) pairs do, and they add and subtract as pairs do.

The *merit* of a guess on a set of answers is the weight of the heaviest word in each group that
it makes, plus its own weight if it is one of them. With equal weights of 1, that is the number of
groups, plus 1 for a possible answer.
"""

from scoredle.engine.kernels import helper

LOSS = 1 << 37  # weights add up to about 2 ** 24 at most, which leaves room for 8,000 guesses
UNLIMITED = 1 << 62


@helper
def has_closed_form(size: int, left: int) -> bool:
    """Whether the best play is simply the heaviest word (always legal), and then the next."""
    return size <= 2 or left <= 1


@helper
def size_bound(size: int, weight: int, heaviest: int, left: int, ceiling: int) -> int:
    """The cost of a closed form, or else a lower bound if no merit exceeds `ceiling`."""
    if left == 0:
        return weight * (LOSS + 1)
    if left == 1:
        return weight + (weight - heaviest) * (LOSS + 1)
    if size <= 2:
        return 2 * weight - heaviest
    return least_cost(weight, left, min(ceiling, weight + heaviest))


@helper
def least_cost(weight: int, left: int, merit: int) -> int:
    """A lower bound on the cost of any guess of at most this merit.

    Only the guess itself can be won in one guess, and only one word of each other group in two;
    every other word costs at least three. With two guesses left those others are lost, and they
    weigh at least `weight - merit`.
    """
    if left == 1:
        return weight
    losses = max(weight - merit, 0) if left == 2 else 0
    return LOSS * losses + 3 * weight - merit


@helper
def loss_cost(lost: int, left: int) -> int:
    """What known losses add to `least_cost`: they cost `left` + 1 guesses each, and not three."""
    return lost * (LOSS + left - 2) if left > 2 else 0


@helper
def losses_within(limit: int, total: int) -> int:
    """The most that a strategy of at least this total can lose and still cost less than `limit`."""
    return (limit - 1 - total) // LOSS


@helper
def merit_to_beat(weight: int, left: int, limit: int) -> int:
    """The inverse of `least_cost`, for `left` >= 2: costing less than `limit` takes more merit."""
    if left == 2 and limit > 2 * weight:
        return weight - (limit - 2 * weight + LOSS) // (LOSS + 1)
    return 3 * weight - limit
