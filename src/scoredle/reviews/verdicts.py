"""Putting a guess's grade into words."""

from collections.abc import Iterator

from scoredle.game.position import Position
from scoredle.rules.letters import letters_of
from scoredle.rules.modes import Mode, why_illegal
from scoredle.rules.patterns import partition
from scoredle.solver.bounds import Value
from scoredle.words.dictionary import spelling_of

ILLEGAL, RISKY = "illegal", "risky"

# The first row that a guess stays within names it: the guesses that it cost, and the chance of
# winning that it gave up.
_VERDICTS = (
    ("best", 0.0, 0.0),
    ("excellent", 0.03, 0.001),
    ("good", 0.1, 0.01),
    ("fair", 0.25, 0.01),
    (RISKY, 0.25, 0.1),
    ("mistake", 0.6, 0.25),
)
_WORST = "blunder"


def verdict(loss: float, chance_given_up: float) -> str:
    if loss <= 0 < chance_given_up:  # no slower than the best, but only by gambling
        return RISKY
    within = (name for name, most, risk in _VERDICTS if loss <= most and chance_given_up <= risk)
    return next(within, _WORST)


def verdict_on(position: Position, played: Value, best: Value) -> str:
    if played.guess not in position.legal:
        return ILLEGAL
    return verdict(played.cost.mean - best.cost.mean, best.cost.win_chance - played.cost.win_chance)


def explain(position: Position, played: Value, best: Value) -> str | None:
    """Why a guess is worse than the best, where there is something simple to say."""
    reasons = _reasons(position, played.guess, best.guess, played.cost.losses > best.cost.losses)
    return None if played.guess == best.guess else " ".join(reasons) or None


def _reasons(position: Position, guess: str, best: str, gave_up_chance: bool) -> Iterator[str]:
    candidates = position.candidates
    for row, clue in enumerate(position.clues, 1):
        if fault := why_illegal(guess, [clue], Mode.STRICT, spelling_of(position.dictionary)):
            rule = fault[0].lower() + fault[1:]
            yield f"It could not be the answer: it ignores row {row} ({rule})."
            break
    groups = partition(guess, candidates)
    if gave_up_chance and position.mode is not Mode.NORMAL and position.guesses_left > 1:
        traps = [group for group in groups.values() if len(group) >= position.guesses_left]
        shapes = [_shape(group) for group in sorted(traps, key=len, reverse=True)]
        shape = min(shapes, key=lambda shape: shape.count("?"), default=None)
        if shape and shape.count("?") <= position.dictionary.length // 2:
            yield f"It walks into the {position.mode}-mode trap {shape}."
    if position.clues and guess in candidates and best not in candidates:
        probed = len(partition(best, candidates))
        if probed > len(groups):
            yield (
                f"A probe such as {position.dictionary.capitals(best)} would have split "
                f"the {len(candidates):,} words into {probed} groups."
            )


def _shape(words: list[str]) -> str:
    """The letters that some words share, as in ?atch."""
    columns = zip(*map(letters_of, words), strict=True)
    return "".join(column[0] if len(set(column)) == 1 else "?" for column in columns)
