"""Grading a game against the best play."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from threading import Event
from typing import Any, NamedTuple

from scoredle.bots.evaluation import Evaluator, UnknownValueError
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
from scoredle.solver.book import opener_rank
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.limits import Limits, budget_for
from scoredle.threads import thread_count
from scoredle.trees.costs import Cost
from scoredle.words.familiar import familiar_words


class _Row(NamedTuple):
    played: Value
    best: Value
    familiar: Value
    outlooks: dict[str, float] | None = None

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

    By default each search does a fixed amount of work, so the result is the same everywhere, and
    what it could not prove is marked. With `exact`, searches go on until all is proven. Once
    `stop()` is true, the rest is estimated quickly.
    """
    if not expect(review, Review, "review", ": call review() first").has_words:
        raise ScoredleError("A grid without words cannot be graded: give the guesses too")
    work, progress = (None, progress) if exact else (budget_for(review.position), None)
    limits = Limits(work=work, stop=stop, threads=threads, memory=memory, progress=progress)
    return grade_within(review, limits)


def grade_within(review: Review, limits: Limits) -> GradedReview:
    end, abandoned, should_stop = review.position, Event(), limits.should_stop
    limits = replace(limits, stop=lambda: abandoned.is_set() or should_stop())
    bot: list[tuple[str, ...]] = []

    def evaluate(position: Position, searches: bool = True) -> _Row:
        """After the last row, the best guess stands in for the others."""
        guess = next((clue.guess for clue in end.clues[len(position.clues) :]), None)
        evaluator = Evaluator(position, limits, [guess] if guess else [], searches)
        if guess is None:
            return _Row(best := evaluator.best()[0], best, best)
        played, best = evaluator.compare(guess)
        familiar = evaluator.familiar([best, *evaluator.best()])
        if guess in familiar_words(end.dictionary) and guess in position.legal:
            familiar = min(replace(played, rivals=familiar.as_best.lower), familiar, key=_cost)
        if end.over and review.answer and not position.clues:
            bot.append(evaluator.game(review.answer))
        return _Row(played, best, familiar, evaluator.outlooks(guess))

    rows = end.history[: len(end.history) - end.over]
    try:
        values = [evaluate(position, searches=limits.work is None) for position in rows]
    except UnknownValueError:  # a search on a budget uses one thread, so the rows go side by side
        from scoredle.solver.workers import warm_up

        warm_up(end.dictionary)
        with ThreadPoolExecutor(thread_count(limits.threads)) as pool:
            try:
                values = list(pool.map(evaluate, rows))
            finally:
                abandoned.set()
    return _graded_review(review, values, bot[0] if bot else None)


def _graded_review(review: Review, values: list[_Row], bot: tuple[str, ...] | None) -> GradedReview:
    outlooks = [row.best.as_best for row in values]
    if review.over:
        lost = Cost(not review.won, not review.won, 1)
        outlooks.append(Bounds(lost, lost))
    positions = review.position.history[:-1]
    pairs = zip(positions, values, strict=False)
    possible = [scores.outcomes(before, row.played.guess, row.outlooks) for before, row in pairs]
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
    )


def _graded_turn(
    turn: Turn, before: Position, row: _Row, possible: dict[str, scores.Outcome], then: Bounds
) -> GradedTurn:
    played, best, familiar, _ = row
    verdict, loss = verdict_on(before, played, best), played.cost.mean - best.cost.mean
    risk = best.cost.win_chance - played.cost.win_chance
    reason = None if verdict in FINE[:-1] else explain(before, played, row.better)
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


def _cost(value: Value) -> Cost:
    return value.cost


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
