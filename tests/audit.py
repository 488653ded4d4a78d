"""Holding the root search to brute force on a seeded position."""

import random
from functools import cache
from unittest.mock import patch

from scoredle.solver import root
from scoredle.solver.limits import Limits
from scoredle.solver.workers import Threads
from scoredle.workbench.ranking import OpenerRanking

import naive
from samples import tricky_position


@cache
def true_costs(position):
    """The weighted (losses, total) of each legal guess."""
    words = position.dictionary
    must_fit = set(words.words) - words.lexicon.guess_list if words.lexicon.answers_must_fit else ()
    twin = naive.BruteForce(position.mode, words.prior.weights, must_fit)
    legal = tuple(w for w in position.legal if w in position.candidates or w not in must_fit)
    facts = position.candidates, legal, position.guesses_left
    return {guess: twin.forced(guess, *facts) for guess in legal}


def assert_enclosed(bounds, cost):
    assert bounds.lower[:2] <= cost <= bounds.upper[:2]


def audit(*seeds, sample=tricky_position):
    """Searches that are cut short must enclose the truth, and leave nothing false in the memo."""
    for seed in seeds:
        position, rng = sample(seed), random.Random(seed)
        truth, limits = true_costs(position), Limits(threads=1, memory=1 << 20)
        with patch.multiple(root, _LARGE=3, _SMALL=0):
            (best,) = root.BestGuesses(Threads(position, limits), limits).run()
            assert best.as_best.exact
            assert best.cost[:2] == truth[best.guess] == min(truth.values())

            workers = Threads(position, limits)
            for guess in rng.sample(sorted(truth), min(len(truth), 4)):
                for _ in range(3):
                    short = Limits(work=int(10 ** rng.uniform(3, 6)))
                    (value,) = root.OpeningSearch(workers, short, [guess]).run()
                    assert_enclosed(value.bounds, truth[guess])
            search = OpenerRanking(workers, limits, list(truth), len(truth))
            assert {one.guess: one.cost[:2] for one in search.run() if one.bounds.exact} == truth
