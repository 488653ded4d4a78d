"""Grading a game against the best play. All figures are in guesses still to be made, on average."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, fields, replace
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

from scoredle.bots.crowd import CrowdEstimate, estimate
from scoredle.bots.suggestions import describe
from scoredle.errors import ScoredleError, expect
from scoredle.game.position import Position, groups_after, is_legal
from scoredle.progress import Reporter, Stop
from scoredle.results import result
from scoredle.reviews.counts import Review, Turn
from scoredle.reviews.reasons import NOTABLE_RISK, SHOWN_RISK, Habit, explain
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import is_win
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.book import opener_rank
from scoredle.solver.bounds import Bounds, Value, regret
from scoredle.solver.evaluator import Evaluator, weigh_against
from scoredle.solver.limits import Limits, budget_for
from scoredle.solver.table_cache import TableCache
from scoredle.trees.tree import Cost
from scoredle.words.familiar import familiar_words

BEST, ILLEGAL, RISKY = "best", "illegal", "risky"
FINE = (BEST, "excellent", "good")  # these need no reason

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

HIGHEST = 99

_HALVING_LOSS = 0.4  # guesses
_TIE_DIGITS = 9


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
    crowd: CrowdEstimate | None


class Prospect(NamedTuple):
    """One pattern that a guess could show. `to_go` counts the guesses after it."""

    chance: float
    to_go: float


class _Choices(NamedTuple):
    """What was played in a row, and what could have been."""

    played: Value
    best: Value
    familiar: Value

    @property
    def better(self) -> Value:
        """What to have played: the familiar guess, if it makes up for most of the difference."""
        played, best, familiar = self.played.cost, self.best.cost, self.familiar.cost
        if played.losses > best.losses:
            return self.familiar if 2 * familiar.losses < played.losses + best.losses else self.best
        is_near = 2 * familiar.total < played.total + best.total and familiar < played
        return self.familiar if is_near else self.best


def grade(
    review: Review,
    *,
    exact: bool = False,
    stop: Stop | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> GradedReview:
    """Add each guess's loss and luck to a review.

    By default each search does a fixed amount of work, and what it could not prove is marked. With
    `exact`, searches go on until all is proven. Once `stop()` is true, the rest is estimated
    quickly.
    """
    expect(review, Review, "review", ": call review() first")
    limits = Limits(stop=stop, threads=threads, memory=memory, progress=progress)
    return grade_within(review, None if exact else budget_for(review.position), limits)


def grade_within(
    review: Review, work: int | None, limits: Limits, tables: TableCache | None = None
) -> GradedReview:
    """`work` is for each search. Only searches without such a limit report their progress."""
    if not review.has_words:
        raise ScoredleError("A grid without words cannot be graded: give the guesses too")
    limits = replace(limits, work=work, progress=None if work else limits.progress)
    *positions, end = history = review.position.history
    evaluator = Evaluator(limits, tables, root=history[1])
    lost = Cost(not review.won, not review.won, 1)
    at_the_end = Bounds(lost, lost) if end.over else evaluator.best(end)[0].as_best
    rows: list[_Choices] = []
    for position, (guess, _) in reversed(list(zip(positions, end.clues, strict=True))):
        (top,) = evaluator.best(position)
        value = evaluator.played(position, guess, outlooks=True)
        played, best = weigh_against(position, value, top)
        familiar = evaluator.familiar(position, [best, top])
        is_option = guess in familiar_words(end.dictionary) and is_legal(position, guess)
        if is_option and played.cost <= familiar.cost:
            familiar = replace(played, rivals=familiar.as_best.lower)
        rows.insert(0, _Choices(played, best, familiar))
    bot = evaluator.bots_game(positions[0], review.answer) if end.over and review.answer else None
    return _graded_review(review, rows, at_the_end, bot)


def _graded_review(
    review: Review, values: list[_Choices], at_the_end: Bounds, bot: tuple[str, ...] | None
) -> GradedReview:
    outlooks = [*(row.best.as_best for row in values), at_the_end]
    positions = review.position.history[:-1]
    possible = list(map(prospects, positions, [row.played for row in values]))
    turns = tuple(map(_graded_turn, review.turns, positions, values, possible, outlooks[1:]))
    # Playing the only word that is left takes no skill.
    skills = [turn.skill for turn in turns if sum(turn.groups) > 1 or turn.verdict != BEST]
    par, proven = outlooks[0].upper.mean, all(turn.proven for turn in turns)
    loss, luck = math.fsum(turn.loss for turn in turns), math.fsum(turn.luck for turn in turns)
    counted = _fields(review, Review)
    counted["turns"] = turns
    return GradedReview(
        **counted,
        par=par,
        loss=loss,
        luck=luck,
        remaining=outlooks[-1].upper.mean,
        proven=proven,
        bot=bot,
        summary=_summary(par, loss, luck, proven),
        skill=game_skill(skills),
        luck_score=game_luck_score(luck, possible),
        opener_rank=opener_rank(positions[0], values[0].played.guess),
        crowd=estimate(review.position, review.answer),
    )


def _graded_turn(
    turn: Turn, before: Position, row: _Choices, possible: dict[str, Prospect], then: Bounds
) -> GradedTurn:
    played, best, familiar = row
    verdict, loss = verdict_on(before, played, best), played.cost.mean - best.cost.mean
    risk = best.cost.win_chance - played.cost.win_chance
    # Any familiar opener that is better will do, so that the coach can name the same one.
    better = familiar if not before.clues and familiar.cost < played.cost else row.better
    reason = None if verdict in FINE[:-1] else explain(before, played, better)
    groups = groups_after(before, played.guess)
    weight_left = sum(before.dictionary.weights(groups[turn.pattern]))
    return GradedTurn(
        **_fields(turn, Turn),
        expected=played.cost.mean,
        best=best.guess,
        best_expected=best.cost.mean,
        win_chance=played.cost.win_chance,
        best_win_chance=best.cost.win_chance,
        loss=loss,
        luck=played.cost.mean - 1 - then.upper.mean,
        proven=played.bounds.exact and best.as_best.exact and then.exact,
        verdict=verdict,
        reason=reason.text if reason else None,
        bits_expected=describe(before, played.guess).bits,
        bits_gained=math.log2(played.cost.weight / weight_left),
        groups=tuple(sorted(map(len, groups.values()), reverse=True)),
        skill=skill(loss, risk, verdict == BEST),
        luck_score=luck_score(possible, turn.pattern),
        familiar_best=familiar.guess,
        familiar_expected=familiar.cost.mean,
        familiar_proven=familiar.as_best.exact,
        habit=reason.habit if reason else None,
    )


def _summary(par: float, loss: float, luck: float, proven: bool) -> str:
    skill = (
        "cost nothing"
        if abs(loss) < 0.005
        else f"{'cost' if loss > 0 else 'saved'} {abs(loss):.2f}"
    )
    fortune = f"{'saved' if luck >= 0 else 'cost'} {abs(luck):.2f}"
    estimated = "" if proven else " (estimated)"
    return f"Par {par:.2f} guesses; choices {skill}, luck {fortune}{estimated}."


def _fields(record: object, kind: type[Any]) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(kind)}


def verdict(loss: float, chance_given_up: float) -> str:
    if (
        loss <= 0 and chance_given_up > NOTABLE_RISK
    ):  # no slower than the best, but only by gambling
        return RISKY
    within = (name for name, most, risk in _VERDICTS if loss <= most and chance_given_up <= risk)
    return next(within, _WORST)


def verdict_on(position: Position, played: Value, best: Value) -> str:
    if not is_legal(position, played.guess):
        return ILLEGAL
    return verdict(played.cost.mean - best.cost.mean, best.cost.win_chance - played.cost.win_chance)


def skill(loss: float, chance_given_up: float, is_best: bool) -> int:
    cost = regret(loss, chance_given_up)
    return min(round(HIGHEST * 2 ** (-cost / _HALVING_LOSS)), HIGHEST - (not is_best))


def game_skill(skills: Sequence[int]) -> int:
    """Rounded down, so that only best play has the highest."""
    return math.floor(fmean(skills or [HIGHEST]))


def prospects(position: Position, played: Value) -> dict[str, Prospect]:
    """Without its outlooks, the guesses to go after each pattern are judged by its bits."""
    chances, outlooks, found = position.probabilities, played.outlooks, {}
    for pattern, words in groups_after(position, played.guess).items():
        chance = math.fsum(chances[word] for word in words)
        bits = math.fsum(chances[w] / chance * math.log2(chance / chances[w]) for w in words)
        # Near the exact values for groups of one word to those of thousands.
        to_go = 0 if is_win(pattern) else 1 + 0.5 * round(abs(bits), _TIE_DIGITS) ** 0.65
        if outlooks is not None:  # after the last row, a lost game counts one guess
            to_go = 0 if is_win(pattern) else outlooks.get(pattern, 1)
        found[pattern] = Prospect(chance, to_go)
    return found


def luck_score(possible: dict[str, Prospect], pattern: str) -> int:
    """The chance of a worse pattern, and half that of an equal one."""
    actual = possible[pattern].to_go
    worse = math.fsum(chance for chance, to_go in possible.values() if to_go > actual)
    equal = math.fsum(chance for chance, to_go in possible.values() if to_go == actual)
    return _score(worse + equal / 2)


def game_luck_score(luck: float, rows: Sequence[dict[str, Prospect]]) -> int:
    """The percentile of a game's luck, on a normal curve as wide as its rows' outcomes."""
    variance = 0.0
    for possible in rows:
        mean = math.fsum(chance * to_go for chance, to_go in possible.values())
        variance += math.fsum(chance * (to_go - mean) ** 2 for chance, to_go in possible.values())
    return _score(NormalDist(0, variance**0.5).cdf(luck) if variance > 1e-9 else 0.5)


def _score(share: float) -> int:
    return min(math.floor(round(100 * share, _TIE_DIGITS)), HIGHEST)


def on_crowd(review: GradedReview) -> str | None:
    """Nothing while the game goes on, as the figure would hint at its answer."""
    if review.crowd is None or review.crowd.beaten is None:
        return None
    beaten = min(max(round(100 * review.crowd.beaten), 1), 99)
    mode = "" if review.mode is Mode.NORMAL else f" for {review.mode} mode"
    return (
        f"Most players take about {review.crowd.mean:.1f} guesses on this word. "
        f"You beat about {beaten}% of them. That is an estimate{mode}."
    )


def on_luck(review: GradedReview) -> str | None:
    """Why the game's luck is not the mean of its rows'."""
    number, turn = max(enumerate(review.turns, 1), key=lambda row: abs(row[1].luck))
    if len(review.turns) < 2 or abs(turn.luck) < 0.005:
        return None
    return (
        "The game's luck is no average: it adds up the guesses that each row's colours saved or "
        f"cost. Row {number} counted most, and {'saved' if turn.luck > 0 else 'cost'} "
        f"{abs(turn.luck):.2f}."
    )
