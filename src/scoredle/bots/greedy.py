"""Strategies that look one guess ahead: `entropy` and `minimax`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scoredle.bots.encoding import encode
from scoredle.engine.arrays import Flags, Floats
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
    """The `top` legal guesses by `measure`. Ties go to the likelier answer, then A to Z."""
    letters, guesses, answers, weights, is_candidate = encode(position)
    if position.guesses_left == 1:
        guesses = answers
    chances = np.zeros(len(letters), np.int64)
    chances[answers] = weights
    splits = measure_splits(letters.take(guesses, axis=0), letters[answers], weights, threads)
    merits = measure(splits).copy()
    chosen = []
    for _ in range(min(top, len(guesses))):
        if position.guesses_left == 1:  # only the chance of being right counts now
            tied = np.flatnonzero(weights == weights[merits > -np.inf].max())
        else:
            tied = np.arange(len(guesses))
        tied = tied[merits[tied] >= merits[tied].max() - TIE]
        chosen.append(tied[chances[guesses[tied]].argmax()])
        merits[chosen[-1]] = -np.inf
    return [_suggestion(position, guesses[index], splits, index, is_candidate) for index in chosen]


def describe_guesses(position: Position, words: list[str]) -> list[Suggestion]:
    letters, _, answers, weights, is_candidate = encode(position)
    guesses = [position.dictionary._index.number_of[word] for word in words]
    splits = measure_splits(letters[guesses], letters[answers], weights, threads=1)
    return [
        _suggestion(position, guess, splits, index, is_candidate)
        for index, guess in enumerate(guesses)
    ]


def _suggestion(
    position: Position, guess: int, splits: Splits, index: int, is_candidate: Flags
) -> Suggestion:
    return Suggestion(
        guess=position.dictionary.words[guess],
        bits=float(splits.bits[index]),
        groups=int(splits.groups[index]),
        largest=int(splits.largest[index]),
        is_likely=bool(is_candidate[guess]),
    )


def best_guess(position: Position, measure: Measure, threads: int | None = None) -> str:
    chances = position.probabilities
    for guess in chances if len(chances) <= _FEW else ():
        is_likeliest = chances[guess] == max(chances.values())
        if is_likeliest and len(partition(guess, chances)) == len(chances):
            return guess  # no split is better, and the likeliest answer wins the tie
    return rank_guesses(position, measure, 1, threads)[0].guess
