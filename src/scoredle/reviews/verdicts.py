"""Putting a guess's grade into words."""

from scoredle.game.position import Position
from scoredle.solver.bounds import Value

BEST, ILLEGAL, RISKY = "best", "illegal", "risky"
FINE = (BEST, "excellent", "good")  # these need no reason
SHOWN_RISK = 0.01  # up to here a guess may still be called good
NOTABLE_RISK = 0.001  # a smaller share of the games means nothing to a player

# The first row that a guess stays within names it: the guesses that it cost, and the chance of
# winning that it gave up.
_VERDICTS = (
    (BEST, 0.0, 0.0),
    ("excellent", 0.03, NOTABLE_RISK),
    ("good", 0.1, SHOWN_RISK),
    ("fair", 0.25, 0.01),
    (RISKY, 0.25, 0.1),
    ("mistake", 0.6, 0.25),
)
_WORST = "blunder"


def verdict(loss: float, chance_given_up: float) -> str:
    if (
        loss <= 0 and chance_given_up > NOTABLE_RISK
    ):  # no slower than the best, but only by gambling
        return RISKY
    within = (name for name, most, risk in _VERDICTS if loss <= most and chance_given_up <= risk)
    return next(within, _WORST)


def verdict_on(position: Position, played: Value, best: Value) -> str:
    if played.guess not in position.legal:
        return ILLEGAL
    return verdict(played.cost.mean - best.cost.mean, best.cost.win_chance - played.cost.win_chance)
