"""Grading a game against the best play. All figures are in guesses still to be made, on average."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, fields, replace
from statistics import fmean
from typing import Any, NamedTuple

from scoredle.bots.crowd import CrowdEstimate, estimate, typical_skill
from scoredle.bots.suggestions import describe
from scoredle.errors import ScoredleError, expect
from scoredle.game.position import Position, groups_after, is_legal
from scoredle.progress import Reporter, Stop
from scoredle.results import result
from scoredle.reviews.counts import Review, Turn
from scoredle.reviews.habits import FEW, NOTABLE_RISK, SHOWN_RISK, Habit
from scoredle.reviews.luck import HIGHEST, Prospect, game_luck_score, luck_score, prospects
from scoredle.reviews.reasons import explain
from scoredle.reviews.situations import is_repeat, why_ruled_out
from scoredle.rules.patterns import is_win, score
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.book import opener_rank
from scoredle.solver.bounds import Bounds, Value, regret
from scoredle.solver.evaluator import Evaluator, weigh_against
from scoredle.solver.limits import Limits, budget_for
from scoredle.solver.table_cache import TableCache
from scoredle.trees.tree import Cost
from scoredle.words.familiar import familiar_words

BEST, ILLEGAL, RISKY, MISTAKE, BLUNDER = "best", "illegal", "risky", "mistake", "blunder"
FINE = (BEST, "excellent", "good")  # these need no reason

_FAIR_LOSS = 0.25

# The first row that a guess stays within names it: the guesses that it cost, and the chance of
# winning that it gave up.
_VERDICTS = (
    (BEST, 0.0, 0.0),
    ("excellent", 0.03, NOTABLE_RISK),
    ("good", 0.1, SHOWN_RISK),
    ("fair", _FAIR_LOSS, 0.01),
    (RISKY, _FAIR_LOSS, 0.1),
    (MISTAKE, 0.6, 0.25),
)
GRAVE = MISTAKE, BLUNDER, ILLEGAL

_HALVING_LOSS = 0.4  # guesses


@result
class GradedTurn(Turn):
    """`proven` covers all but the familiar guess. `groups` are the sizes, largest first.

    The `reason` recommends the word `better`, which tells apart words of the `evidence`.
    """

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
    regret: float
    better: str | None
    evidence: tuple[str, ...]


@result
class Lesson:
    """The one thing to learn from a game: the reason of a `row`, counted from 1.

    That is the costliest row, or the first with the same grave verdict and habit, which led to it.
    """

    row: int
    text: str


@result
class GradedReview(Review):
    """guesses taken + `remaining` = `par` + `loss` - `luck`.

    `remaining` is 0 after a win, 1 after a loss, and else the guesses still expected.
    `bot` is the bot's own game against this answer, once the game is over.
    `line` is the best familiar play against it, from the player's own opener.
    `opener_rank` is the first guess's place among `openers_ranked` words, where that is known.
    `crowd` is None without an answer, and on a user's own list. `typical_skill` is the crowd's.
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
    openers_ranked: int | None
    crowd: CrowdEstimate | None
    lesson: Lesson | None
    typical_skill: int | None
    line: tuple[str, ...] | None


class _Choices(NamedTuple):
    """What was played in a row, and what could have been."""

    played: Value
    best: Value
    familiar: Value

    def better(self, position: Position) -> Value:
        """What to have played: the familiar guess, unless it would have been about as weak."""
        played, best, familiar = self
        if _is_better_hit(position, best, familiar):
            return best
        own = verdict_on(position, played, best)
        is_gain = own in FINE or verdict_on(position, familiar, best) != own
        return familiar if is_gain and familiar.cost < played.cost else best


def _is_better_hit(position: Position, best: Value, familiar: Value) -> bool:
    """A player who can list the words left would rather hear that one of those was the best."""
    words = position.candidates
    return len(words) <= FEW and best.guess in words and familiar.guess not in words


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
    graded = _graded_review(review, rows, at_the_end)
    if not (end.over and review.answer):
        return graded
    bot = evaluator.bots_game(positions[0], review.answer)
    return replace(graded, bot=bot, line=_familiar_line(graded, review.answer, evaluator))


def _familiar_line(review: GradedReview, answer: str, evaluator: Evaluator) -> tuple[str, ...]:
    """Where it follows the game, it plays what each row recommends, or the row's own word."""
    history = review.position.history
    position, turns = history[1], dict(zip(history, review.turns, strict=False))
    while not position.over:
        (best,) = evaluator.best(position)
        familiar = evaluator.familiar(position, [best])
        chosen = best if _is_better_hit(position, best, familiar) else familiar
        guess, own = chosen.guess, turns.get(position)
        if own and own.better:
            guess = own.better
        elif own and own.guess and own.verdict in FINE and own.expected <= chosen.cost.mean:
            guess = own.guess
        position = position.after(guess, score(guess, answer))
    return tuple(clue.guess for clue in position.clues)


def _graded_review(review: Review, values: list[_Choices], at_the_end: Bounds) -> GradedReview:
    outlooks = [*(row.best.as_best for row in values), at_the_end]
    positions = review.position.history[:-1]
    possible = [
        prospects(position, row.played.guess, row.played.outlooks)
        for position, row in zip(positions, values, strict=True)
    ]
    turns = tuple(map(_graded_turn, review.turns, positions, values, possible, outlooks[1:]))
    par, proven = outlooks[0].upper.mean, all(turn.proven for turn in turns)
    loss, luck = math.fsum(turn.loss for turn in turns), math.fsum(turn.luck for turn in turns)
    rank, ranked = opener_rank(positions[0], values[0].played) or (None, None)
    counted = _fields(review, Review)
    counted["turns"] = turns
    return GradedReview(
        **counted,
        par=par,
        loss=loss,
        luck=luck,
        remaining=outlooks[-1].upper.mean,
        proven=proven,
        bot=None,
        summary=_summary(par, loss, luck, proven),
        skill=game_skill([turn.skill for turn in skilled_turns(turns)]),
        luck_score=game_luck_score(luck, possible),
        opener_rank=rank,
        openers_ranked=ranked,
        crowd=estimate(review.position, review.answer),
        lesson=_lesson(turns),
        typical_skill=typical_skill(positions[0]),
        line=None,
    )


def skilled_turns(turns: Sequence[GradedTurn]) -> Sequence[GradedTurn]:
    """An opener is a habit more than a choice, and playing the only word left takes no skill."""
    chosen = [turn for turn in turns[1:] if sum(turn.groups) > 1 or turn.verdict != BEST]
    return chosen or turns[1:] or turns


def _lesson(turns: Sequence[GradedTurn]) -> Lesson | None:
    weak = [row for row, turn in enumerate(turns) if turn.reason and turn.verdict not in FINE]
    if not weak:
        return None
    worst = max(weak, key=lambda row: turns[row].regret)
    row, kind = worst, (turns[worst].habit, turns[worst].verdict)
    if turns[worst].verdict in GRAVE:
        row = next(row for row in weak if (turns[row].habit, turns[row].verdict) == kind)
    return Lesson(row + 1, turns[row].reason or "")


def _graded_turn(
    turn: Turn, before: Position, row: _Choices, possible: dict[str, Prospect], then: Bounds
) -> GradedTurn:
    played, best, familiar = row
    verdict, loss = verdict_on(before, played, best), played.cost.mean - best.cost.mean
    risk = best.cost.win_chance - played.cost.win_chance
    reason, better = None, row.better(before)
    if verdict in GRAVE or (before.clues and verdict not in FINE[:-1]):
        reason = explain(before, played, better, is_win(turn.pattern) and verdict not in FINE)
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
        skill=skill(loss, risk, verdict),
        luck_score=luck_score(possible, turn.pattern),
        familiar_best=familiar.guess,
        familiar_expected=familiar.cost.mean,
        familiar_proven=familiar.as_best.exact,
        habit=reason.habit if reason else None,
        regret=regret(loss, risk),
        better=better.guess if reason else None,
        evidence=reason.evidence if reason else (),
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
    return next(within, BLUNDER)


def verdict_on(position: Position, played: Value, best: Value) -> str:
    if not is_legal(position, played.guess):
        return ILLEGAL
    found = verdict(
        played.cost.mean - best.cost.mean, best.cost.win_chance - played.cost.win_chance
    )
    # These cost little in a game that is nearly lost, but no player would call them good.
    is_futile = is_repeat(position, played.guess) or (
        position.guesses_left == 1 and why_ruled_out(position, played.guess)
    )
    return MISTAKE if is_futile and found != BLUNDER else found


def skill(loss: float, chance_given_up: float, verdict: str) -> int:
    cost = max(regret(loss, chance_given_up), _FAIR_LOSS if verdict == MISTAKE else 0)
    return min(round(HIGHEST * 2 ** (-cost / _HALVING_LOSS)), HIGHEST - (verdict != BEST))


def game_skill(skills: Sequence[int]) -> int:
    """Rounded down, so that only best play has the highest."""
    return math.floor(fmean(skills))
