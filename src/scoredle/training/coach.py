"""What many graded games say of a player: the sums, the style, the habits and the worst moves."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import date
from statistics import fmean, stdev

from scoredle.phrases import listing, plural
from scoredle.results import result
from scoredle.reviews.habits import ADVICE, SLIPS, Habit
from scoredle.rules.clues import Clue, in_words
from scoredle.rules.modes import Mode
from scoredle.training.game_grades import ENOUGH_GAMES, GameGrade, GradedGame, RowGrade, grouped
from scoredle.words.priors import Prior

_WORST, _FIXES = 5, 5
_LATELY = 30  # games, at most
_CLEAR = 2.5  # standard errors; more than the usual two, as several habits are looked at
_WORTH_A_FIX = 0.05  # guesses, on average
_NEARLY_ALL, _MOST = 0.9, 0.6


@result
class Trend:
    """The means of one month, such as "2026-01"."""

    month: str
    games: int
    mean: float
    loss: float
    luck: float
    skill: float
    crowd: float | None


@result
class OpenerRecord:
    """`mean` is that of the games begun with this word, and `loss` what the word costs a game."""

    guess: str
    games: int
    mean: float
    loss: float


@result
class HabitRecord:
    """`loss` is the sum over its `rows`.

    `lately` is its cost a game in the latest games, `before` that in the earlier ones, and `trend`
    says whether the change is more than chance. All three are None with too few games.
    """

    name: str
    rows: int
    loss: float
    advice: str
    before: float | None
    lately: float | None
    trend: str | None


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
    habit: str


@result
class RepertoireEntry:
    """A position that keeps coming up. `guess` would have saved `loss` guesses over its `rows`."""

    clues: tuple[str, ...]
    guess: str
    rows: int
    loss: float
    mode: str
    advice: str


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
    waiting: int  # games that could still be graded
    crowd: float | None  # the estimated mean of ordinary players on the same answers
    style: str
    repertoire: tuple[RepertoireEntry, ...]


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
        habits=habits(grades),
        worst=worst_moves(graded),
        remarks=(few,) if 0 < len(grades) < ENOUGH_GAMES else (),
        prior=prior.name,
        prior_note=prior.note,
        waiting=waiting,
        crowd=_crowds_mean(grades),
        style=style(grades),
        repertoire=repertoire(grades),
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


def style(grades: Sequence[GameGrade]) -> str:
    """How the player goes about a game, in a sentence or two."""
    free = [grade for grade in grades if grade.mode == Mode.NORMAL]
    mode = Counter(grade.mode for grade in grades).most_common(1)[0][0] if grades else None
    rows = [row for grade in grades if grade.mode == mode for row in grade.rows[1:]]
    if len(rows) < ENOUGH_GAMES:
        return "There are too few guesses yet to tell your style."
    fitting = (
        f"{sum(row.fits for row in rows):,} of your {len(rows):,} later guesses fit all the clues"
    )
    if mode != Mode.NORMAL:
        return f"You play {mode} mode, and {fitting}."
    pairs = Counter(tuple(row.guess.upper() for row in grade.rows[:2]) for grade in free)
    ((pair, times),) = pairs.most_common(1)
    if times >= _MOST * len(free) and pair[1:]:
        return f"You open with {listing(pair)} in {times:,} of {len(free):,} games, and {fitting}."
    probes = [row for row in rows if not row.keeps_lit]
    if len(probes) > (1 - _NEARLY_ALL) * len(rows):
        return f"You mix probes with tries at the answer: {fitting}."
    missed = {habit.name for habit in (Habit.GREENS, Habit.YELLOWS, Habit.GAMBLE, Habit.TRAP)}
    cost = math.fsum(row.loss for row in rows if row.habit in missed) / len(free)
    return (
        f"You {'almost ' * bool(probes)}never probe, as if you played hard mode: {fitting}. "
        f"Where a word with new letters was better, that cost you {cost:.2f} guesses a game."
    )


def habits(grades: Sequence[GameGrade]) -> tuple[HabitRecord, ...]:
    """The costliest first. `grades` are in the order of their days."""
    weak = grouped((row for grade in grades for row in grade.rows if row.habit), _habit_of)
    records = []
    for habit, rows in weak.items():
        costs = [math.fsum(r.loss for r in grade.rows if r.habit == habit.name) for grade in grades]
        trend = _trend(costs) if len(grades) >= ENOUGH_GAMES else (None, None, None)
        records.append(
            HabitRecord(habit, len(rows), math.fsum(costs), _advice(habit, rows), *trend)
        )
    return tuple(sorted(records, key=lambda record: -record.loss))


def worst_moves(graded: Sequence[GradedGame]) -> tuple[WeakMove, ...]:
    """The costliest, and those of the least skill, each of another game and habit.

    All slips count as one habit.
    """
    weak = [(r, game, n) for game in graded for n, r in enumerate(game.grade.rows, 1) if r.habit]
    weak.sort(key=lambda one: -one[0].loss)
    chosen: dict[object, WeakMove] = {}
    for row, game, number in weak[:1] + sorted(weak, key=lambda one: one[0].skill):
        if len(chosen) < _WORST and all(game.id != move.game for move in chosen.values()):
            words, habit = (row.guess, row.best, row.familiar), _habit_of(row)
            move = WeakMove(game.day, number, *words, row.loss, row.reason, game.id, habit)
            chosen.setdefault(habit in SLIPS or habit, move)
    return tuple(sorted(chosen.values(), key=lambda move: -move.loss))


def repertoire(grades: Sequence[GameGrade]) -> tuple[RepertoireEntry, ...]:
    """Positions after the opener that were misplayed more than once, the costliest first."""
    weak = (
        (grade.mode, tuple(Clue(r.guess, r.pattern) for r in grade.rows[:number]), row)
        for grade in grades
        for number, row in enumerate(grade.rows)
        if number and row.saving > 0
    )
    entries = [
        _entry(clues, mode, [row for *_, row in own])
        for (mode, clues), own in grouped(weak, lambda one: one[:2]).items()
        if own[1:] and fmean(row.saving for *_, row in own) >= _WORTH_A_FIX
    ]
    return tuple(sorted(entries, key=lambda entry: -entry.loss)[:_FIXES])


def _entry(clues: Sequence[Clue], mode: str, rows: list[RowGrade]) -> RepertoireEntry:
    guess, loss = rows[-1].better or rows[-1].familiar, math.fsum(row.saving for row in rows)
    after = ", then ".join(f"{clue.guess.upper()} with {in_words(clue)}" for clue in clues)
    rules = "" if mode == Mode.NORMAL else f" in {mode} mode"
    advice = f"After {after}{rules}, play {guess.upper()}. "
    advice += f"That would have saved about {loss:.1f} guesses in {len(rows):,} games."
    return RepertoireEntry(tuple(map(str, clues)), guess, len(rows), loss, mode, advice)


def _trend(costs: list[float]) -> tuple[float, float, str]:
    count = min(_LATELY, len(costs) // 2)
    before, lately = fmean(costs[:-count]), fmean(costs[-count:])
    noise = _CLEAR * stdev(costs) * math.sqrt(1 / count + 1 / (len(costs) - count))
    verdict = "A change this small can be chance."
    if abs(lately - before) > noise:
        verdict = f"It has got {'better' if lately < before else 'worse'}, by more than chance."
    latest = f"{lately:z.2f} in your last {plural(count, 'game')}"
    return before, lately, f"It cost {before:z.2f} guesses a game before, and {latest}. {verdict}"


def _habit_of(row: RowGrade) -> Habit:
    return Habit[row.habit or ""]


def _advice(habit: Habit, rows: list[RowGrade]) -> str:
    """The opener is the one that these rows' reviews recommend most."""
    better = Counter(row.better or row.best for row in rows)
    return ADVICE[habit].format(opener=better.most_common(1)[0][0].upper())
