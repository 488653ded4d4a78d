"""Under any limits, threads and stop timing, what is called proven is so, and bounds hold."""

import itertools
import random
import re
from pathlib import Path

import pytest

from scoredle import Dictionary, Position, hint, rank_openers, review, solve
from scoredle.reviews.explorations import explore
from scoredle.solver import root, workers
from scoredle.solver.limits import Limits
from scoredle.trees.tree import cost_of

from audit import audit, true_costs
from samples import family_position, random_position, tricky_position
from sweeps import batches, slow

DOCS = Path(__file__).parents[2] / "docs" / "solver.md"


def stop_after(polls):
    asked = itertools.count()
    return lambda: next(asked) >= polls


@pytest.fixture(autouse=True)
def _eager(monkeypatch):
    """Small positions get all that large ones do, and stops land in the middle of searches."""
    monkeypatch.setattr(root, "_LARGE", 3)
    monkeypatch.setattr(root, "_SMALL", 4)
    monkeypatch.setattr(root, "_SECONDS_ALONE", 1e-9)
    monkeypatch.setattr(root, "SHARING_FROM", 3)
    monkeypatch.setattr("scoredle.solver.root_moves._BY_MERIT", 1)
    monkeypatch.setattr("scoredle.solver.root_moves._LEAD", 0)
    monkeypatch.setattr("scoredle.engine.search.overlaps.SHARING_FROM", 3)
    monkeypatch.setattr("scoredle.engine.search.order.AIMING_FROM", 8)
    monkeypatch.setattr("scoredle.engine.search.parts.DIVIDING_WORK", 0)
    monkeypatch.setattr("scoredle.solver.root_moves._LONG_RUN", 3)
    monkeypatch.setattr("scoredle.parallel.POLL_SECONDS", 0.0001)
    monkeypatch.setattr("scoredle.engine.search.worker._MOST_GRANTED", 20_000)


@pytest.mark.parametrize("seed", [n if 0 < n < 10 else slow(n) for n in range(36)])
def test_proven_is_never_wrong(seed):
    position, rng = tricky_position(seed, words=260 if seed % 6 == 0 else None), random.Random(seed)
    assert seed % 6 or len(position.dictionary) > 128
    weight = sum(position.dictionary.weights(position.candidates))
    costs = true_costs(position)
    truth = {
        guess: (-(1 - lost / weight), total / weight) for guess, (lost, total) in costs.items()
    }
    places = sorted(truth.values())

    def check(result, true):
        lower, upper = (
            (-result.bound_win_chance, result.bound_mean),
            (-result.win_chance, result.mean),
        )
        assert lower <= true <= upper
        assert result.proven == (lower == upper)

    for _ in range(5):
        threads, stop = rng.randint(1, 3), rng.choice([0, 1, 3, 6, 10, 30, 10**9])
        limit = rng.choice(
            [{"budget": int(10 ** rng.uniform(2, 7))}, {"seconds": rng.random() / 200}, {}]
        )
        guess = rng.choice([None, rng.choice(position.legal)])
        found = solve(position, guess, tree=True, threads=threads, stop=stop_after(stop), **limit)
        check(found, truth[guess] if guess else places[0])
        assert cost_of(found.tree, position.dictionary).mean == found.mean

        top, seconds = rng.choice([None, 1, 3]), rng.choice([None, 1e-5, 3e-4])
        ranking = rank_openers(
            position, top=top, seconds_each=seconds, threads=threads, stop=stop_after(3 * stop)
        )
        for opener in ranking.openers:
            check(opener, truth[opener.guess])
            if not position.dictionary.prior.weights and opener.proven:
                assert (opener.losses, opener.total) == costs[opener.guess]
        if ranking.proven:
            assert [truth[opener.guess] for opener in ranking.openers] == places[:top]

        suggestions = hint(position, top=3, threads=threads, stop=stop_after(stop)).suggestions
        for place, one in enumerate(suggestions):
            assert truth[one.guess] <= (-one.win_chance, one.expected)
            if one.proven:
                above = {other.guess for other in suggestions[:place]}
                useful = {other.guess for other in suggestions} if place else truth
                best = min(truth[word] for word in useful if word not in above)
                assert (-one.win_chance, one.expected) == truth[one.guess] == best


@pytest.mark.parametrize("seeds", batches(range(1000, 1020), 5))
def test_audits(seeds):
    audit(*seeds)


@pytest.mark.parametrize("seed", [5, slow(2), slow(10)])
def test_audits_of_families(seed):
    audit(seed, sample=family_position)


@pytest.mark.parametrize("top", [30, slow(400)])
def test_a_time_limit_spoils_no_count(top):
    history = Dictionary.builtin().with_history()
    position = Position(history, ["slant=GNNNN"], mode="hard", max_guesses=5)
    hurried = rank_openers(position, top=top, seconds_each=0.001).openers
    unhurried = rank_openers(position, top=top, seconds_each=3600).openers
    assert [one.proven for one in unhurried] == [True] * top
    proven = [one for one in hurried + unhurried if one.proven]
    named = sorted({"shier", *(one.guess for one in proven)})
    whole = {opener.guess: opener for opener in rank_openers(position, only=named).openers}
    assert (whole["shier"].total, whole["shier"].losses) == (265, 0)
    assert [one for one in proven if one != whole[one.guess]] == []


def test_a_late_stop_cannot_reach_the_next_search():
    (worker,) = workers.Threads(Position(clues=["slant=GNNNN"]), Limits(threads=1)).workers
    worker.begin(root.FULL, lambda done: 0)
    assert worker.best_guess(()) == root.NONE
    worker.begin(root.FULL)
    assert worker.best_guess(()) != root.NONE


def test_an_exact_value_is_not_yet_the_best():
    """SALET loses games here, and PALET none. A short search finds only worse than SALET."""
    game = review(
        ["palet", "sushi"], None, Dictionary.builtin("original"), mode="hard", max_guesses=5
    )
    found = explore(game, 0, "salet", Limits(work=10**9, threads=1))
    assert (found.chosen.expected, found.chosen.win_chance) == (8151 / 2315, 1 - 1 / 2315)
    assert (found.best.guess, found.best.proven, found.chosen.proven) == ("salet", False, False)


@pytest.mark.parametrize("work", [0, 10**4, 10**5, None])
@pytest.mark.parametrize("seeds", batches(range(0, 60, 5), 4))
def test_trying_another_guess_equals_brute_force(work, seeds):
    for seed in seeds:
        start, rng = tricky_position(seed), random.Random(seed)
        rules = {"mode": start.mode, "max_guesses": start.max_guesses}
        game = review([start.legal[0]], start.candidates[-1], start.dictionary, **rules)
        costs, guess = true_costs(start), rng.choice(start.legal)
        weight = sum(start.dictionary.weights(start.candidates))
        found, best = explore(game, 0, guess, Limits(work=work)), min(costs.values())
        assert found.chosen.proven or work is not None
        if found.chosen.proven:
            assert found.chosen.expected == costs[guess][1] / weight
            assert (found.chosen.verdict == "best") == (costs[guess] == best)
        if found.best.proven:
            assert (costs[found.best.guess], found.best.expected) == (best, best[1] / weight)


def test_the_plain_search_in_the_docs_agrees_with_the_kernel():
    plain = {}
    exec(re.search(r"```python\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)[1], plain)
    for seed in range(40):
        position = random_position(seed, "normal", left=1 + seed % 5)
        cost, _ = plain["search"](position.candidates, position.legal, position.guesses_left)
        found = solve(position)
        assert divmod(cost, plain["LOSS"]) == (found.losses, found.total)


def test_each_rule_names_its_function_and_its_test():
    source = "".join(path.read_text() for path in Path(root.__file__).parents[1].rglob("*.py"))
    rows = re.findall(r"\| `(\w+)` \| `(test_\w+)` \|", DOCS.read_text("utf-8"))
    tests = re.findall(r"def (test_\w+)", Path(__file__).with_name("test_soundness.py").read_text())
    assert [test for _, test in rows] == tests
    assert [name for name, _ in rows if f"def {name}(" not in source] == []
