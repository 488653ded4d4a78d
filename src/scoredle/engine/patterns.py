"""Scoring many guesses against many answers.

Words are rows of letter numbers. A pattern's code is its tiles read as a number in base 3, with
N = 0, Y = 1 and G = 2. Letters and codes share one integer type, from `code_type`.
"""

from typing import Any

import numpy as np

from scoredle.engine.arrays import Codes
from scoredle.engine.kernels import helper, kernel
from scoredle.engine.lanes import LANES, Lanes, load, padded, spread, store
from scoredle.engine.ranges import over_ranges


def code_type(length: int, alphabet_size: int) -> np.dtype[Any]:
    """The narrowest integer type that holds every letter number and every pattern code."""
    return np.min_scalar_type(max(3**length, alphabet_size) - 1)


def by_place(words: Codes) -> Codes:
    """A row for each place in the word, padded to whole vectors with copies of the last word."""
    columns = np.empty((words.shape[1], padded(len(words))), words.dtype)
    columns[:, : len(words)] = words.T
    columns[:, len(words) :] = words[-1:].T
    return columns


def pattern_table(guesses: Codes, answers: Codes, threads: int | None = None) -> Codes:
    """The pattern codes, with a row for each answer and a column for each guess."""
    columns = by_place(guesses)
    table = np.empty((len(answers), columns.shape[1]), guesses.dtype)
    over_ranges(
        lambda start, stop: _fill_table(columns, answers, start, stop, table),
        len(guesses),
        len(answers),
        threads,
    )
    return table[:, : len(guesses)]


@kernel
def _fill_table(guesses: Codes, answers: Codes, start: int, stop: int, table: Codes) -> None:
    for row in range(len(answers)):
        for first in range(start, stop, LANES):
            store(table, row * table.shape[1] + first, score_lanes(guesses, first, answers, row))


@helper
def score_lanes(guesses: Codes, first: int, answers: Codes, row: int) -> Lanes:
    """The codes of a vector of guesses (`by_place`, from `first` on) against one answer."""
    length, width = guesses.shape
    code = spread(guesses, 0)
    for place in range(length):
        letter = load(guesses, place * width + first)
        # A letter is misplaced if the answer has more unmatched copies than earlier tiles claim.
        copies = claims = spread(guesses, 0)
        for other in range(length):
            played = load(guesses, other * width + first)
            unmatched = played != answers[row, other]
            copies -= (letter == answers[row, other]) & unmatched
            if other < place:
                claims -= (letter == played) & unmatched
        correct = letter == answers[row, place]
        misplaced = (copies > claims) & (letter != answers[row, place])
        code = code + code + code + (correct & 2) + (misplaced & 1)
    return code
