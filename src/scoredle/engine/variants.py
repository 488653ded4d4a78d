"""Every variant of the kernels that lists of up to MAX_LENGTH letters can need."""

from typing import Any

import numpy as np

from scoredle.engine import kernels
from scoredle.engine.patterns import code_type, pattern_table
from scoredle.engine.registry import Specialisation
from scoredle.engine.search.memo import new_memo
from scoredle.engine.search.state import NORMAL
from scoredle.engine.search.table import PatternTable
from scoredle.engine.search.worker import Worker
from scoredle.engine.splits import measure_splits
from scoredle.rules.letters import MAX_LENGTH, USUAL_LENGTH

_FEW, _MANY = 2, 300  # answers, whose labels take one byte or two


def all_variants() -> list[Specialisation]:
    """The kernels are called on each width of letters and labels, but not run."""
    with kernels.only_listing() as variants:
        for length in (USUAL_LENGTH, USUAL_LENGTH + 1, MAX_LENGTH):
            for count in (_FEW, _MANY):
                words = np.zeros((count, length), code_type(length, 1))
                numbers, weights = np.arange(count), np.ones(count, np.int64)
                pattern_table(words, words, 1)
                measure_splits(words, words, weights, 1)
                rules: dict[str, Any] = {"mode": NORMAL, "left": 1, "workers": 1, "threads": 1}
                legal, played = np.ones(count, np.bool_), words[:0]
                table = PatternTable(
                    words,
                    legal,
                    numbers,
                    weights,
                    ids=numbers,
                    played=played,
                    must_fit=~legal,
                    **rules,
                )
                Worker(table, 0, new_memo(1)).bound(())
    return sorted(set(variants), key=lambda variant: variant.name)
