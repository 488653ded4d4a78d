"""What play costs."""

from typing import NamedTuple


class Cost(NamedTuple):
    """The games lost, and then the guesses made, against answers that weigh `weight` in all.

    Each game counts as often as its answer weighs, and a lost one adds a guess to the total.
    Costs of one position compare as they should: any loss outweighs any total.
    """

    losses: int
    total: int
    weight: int

    @property
    def mean(self) -> float:
        return self.total / self.weight

    @property
    def win_chance(self) -> float:
        return 1 - self.losses / self.weight
