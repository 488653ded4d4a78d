"""What is known about a cost. Nothing else decides whether a figure is proven."""

from dataclasses import dataclass

from scoredle.trees.tree import Cost

REVISION = 1  # stored values name it; raise it by hand, and only if earlier values may be wrong
_GUESSES_PER_LOST_GAME = 3  # about where the verdicts put a chance beside a loss


@dataclass(frozen=True)
class Bounds:
    """No play costs less than `lower`, and a strategy is known that costs `upper`."""

    lower: Cost
    upper: Cost

    def __post_init__(self) -> None:
        assert self.lower <= self.upper, self

    @staticmethod
    def at_most(upper: Cost) -> "Bounds":
        return Bounds(Cost(0, 0, upper.weight), upper)

    @property
    def exact(self) -> bool:
        return self.lower == self.upper


@dataclass(frozen=True)
class Value:
    """`bounds` are on the cost of `guess` with best play after it.

    In a ranking, no guess further down costs less than `rivals`. `outlooks` are the guesses to go
    after each pattern that play goes on from, if they were worked out.
    """

    guess: str
    bounds: Bounds
    rivals: Cost | None = None
    outlooks: dict[str, float] | None = None

    @property
    def cost(self) -> Cost:
        return self.bounds.upper

    @property
    def as_best(self) -> Bounds:
        """Bounds on the best of this guess and its rivals: exact only if none can beat it."""
        if self.rivals is None:
            return Bounds.at_most(self.cost)
        return Bounds(min(self.bounds.lower, self.rivals), self.cost)


def regret(loss: float, chance_given_up: float) -> float:
    """What a guess costs, as one number of guesses. It is 0 only for a best guess."""
    return max(loss, 0) + _GUESSES_PER_LOST_GAME * max(chance_given_up, 0)
