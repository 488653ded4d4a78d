"""What grading adds to a review. All figures are in guesses still to be made, on average."""

from dataclasses import dataclass

from scoredle.analysis.reviews import Review, Turn


@dataclass(frozen=True, kw_only=True)
class GradedTurn(Turn):
    """`proven` covers every figure of the row. `groups` are the sizes, largest first."""

    expected: float
    best: str
    best_expected: float
    win_chance: float
    best_win_chance: float
    loss: float
    luck: float
    proven: bool
    verdict: str
    reason: str | None
    bits_expected: float
    bits_gained: float
    groups: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class GradedReview(Review):
    """guesses taken + `remaining` = `par` + `loss` - `luck`.

    `remaining` is 0 after a win, 1 after a loss, and else the guesses still expected.
    `bot` is the bot's own game against this answer, once the game is over.
    """

    turns: tuple[GradedTurn, ...]
    par: float
    loss: float
    luck: float
    remaining: float
    proven: bool
    bot: tuple[str, ...] | None
    summary: str
