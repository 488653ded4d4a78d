"""What grading adds to a review. All figures are in guesses still to be made, on average."""

from dataclasses import KW_ONLY

from scoredle.bots.crowd import CrowdEstimate
from scoredle.results import result
from scoredle.reviews.counting import Review, Turn
from scoredle.reviews.habits import Habit


@result
class GradedTurn(Turn):
    """`proven` covers all but the familiar guess. `groups` are the sizes, largest first."""

    _: KW_ONLY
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
    skill: int
    luck_score: int
    familiar_best: str
    familiar_expected: float
    familiar_proven: bool
    habit: Habit | None  # the kind of `reason`


@result
class GradedReview(Review):
    """guesses taken + `remaining` = `par` + `loss` - `luck`.

    `remaining` is 0 after a win, 1 after a loss, and else the guesses still expected.
    `bot` is the bot's own game against this answer, once the game is over.
    `opener_rank` is the first guess's place among all words, where that is known.
    `crowd` is None without an answer, and on a user's own list.
    """

    _: KW_ONLY
    turns: tuple[GradedTurn, ...]
    par: float
    loss: float
    luck: float
    remaining: float
    proven: bool
    bot: tuple[str, ...] | None
    summary: str
    skill: int
    luck_score: int
    opener_rank: int | None
    crowd: CrowdEstimate | None = None
