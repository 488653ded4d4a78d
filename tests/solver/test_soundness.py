"""A test for each rule in the table of docs/solver.md.

Each test has positions of its own, in which breaking that rule changes a value.
tools/break_rules.py shows this by breaking them, and finds new seeds when the search has changed.
"""

from itertools import product

import numpy as np

from scoredle import Dictionary, Position, solve
from scoredle.engine.search import order, overlaps, parts, refutations
from scoredle.engine.search.costs import LOSS
from scoredle.engine.search.state import NONE
from scoredle.solver.limits import Limits
from scoredle.solver.partners import pair_floors
from scoredle.solver.workers import Threads

from audit import audit
from kernel_audit import (
    Kernel,
    check_limits,
    check_narrow,
    check_packed,
    check_runs,
    check_stops,
    check_values,
    true_costs,
)
from samples import (
    family_position,
    few_familiar_position,
    normal_position,
    random_dictionary,
    tricky_position,
    unfamiliar_probes_position,
    weighted,
)


def test_merit_bounds_a_guess():
    check_limits(tricky_position(0))
    check_values(tricky_position(52))


def test_only_useless_guesses_are_skipped():
    check_values(tricky_position(9))
    check_values(tricky_position(30))


def test_closed_forms():
    check_values(family_position(4))
    check_values(normal_position(7))


def test_bounds_on_groups():
    check_values(family_position(8))
    check_values(normal_position(10))


def test_a_refuted_group_is_not_exact():
    check_limits(tricky_position(1))
    check_values(family_position(46))


def test_every_group_is_finished():
    check_limits(normal_position(12))
    check_values(tricky_position(12))


def test_aims(monkeypatch):
    monkeypatch.setattr(order, "AIMING_FROM", 3)
    for position in (normal_position(15), tricky_position(30), family_position(0)):
        check_limits(position)
        check_values(position)


def test_lossy_guesses_get_their_turn():
    """The root looks first for a guess that loses nothing only among 100 answers or more."""
    position = Position(clues=["stare=NNNNG"], mode="hard", max_guesses=4)
    losses, total = divmod(Kernel(position).search(NONE), LOSS)
    assert losses > 0
    found = solve(position, threads=1)
    assert (found.proven, found.losses, found.total) == (True, losses, total)


def test_ceilings_hold_below_their_node():
    check_packed(family_position(6))
    check_limits(family_position(14))


def test_dominated_guesses():
    check_packed(normal_position(10))
    check_packed(tricky_position(64))


def test_merged_guesses_in_hard_mode():
    check_packed(family_position(16))
    check_packed(family_position(23))  # in strict mode


def test_memo_keys():
    check_values(family_position(5))  # the same answers under other clues
    check_values(family_position(3))  # the same answers with other guesses left


def test_a_stopped_search_records_nothing():
    check_stops(tricky_position(0))
    check_stops(family_position(3))


def test_narrow_passes_prove_nothing():
    position = family_position(1)
    check_narrow(position)
    missed = 0
    for guess, cost in true_costs(position).items():
        found = solve(position, guess, budget=0)  # this allows the narrowest pass alone
        if LOSS * found.losses + found.total > cost:
            missed += 1
            assert not found.proven
    assert missed


def test_the_fewest_losses_come_first():
    check_values(family_position(1))
    check_limits(family_position(4))


def test_lost_games_raise_the_total():
    check_limits(family_position(3))
    check_values(family_position(48))


def test_a_guess_for_each_word_loses_nothing():
    check_values(family_position(15))
    check_values(family_position(39))


def test_traps():
    check_values(family_position(64))
    check_values(tricky_position(54))


def test_alike_guesses(monkeypatch):
    monkeypatch.setattr(refutations, "REFUTING_FROM", 0)
    check_values(family_position(8))
    check_values(family_position(18))
    check_values(tricky_position(530))


def test_crowded_groups():
    check_limits(family_position(11))
    check_values(family_position(45))


def test_overlapping_scans(monkeypatch):
    """A ceiling that is a little low seldom changes a value, so the ceilings are checked too."""
    monkeypatch.setattr(overlaps, "SHARING_FROM", 3)
    for seed in range(5):
        check_limits(normal_position(seed))
    likely = Position(clues=["slant=GNNNN"]).likely
    flat = Position(Dictionary(Position().legal[::200], likely))
    # IIIIZ leaves the family, and ZZZZZ leaves it with BLIMP, which is then the best guess.
    family = [f"{letter}atch" for letter in "bchlmpw"]
    joined = Position(Dictionary(["iiiiz"], [*family, "blimp", "zzzzz"]))
    for position, memory in product((flat, weighted(flat, 1), joined), (1 << 20, 60_000)):
        kernel = Kernel(position, memory)
        for guess in range(len(position.legal)):
            kernel.search(guess, 4 * kernel.table.weights.sum())
            state = kernel.worker._search
            for group in state.nodes[1, : state.frames[0]["group_count"]]:
                answers = state.members[1, group["start"] :][: group["size"]]
                assert group["merit"] >= highest_merit(kernel.table, answers)


def test_overlapping_scans_in_hard_mode(monkeypatch):
    """Twins leave the same group, but not the same guesses."""
    monkeypatch.setattr(overlaps, "SHARING_FROM", 3)
    for seed in range(6):
        check_limits(family_position(seed))


def test_parts(monkeypatch):
    monkeypatch.setattr(overlaps, "SHARING_FROM", 3)
    for work, seed in product((0, 1), range(4)):  # a run is divided at once, or after a few guesses
        monkeypatch.setattr(parts, "DIVIDING_WORK", work)
        for sample in (normal_position, tricky_position, family_position):
            check_runs(sample(seed))
    for cells in (0, 2000, 5000):  # no part fits in the arena, or only some
        check_runs(normal_position(0), cells)


def test_guesses_that_must_fit(monkeypatch):
    monkeypatch.setattr(refutations, "REFUTING_FROM", 0)
    monkeypatch.setattr(overlaps, "SHARING_FROM", 3)
    audit(30, 59, 83, sample=few_familiar_position)
    audit(4, 11, 16, 17, sample=unfamiliar_probes_position)


def test_floors_of_pairs():
    position = weighted(Position(random_dictionary(2, words=14, answers=9)), 2)
    table = (workers := Threads(position, Limits(threads=1), fixed=2)).table
    for leader in range(len(table.word_of)):
        floors = pair_floors(table, workers.workers[0], leader)
        for partner in range(leader + 1, len(floors)):
            pair = table.word(leader), table.word(partner)
            means = (solve(position, opening=one).mean for one in (pair, pair[::-1]))
            assert floors[partner] <= round(min(means) * table.weight)


def highest_merit(table, answers):
    labels, weights = table.labels[answers], table.weights[answers]
    is_first = [(labels[:row] != labels[row]).all(axis=0) for row in range(len(answers))]
    merits = weights @ np.array(is_first)
    merits[table.guess_of[answers]] += weights
    return merits.max()
