"""Grading a game against the best play."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from threading import Event
from typing import Any, NamedTuple

from scoredle.analysis.grades import GradedReview, GradedTurn
from scoredle.analysis.reviews import Review, Turn
from scoredle.analysis.verdicts import ILLEGAL, explain, verdict
from scoredle.bots.analyst import Analyst, Effort, Value
from scoredle.bots.crew import warm_up
from scoredle.bots.encoding import encode
from scoredle.bots.greedy import describe_guesses
from scoredle.engine.threads import thread_count
from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.progress import Reporter
from scoredle.rules.patterns import partition
from scoredle.sizes import DEFAULT_MEMORY

REVIEW_BUDGET = 2_000_000_000  # for each search; a row takes two


class _Values(NamedTuple):
    best: Value
    played: Value | None


def grade(
    review: Review,
    *,
    exact: bool = False,
    stop: Callable[[], bool] | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> GradedReview:
    """Add each guess's loss and luck to a review.

    By default each search does a fixed amount of work, so the result is the same everywhere, and
    what it could not prove is marked. With `exact`, searches go on until all is proven. Once
    `stop()` is true, the rest is estimated quickly.
    """
    end = review._end
    if not review.has_words:
        raise ScoredleError("A grid without words cannot be graded: give the guesses too")
    positions = end.history
    abandoned = Event()
    effort = Effort(
        None if exact else REVIEW_BUDGET,
        threads,
        memory,
        stop=lambda: abandoned.is_set() or (stop is not None and stop()),
        progress=progress if exact else None,
    )
    bot: list[tuple[str, ...]] = []

    def evaluate(row: int) -> _Values:
        turn = review.turns[row] if row < len(review.turns) else None
        analyst = Analyst(positions[row], effort, extra=(turn and turn.guess) or None)
        values = _values(analyst, turn)
        if row == 0 and end.over:
            bot.extend(
                game.guesses for game in analyst.strategy()[0] if game.answer == review.answer
            )
        return values

    rows = range(len(positions) - end.over)
    if exact:
        values = list(map(evaluate, rows))
    else:  # a search on a budget uses one thread, so the rows go side by side
        warm_up(end.dictionary)
        with ThreadPoolExecutor(thread_count(threads)) as pool:
            try:
                values = list(pool.map(evaluate, rows))
            finally:
                abandoned.set()
    return _graded_review(review, positions, values, bot[0] if bot else None)


def _values(analyst: Analyst, turn: Turn | None) -> _Values:
    if turn is None or turn.guess is None:
        return _Values(analyst.ranking(1)[0], None)
    played = analyst.value_of(turn.guess)
    return _Values(analyst.ranking(1)[0] if turn.illegal else analyst.best_beside(played), played)


def _graded_review(
    review: Review,
    positions: tuple[Position, ...],
    values: list[_Values],
    bot: tuple[str, ...] | None,
) -> GradedReview:
    outlooks = [(value.best.expected, value.best.proven) for value in values]
    if review.over:
        outlooks.append((0.0 if review.won else 1.0, True))
    turns = tuple(
        _graded_turn(turn, positions[row], positions[row + 1], values[row], *outlooks[row + 1])
        for row, turn in enumerate(review.turns)
    )
    par, proven = outlooks[0][0], all(turn.proven for turn in turns)
    loss, luck = math.fsum(turn.loss for turn in turns), math.fsum(turn.luck for turn in turns)
    counted = _fields(review, Review)
    counted["turns"] = turns
    return GradedReview(
        **counted,
        par=par,
        loss=loss,
        luck=luck,
        remaining=outlooks[-1][0],
        proven=proven,
        bot=bot,
        summary=_summary(par, loss, luck, proven),
    )


def _graded_turn(
    turn: Turn, before: Position, after: Position, values: _Values, then: float, then_proven: bool
) -> GradedTurn:
    best, played = values
    assert played is not None
    loss, chance_given_up = played.expected - best.expected, best.win_chance - played.win_chance
    reason: str | None
    if turn.illegal:
        name, reason = ILLEGAL, f"{turn.illegal}."
    else:
        name, is_best = verdict(loss, chance_given_up), played.guess == best.guess
        reason = None if is_best else explain(before, played.guess, best.guess, chance_given_up > 0)
    groups = partition(played.guess, before.candidates).values()
    return GradedTurn(
        **_fields(turn, Turn),
        expected=played.expected,
        best=best.guess,
        best_expected=best.expected,
        win_chance=played.win_chance,
        best_win_chance=best.win_chance,
        loss=loss,
        luck=played.expected - 1 - then,
        proven=played.proven and best.proven and then_proven,
        verdict=name,
        reason=reason,
        bits_expected=describe_guesses(before, [played.guess])[0].bits,
        bits_gained=math.log2(played.weight / encode(after).weights.sum()),
        groups=tuple(sorted(map(len, groups), reverse=True)),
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
