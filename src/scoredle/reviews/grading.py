"""Grading a game against the best play."""

import math
from dataclasses import fields, replace
from typing import Any, NamedTuple

from scoredle.bots.crowd import estimate
from scoredle.bots.suggestions import describe
from scoredle.errors import ScoredleError, expect
from scoredle.game.position import Position, groups_after
from scoredle.progress import Reporter, Stop
from scoredle.reviews import scores
from scoredle.reviews.counting import Review, Turn
from scoredle.reviews.grades import GradedReview, GradedTurn
from scoredle.reviews.reasons import explain
from scoredle.reviews.verdicts import BEST, FINE, verdict_on
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.analysis import Analysis, weigh_against
from scoredle.solver.book import opener_rank
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.limits import Limits, budget_for
from scoredle.trees.costs import Cost
from scoredle.words.familiar import familiar_words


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


def grade_within(review: Review, work: int | None, limits: Limits) -> GradedReview:
    """`work` is for each search. Only searches without such a limit report their progress."""
    if not review.has_words:
        raise ScoredleError("A grid without words cannot be graded: give the guesses too")
    limits = replace(limits, work=work, progress=None if work else limits.progress)
    analysis, end = Analysis(limits), review.position
    positions = end.history[:-1]
    lost = Cost(not review.won, not review.won, 1)
    at_the_end = Bounds(lost, lost) if end.over else analysis.best(end)[0].as_best
    rows: list[_Choices] = []
    for position, (guess, _) in reversed(list(zip(positions, end.clues, strict=True))):
        (top,) = analysis.best(position)
        played, best = weigh_against(position, analysis.played(position, guess), top)
        familiar = analysis.familiar(position, [best, top])
        is_option = guess in familiar_words(end.dictionary) and guess in position.legal
        if is_option and played.cost <= familiar.cost:
            familiar = replace(played, rivals=familiar.as_best.lower)
        rows.insert(0, _Choices(played, best, familiar))
    bot = analysis.bots_game(positions[0], review.answer) if end.over and review.answer else None
    return _graded_review(review, rows, at_the_end, bot)


def _graded_review(
    review: Review, values: list[_Choices], at_the_end: Bounds, bot: tuple[str, ...] | None
) -> GradedReview:
    outlooks = [*(row.best.as_best for row in values), at_the_end]
    positions = review.position.history[:-1]
    possible = list(map(scores.outcomes, positions, [row.played for row in values]))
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
        skill=scores.game_skill(skills),
        luck_score=scores.game_luck_score(luck, possible),
        opener_rank=opener_rank(positions[0], values[0].played.guess),
        crowd=estimate(review.position, review.answer),
    )


def _graded_turn(
    turn: Turn, before: Position, row: _Choices, possible: dict[str, scores.Outcome], then: Bounds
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
        skill=scores.skill(loss, risk, verdict == BEST),
        luck_score=scores.luck_score(possible, turn.pattern),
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
