"""One evaluator for a game: a shared memo that changes no value, and rows that help each other."""

import inspect
import random

import pytest

from scoredle import Position, grade, parallel, review
from scoredle.engine.search import worker
from scoredle.parallel import Budget
from scoredle.rules.patterns import score
from scoredle.solver import workers
from scoredle.solver.evaluator import Evaluator
from scoredle.solver.limits import Limits

from audit import true_costs
from samples import tricky_position


def random_game(position, rng):
    answer, positions = rng.choice(position.candidates), []
    while not position.over:
        positions.append((position, guess := rng.choice(position.legal)))
        position = position.after(guess, score(guess, answer))
    return positions


@pytest.mark.parametrize("seed", range(30))
def test_any_order_of_rows_gives_the_values_of_brute_force(seed):
    rng = random.Random(seed)
    rows = random_game(tricky_position(seed), rng)
    evaluator = Evaluator(Limits(threads=1 + seed % 2, memory=1 << 20))
    for position, guess in rng.sample(rows, len(rows)):
        truth, (best,) = true_costs(position), evaluator.best(position)
        assert best.as_best.exact
        assert best.cost[:2] == truth[best.guess] == min(truth.values())
        assert evaluator.played(position, guess).cost[:2] == truth[guess]


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_later_rows_table_fills_the_memo_of_an_earlier_one(mode):
    limits = Limits(threads=1)
    before = Position(clues=["slant=GNNNN"], mode=mode)
    later = workers.Threads(after := before.after("shore", "GNNNN"), limits)
    best = later.table.word(later.workers[0].best_guess(()))
    earlier = workers.Threads(before, limits, memo=later.memo)
    guess, answer = earlier.table.guesses(["shore", after.candidates[0]])
    path = ((guess, earlier.table.answer_of[answer]),)
    assert earlier.workers[0].bound(path) == later.workers[0].bound(())
    assert earlier.table.word(earlier.workers[0].best_guess(path)) == best
    assert earlier.workers[0].nodes == 0


def test_what_a_later_row_proves_helps_an_earlier_one_even_from_the_store():
    start = Position(clues=["crate=NNNNN"], mode="hard", max_guesses=5)
    after = start.after("mound", "NGGGG")
    (proven,) = Evaluator(Limits()).best(after)
    evaluator = Evaluator(Limits(work=1))
    assert evaluator.best(after) == [proven]
    assert evaluator.played(start, "mound").bounds.lower.losses >= proven.cost.losses > 0


def test_a_review_has_one_memo_and_a_short_way_to_the_kernel(monkeypatch):
    memos, depths, new_memo, run = [], [], workers.new_memo, worker.run

    def kernel(*arguments):
        ours = [one for one in inspect.stack(0) if "scoredle" in one.frame.f_globals["__name__"]]
        depths.append([one.function for one in ours].index("grade"))
        return run(*arguments)

    monkeypatch.setattr(workers, "new_memo", lambda size: memos.append(size) or new_memo(size))
    monkeypatch.setattr(worker, "run", kernel)
    monkeypatch.setattr(parallel, "HAS_THREADS", False)
    assert grade(review(["slant", "chore", "sushi"])).proven
    assert len(memos) == 1
    assert 0 < max(depths) <= 13


def test_a_spent_budget_gives_estimates_that_are_not_kept():
    position, budget = Position(clues=["raise=NNNNN"]), Budget(10**6)
    (rough,) = Evaluator(Limits(work=10**10, budget=budget)).best(position)
    assert (rough.as_best.exact, budget.left) == (False, 0)
    assert Evaluator(Limits(work=10**10)).best(position)[0].as_best.exact


def test_an_error_in_the_stop_reaches_the_caller_from_inside_a_kernel():
    def allowance(done):
        raise KeyboardInterrupt

    (searcher,) = workers.Threads(Position(clues=["raise=NNNNN"]), Limits(threads=1)).workers
    searcher.begin(worker.FULL, allowance)
    with pytest.raises(KeyboardInterrupt):
        searcher.best_guess(())
