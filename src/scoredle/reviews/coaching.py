"""What many graded games say about a player's play."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from statistics import fmean
from typing import NamedTuple, TypeVar

from scoredle.phrases import plural
from scoredle.results import result
from scoredle.reviews.grades import GradedReview
from scoredle.reviews.habits import ADVICE, Habit
from scoredle.reviews.verdicts import FINE
from scoredle.words.priors import Prior

ENOUGH_GAMES = 20  # with fewer, a habit is as likely a bad day

_WORST = 5
_Item = TypeVar("_Item")


class RowGrade(NamedTuple):
    """`habit` is the name of a Habit, for a verdict below good."""

    guess: str
    best: str
    familiar: str
    loss: float
    habit: str | None
    reason: str | None


class GameGrade(NamedTuple):
    """What the coach keeps of a review. `taken` counts one more guess for a lost game."""

    taken: int
    par: float
    luck: float
    skill: int
    proven: bool
    rows: tuple[RowGrade, ...]

    @staticmethod
    def of(review: GradedReview) -> "GameGrade":
        rows = []
        for turn in review.turns:
            habit = turn.habit.name if turn.habit and turn.verdict not in FINE else None
            words = turn.guess or "", turn.best, turn.familiar_best
            rows.append(RowGrade(*words, turn.loss, habit, turn.reason))
        taken = len(rows) + (not review.won)
        return GameGrade(taken, review.par, review.luck, review.skill, review.proven, tuple(rows))

    @property
    def loss(self) -> float:
        return math.fsum(row.loss for row in self.rows)


class GradedGame(NamedTuple):
    id: str
    day: date
    grade: GameGrade


@result
class Trend:
    """The means of one month, such as "2026-01"."""

    month: str
    games: int
    mean: float
    loss: float
    luck: float
    skill: float


@result
class OpenerRecord:
    """`mean` is that of the games begun with this word, and `loss` what the word costs a game."""

    guess: str
    games: int
    mean: float
    loss: float


@result
class HabitRecord:
    """`loss` is the sum over its `rows`."""

    name: str
    rows: int
    loss: float
    advice: str


@result
class WeakMove:
    """`row` counts from 1. `game` is the id of the saved game."""

    day: date
    row: int
    guess: str
    best: str
    familiar_best: str
    loss: float
    reason: str | None
    game: str


@result
class Coaching:
    """The figures are means over the `graded` games: `mean` = `par` + `loss` - `luck`.

    A lost game counts one guess more than were allowed. `estimated` counts the games with a row
    that is not proven. Openers come by use, and habits and moves by cost.
    """

    games: int
    graded: int
    estimated: int
    mean: float | None
    par: float | None
    loss: float | None
    luck: float | None
    skill: float | None
    months: tuple[Trend, ...]
    openers: tuple[OpenerRecord, ...]
    habits: tuple[HabitRecord, ...]
    worst: tuple[WeakMove, ...]
    remarks: tuple[str, ...]
    prior: str
    prior_note: str
    waiting: int = 0  # games that could still be graded


def summarise(games: int, waiting: int, graded: Sequence[GradedGame], prior: Prior) -> Coaching:
    grades = [game.grade for game in graded]

    def mean(name: str) -> float | None:
        return _mean(grades, name) if grades else None

    few = f"{plural(len(grades), 'graded game is', 'graded games are')} too few to tell habits"
    few += f" from chance: come back with {ENOUGH_GAMES} or more."
    return Coaching(
        games=games,
        graded=len(grades),
        estimated=sum(not grade.proven for grade in grades),
        mean=mean("taken"),
        par=mean("par"),
        loss=mean("loss"),
        luck=mean("luck"),
        skill=mean("skill"),
        months=_months(graded),
        openers=_openers(grades),
        habits=_habits(grades),
        worst=_worst(graded),
        remarks=(few,) if 0 < len(grades) < ENOUGH_GAMES else (),
        prior=prior.name,
        prior_note=prior.note,
        waiting=waiting,
    )


def _months(graded: Sequence[GradedGame]) -> tuple[Trend, ...]:
    months = []
    for month, games in sorted(_grouped(graded, lambda game: str(game.day)[:7]).items()):
        grades = [game.grade for game in games]
        means = (_mean(grades, name) for name in ("taken", "loss", "luck", "skill"))
        months.append(Trend(month, len(games), *means))
    return tuple(months)


def _openers(grades: list[GameGrade]) -> tuple[OpenerRecord, ...]:
    records = (
        OpenerRecord(word, len(own), _mean(own, "taken"), _mean([g.rows[0] for g in own], "loss"))
        for word, own in _grouped(grades, lambda grade: grade.rows[0].guess).items()
    )
    return tuple(sorted(records, key=lambda record: (-record.games, record.guess)))


def _habits(grades: list[GameGrade]) -> tuple[HabitRecord, ...]:
    weak = (row for grade in grades for row in grade.rows if row.habit)
    records = (
        HabitRecord(Habit[name], len(rows), math.fsum(r.loss for r in rows), ADVICE[Habit[name]])
        for name, rows in _grouped(weak, lambda row: row.habit or "").items()
    )
    return tuple(sorted(records, key=lambda record: -record.loss))


def _worst(graded: Sequence[GradedGame]) -> tuple[WeakMove, ...]:
    moves = (
        WeakMove(game.day, number, row.guess, row.best, row.familiar, row.loss, row.reason, game.id)
        for game in graded
        for number, row in enumerate(game.grade.rows, 1)
        if row.habit
    )
    return tuple(sorted(moves, key=lambda move: -move.loss)[:_WORST])


def _mean(records: Sequence[object], name: str) -> float:
    return fmean(getattr(record, name) for record in records)


def _grouped(items: Iterable[_Item], key: Callable[[_Item], str]) -> dict[str, list[_Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
