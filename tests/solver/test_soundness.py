"""A test for each rule in the table of docs/solver.md.

Each seed gives a position in which breaking that rule changes a value. tools/break_rules.py checks
this by breaking them, and finds new seeds when the search has changed.
"""

from scoredle.engine.search import overlaps

from audit import audit
from samples import family_position, normal_position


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
    monkeypatch.setattr(overlaps, "SHARING_FROM", 3)
    audit(*range(12), sample=normal_position)
