"""What many graded games say about a player's play."""

from collections.abc import Sequence
from statistics import fmean

from scoredle.phrases import plural
from scoredle.results import result
from scoredle.reviews import lessons
from scoredle.reviews.game_grades import ENOUGH_GAMES, GameGrade, GradedGame, grouped
from scoredle.reviews.lessons import HabitRecord, RepertoireEntry, WeakMove
from scoredle.words.priors import Prior


@result
class Trend:
    """The means of one month, such as "2026-01"."""

    month: str
    games: int
    mean: float
    loss: float
    luck: float
    skill: float
    crowd: float | None = None


@result
class OpenerRecord:
    """`mean` is that of the games begun with this word, and `loss` what the word costs a game."""

    guess: str
    games: int
    mean: float
    loss: float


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
    crowd: float | None = None  # the estimated mean of ordinary players on the same answers
    style: str = ""
    repertoire: tuple[RepertoireEntry, ...] = ()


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
        habits=lessons.habits(grades),
        worst=lessons.worst_moves(graded),
        remarks=(few,) if 0 < len(grades) < ENOUGH_GAMES else (),
        prior=prior.name,
        prior_note=prior.note,
        waiting=waiting,
        crowd=_crowds_mean(grades),
        style=lessons.style(grades),
        repertoire=lessons.repertoire(grades),
    )


def _months(graded: Sequence[GradedGame]) -> tuple[Trend, ...]:
    months = []
    for month, games in sorted(grouped(graded, lambda game: str(game.day)[:7]).items()):
        grades = [game.grade for game in games]
        mean, loss, luck, skill = (
            _mean(grades, name) for name in ("taken", "loss", "luck", "skill")
        )
        months.append(Trend(month, len(games), mean, loss, luck, skill, _crowds_mean(grades)))
    return tuple(months)


def _openers(grades: list[GameGrade]) -> tuple[OpenerRecord, ...]:
    records = (
        OpenerRecord(word, len(own), _mean(own, "taken"), _mean([g.rows[0] for g in own], "loss"))
        for word, own in grouped(grades, lambda grade: grade.rows[0].guess).items()
    )
    return tuple(sorted(records, key=lambda record: (-record.games, record.guess)))


def _crowds_mean(grades: list[GameGrade]) -> float | None:
    is_known = grades and all(grade.crowd for grade in grades)
    return _mean(grades, "crowd") if is_known else None


def _mean(records: Sequence[object], name: str) -> float:
    return fmean(getattr(record, name) for record in records)
