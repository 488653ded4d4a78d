"""Strategies that look one guess ahead: `entropy` and `minimax`."""

from collections.abc import Callable

import numpy as np

from scoredle.engine.arrays import Floats
from scoredle.engine.splits import Splits
from scoredle.game.position import Position
from scoredle.rules.patterns import partition
from scoredle.solver.encoding import crude_flags, encode, splits_of

TIE = 1e-9
_FEW = 8  # among so few answers, one that tells all the others apart is worth looking for

Measure = Callable[[Splits], Floats]
MEASURES: dict[str, Measure] = {
    "entropy": lambda splits: splits.bits,
    "minimax": lambda splits: -splits.heaviest.astype(np.float64),
}


def rank_guesses(
    position: Position, measure: Measure, top: int, threads: int | None = None, is_hint: bool = True
) -> list[str]:
    """The `top` legal guesses by `measure`. Ties go to the likelier answer, then A to Z.

    In a hint, a crude word loses any tie.
    """
    letters, guesses, answers, weights, _ = encoded = encode(position)
    if position.guesses_left == 1:
        guesses = answers
    chances = np.zeros(len(letters), np.int64)
    chances[answers] = weights
    merits = measure(splits_of(encoded, guesses, threads)).copy()
    chosen, crude = [], crude_flags(position.dictionary) & is_hint
    for _ in range(min(top, len(guesses))):
        if position.guesses_left == 1:  # only the chance of being right counts now
            tied = np.flatnonzero(weights == weights[merits > -np.inf].max())
        else:
            tied = np.arange(len(guesses))
        tied = tied[merits[tied] >= merits[tied].max() - TIE]
        tied = tied[crude[guesses[tied]] == crude[guesses[tied]].min()]
        chosen.append(tied[chances[guesses[tied]].argmax()])
        merits[chosen[-1]] = -np.inf
    return [position.dictionary.words[guesses[index]] for index in chosen]


def greedy_strategy(measure: Measure, threads: int | None) -> Callable[[Position], str]:
    def choose(position: Position) -> str:
        if len(chances := position.probabilities) == 1:
            return next(iter(chances))
        for guess in chances if len(chances) <= _FEW else ():
            is_likeliest = chances[guess] == max(chances.values())
            if is_likeliest and len(partition(guess, chances)) == len(chances):
                return guess  # no split is better, and the likeliest answer wins the tie
        return rank_guesses(position, measure, 1, threads, is_hint=False)[0]

    return choose
