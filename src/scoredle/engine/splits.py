"""How well each guess splits a set of answers, a block of guesses at a time."""

import math
from typing import NamedTuple

import numpy as np

from scoredle.engine.arrays import Codes, Floats, Ints
from scoredle.engine.kernels import kernel
from scoredle.engine.lanes import LANES, store
from scoredle.engine.patterns import by_place, score_lanes
from scoredle.engine.ranges import over_ranges

_SMALL_WEIGHT = 4096


class Splits(NamedTuple):
    """For each guess, a summary of the groups that it makes."""

    bits: Floats  # the entropy of the groups' weights
    groups: Ints
    largest: Ints  # words in the largest group
    heaviest: Ints  # weight of the heaviest group


class _Tally(NamedTuple):
    """One thread's scratch space."""

    block: Codes
    terms: Floats  # for each small weight, that weight times its logarithm
    sizes: Ints  # by pattern code, as are the weights; all zero between guesses
    weights: Ints
    shown: Ints  # the codes that the current guess has shown


def measure_splits(
    guesses: Codes, answers: Codes, weights: Ints, threads: int | None = None
) -> Splits:
    """Summarise every guess. Memory grows with the answers alone: no whole table is built."""
    count, codes = len(guesses), 3 ** guesses.shape[1]
    splits = Splits(np.empty(count), *np.empty((3, count), np.int64))
    columns, weights = by_place(guesses), weights.astype(np.int64)
    small = np.arange(min(int(weights.sum()), _SMALL_WEIGHT) + 1)
    terms = small * np.log2(small.clip(1))

    def measure(start: int, stop: int) -> None:
        block = np.empty((len(answers), LANES), guesses.dtype)
        tally = _Tally(block, terms, *np.zeros((3, codes + 1), np.int64))
        _measure(columns, answers, weights, int(weights.sum()), start, stop, tally, splits)

    over_ranges(measure, count, len(answers), threads)
    return splits


@kernel
def _measure(
    guesses: Codes,
    answers: Codes,
    weights: Ints,
    total: int,
    start: int,
    stop: int,
    tally: _Tally,
    splits: Splits,
) -> None:
    most_bits = math.log2(total)
    for first in range(start, stop, LANES):
        for row in range(len(answers)):
            store(tally.block, row * LANES, score_lanes(guesses, first, answers, row))
        for guess in range(first, min(first + LANES, stop)):
            groups = 0
            for row in range(len(answers)):
                code = tally.block[row, guess - first]
                tally.shown[groups] = code
                groups += tally.sizes[code] == 0
                tally.sizes[code] += 1
                tally.weights[code] += weights[row]
            largest = heaviest = 0
            uncertainty = 0.0
            for group in range(groups):
                code = tally.shown[group]
                weight = tally.weights[code]
                is_small = weight < len(tally.terms)
                uncertainty += tally.terms[weight] if is_small else weight * math.log2(weight)
                largest = max(largest, tally.sizes[code])
                heaviest = max(heaviest, weight)
                tally.sizes[code] = tally.weights[code] = 0
            splits.bits[guess] = most_bits - uncertainty / total if groups > 1 else 0.0
            splits.groups[guess] = groups
            splits.largest[guess] = largest
            splits.heaviest[guess] = heaviest
