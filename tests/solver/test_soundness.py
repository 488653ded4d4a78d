"""A test for each rule in the table of docs/solver.md.

Each seed gives a position in which breaking that rule changes a value. tools/break_rules.py checks
this by breaking them, and finds new seeds when the search has changed.
"""

from itertools import product

import numpy as np

from scoredle import Dictionary, Position
from scoredle.engine.search import overlaps
from scoredle.solver.limits import Limits
from scoredle.solver.workers import Threads

from audit import audit
from samples import family_position, normal_position, weighted


def test_merit_bounds_a_guess():
    audit(6)


def test_only_useless_guesses_are_skipped():
    audit(9)


def test_closed_forms():
    audit(5)


def test_bounds_on_groups():
    audit(5)


def test_a_refuted_group_is_not_exact():
    audit(6)


def test_every_group_is_finished():
    audit(6)


def test_lossy_guesses_get_their_turn():
    audit(7)


def test_ceilings_hold_below_their_node():
    audit(1)


def test_dominated_guesses():
    audit(64)


def test_merged_guesses_in_hard_mode():
    audit(10, 2, sample=family_position)


def test_memo_keys():
    audit(6)


def test_a_stopped_search_records_nothing():
    audit(30, sample=family_position)


def test_narrow_passes_prove_nothing():
    audit(6)


def test_the_fewest_losses_come_first():
    audit(6)


def test_lost_games_raise_the_total():
    audit(5, sample=family_position)


def test_a_guess_for_each_word_loses_nothing():
    audit(54)


def test_traps():
    audit(54, 6)


def test_crowded_groups():
    audit(5, sample=family_position)


def test_overlapping_scans(monkeypatch):
    """A ceiling that is a little low seldom changes a value, so the ceilings are checked too."""
    monkeypatch.setattr(overlaps, "SHARING_FROM", 3)
    audit(*range(6), sample=normal_position)
    likely = Position(clues=["slant=GNNNN"]).likely
    flat = Position(Dictionary(Position().legal[::40], likely))
    # IIIIZ leaves the family, and ZZZZZ leaves it with BLIMP, which is then the best guess.
    family = [f"{letter}atch" for letter in "bchlmpw"]
    joined = Position(Dictionary(["iiiiz"], [*family, "blimp", "zzzzz"]))
    for position, memory in product((flat, weighted(flat, 1), joined), (1 << 20, 60_000)):
        workers = Threads(position, Limits(threads=1, memory=memory))
        table, (worker,) = workers.table, workers.workers
        for guess in range(len(position.legal)):
            worker.try_guesses((), np.array([guess]), np.array([4 * table.weight]), False)
            state = worker._search
            for group in state.nodes[1, : state.frames[0]["group_count"]]:
                answers = state.members[1, group["start"] :][: group["size"]]
                assert group["merit"] >= highest_merit(table, answers)


def highest_merit(table, answers):
    labels, weights = table.labels[answers], table.weights[answers]
    is_first = [(labels[:row] != labels[row]).all(axis=0) for row in range(len(answers))]
    merits = weights @ np.array(is_first)
    merits[table.guess_of[answers]] += weights
    return merits.max()
