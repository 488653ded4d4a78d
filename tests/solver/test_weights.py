import random

import pytest

from scoredle import Dictionary, Position, hint, simulate, solve
from scoredle.trees.tree import cost_of

import naive
from samples import MODES, random_position, weighted
from sweeps import batches

SKEWED = Dictionary(["chomp"], ["batch"]).with_prior(
    {"batch": 1, "catch": 1, "hatch": 7, "match": 1}
)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("left", range(1, 6))
@pytest.mark.parametrize("seeds", batches(range(12), 5))
def test_weighted_values_equal_brute_force(mode, left, seeds):
    for seed in seeds:
        position = weighted(random_position(seed + 50 * left, mode, left), seed)
        weights = position.dictionary.prior.weights
        twin, facts = naive.BruteForce(mode, weights), (position.likely, position.legal, left)
        guess = random.Random(seed).choice(position.legal)
        for forced, expected in ((None, twin.best(*facts)), (guess, twin.forced(guess, *facts))):
            solution = solve(position, forced, tree=True, threads=seed % 2 + 1)
            assert solution.proven
            assert cost_of(solution.tree, position.dictionary)[:2] == expected
            assert solution.mean == expected[1] / sum(map(weights.get, position.likely))
            assert solution.total == sum(game.cost for game in solution.tree)


@pytest.mark.parametrize("mode", MODES)
def test_equal_weights_give_the_flat_values(mode):
    nyt = Dictionary.builtin()
    equal = nyt.with_prior(dict.fromkeys(nyt.answers, 0.37))
    one, other = (solve(Position(words, ["heart=NYYYN"], mode=mode)) for words in (nyt, equal))
    assert (one.best, one.total, one.mean) == (other.best, other.total, other.mean)


@pytest.mark.parametrize("strategy", ["optimal", "entropy", "minimax"])
def test_the_last_guess_is_the_likeliest_word(strategy):
    result = hint(Position(SKEWED, max_guesses=1), strategy)
    assert result.suggestions[0].guess == "hatch"
    assert list(result.probabilities.items())[:2] == [("hatch", 0.7), ("batch", 0.1)]


def test_means_are_weighted_and_totals_are_not():
    everything = simulate(Position(SKEWED))
    assert (everything.total, everything.mean) == (10, pytest.approx(1.6))
    named = simulate(Position(SKEWED), targets=["hatch", "chomp", "hatch"])
    assert named.mean == named.total / 3
    assert [game.answer for game in named.played] == ["hatch", "chomp", "hatch"]
