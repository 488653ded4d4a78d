"""What the coach keeps of each review."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from typing import NamedTuple, TypeVar

from scoredle.reviews.grades import GradedReview
from scoredle.reviews.situations import keeps_lit_letters, why_ruled_out
from scoredle.reviews.verdicts import FINE

ENOUGH_GAMES = 20  # with fewer, a habit is as likely a bad day

_Item = TypeVar("_Item")
_Key = TypeVar("_Key")


class RowGrade(NamedTuple):
    """`habit` is the name of a Habit, for a verdict below good."""

    guess: str
    pattern: str
    best: str
    familiar: str
    loss: float
    saving: float  # the guesses that the familiar word would have saved
    skill: int
    habit: str | None
    reason: str | None
    fits: bool  # all the clues before it
    keeps_lit: bool  # as hard mode demands


class GameGrade(NamedTuple):
    """`taken` counts one more guess for a lost game."""

    taken: int
    par: float
    luck: float
    skill: int
    proven: bool
    rows: tuple[RowGrade, ...]
    crowd: float | None
    mode: str

    @staticmethod
    def of(review: GradedReview) -> "GameGrade":
        rows = []
        for turn, before in zip(review.turns, review.position.history, strict=False):
            guess = turn.guess or ""
            words = guess, turn.pattern, turn.best, turn.familiar_best
            costs = turn.loss, turn.expected - turn.familiar_expected, turn.skill
            habit = turn.habit.name if turn.habit and turn.verdict not in FINE else None
            manner = not why_ruled_out(before, guess), keeps_lit_letters(before, guess)
            rows.append(RowGrade(*words, *costs, habit, turn.reason, *manner))
        taken, crowd = len(rows) + (not review.won), review.crowd.mean if review.crowd else None
        figures = taken, review.par, review.luck, review.skill, review.proven
        return GameGrade(*figures, tuple(rows), crowd, review.mode)

    @property
    def loss(self) -> float:
        return math.fsum(row.loss for row in self.rows)


class GradedGame(NamedTuple):
    id: str
    day: date
    grade: GameGrade


def grouped(items: Iterable[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
