"""Strategies that look one guess ahead: `entropy` and `minimax`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scoredle.bots.encoding import encode
from scoredle.engine.arrays import Floats
from scoredle.engine.splits import Splits, measure_splits
from scoredle.game.position import Position
from scoredle.rules.patterns import partition

TIE = 1e-9
_FEW = 8  # among so few answers, one that tells all the others apart is worth looking for

Measure = Callable[[Splits], Floats]
MEASURES: dict[str, Measure] = {
    "entropy": lambda splits: splits.bits,
    "minimax": lambda splits: -splits.heaviest.astype(np.float64),
}


@dataclass(frozen=True)
class Suggestion:
    """A guess, and how it splits the answers that are left."""

    guess: str
    bits: float
    groups: int
    largest: int
    is_likely: bool


def rank_guesses(
    position: Position, measure: Measure, top: int, threads: int | None = None
) -> list[Suggestion]:
    """The `top` legal guesses by `measure`. Ties go to a possible answer, then by the alphabet."""
    letters, guesses, answers, weights, is_candidate = encode(position)
    if position.guesses_left == 1:
        guesses = answers
    splits = measure_splits(letters.take(guesses, axis=0), letters[answers], weights, threads)
    merits = measure(splits).copy()
    suggestions = []
    for _ in range(min(top, len(guesses))):
        tied = np.flatnonzero(merits >= merits.max() - TIE)
        best = tied[is_candidate[guesses[tied]].argmax()]
        merits[best] = -np.inf
        suggestions.append(
            Suggestion(
                guess=position.dictionary.words[guesses[best]],
                bits=float(splits.bits[best]),
                groups=int(splits.groups[best]),
                largest=int(splits.largest[best]),
                is_likely=bool(is_candidate[guesses[best]]),
            )
        )
    return suggestions


def best_guess(position: Position, measure: Measure, threads: int | None = None) -> str:
    candidates = position.candidates
    if len(candidates) <= _FEW:
        for guess in candidates:
            if len(partition(guess, candidates)) == len(candidates):
                return guess  # no split is better, and a possible answer wins the tie
    return rank_guesses(position, measure, 1, threads)[0].guess
