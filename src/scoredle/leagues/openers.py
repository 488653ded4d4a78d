"""A player's usual first word, from the first rows of their grids and the days' answers."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from scoredle.words.dictionary import Dictionary
from scoredle.workbench.pattern_tables import pattern_code, pattern_table

_FEWEST_GAMES, _USUAL = 12, 0.5
_EVIDENCE = math.log(1e4)  # beyond what the best of so many words would reach by chance
_LEAD = math.log(100)  # over the next best word
_SHARES = (0.5, 0.75, 0.95)


class Usual(NamedTuple):
    word: str
    share: float  # of the games whose first row it explains


class OpenerFinder:
    def __init__(self, dictionary: Dictionary, answers: Mapping[int, str]) -> None:
        self._words, self._column = (
            dictionary.words,
            {puzzle: at for at, puzzle in enumerate(answers)},
        )
        self._codes = pattern_table(self._words, list(answers.values())).T

    def usual(self, first_rows: Mapping[int, str]) -> Usual | None:
        """The word that explains far more of these patterns, by puzzle, than chance would."""
        known = [puzzle for puzzle in first_rows if puzzle in self._column]
        if len(known) < _FEWEST_GAMES:
            return None
        shown = np.array([pattern_code(first_rows[puzzle]) for puzzle in known], self._codes.dtype)
        fits = self._codes[[self._column[puzzle] for puzzle in known]] == shown[:, None]
        # A grey row fits thousands of words and says little. A rare one says much.
        chance = np.maximum(fits.mean(axis=1), 1e-3)
        gains = np.array([np.log1p(share / (1 - share) / chance) for share in _SHARES], np.float32)
        sums = sum(
            gains[:, at : at + 256] @ fits[at : at + 256] for at in range(0, len(known), 256)
        )
        evidence = (sums + len(known) * np.log1p(-np.array(_SHARES))[:, None]).max(axis=0)
        second, best = np.argsort(evidence)[-2:]
        is_clear = evidence[best] > max(
            _EVIDENCE + math.log(len(self._words)), evidence[second] + _LEAD
        )
        share = float(fits[:, best].mean())
        return Usual(self._words[best], share) if is_clear and share >= _USUAL else None
