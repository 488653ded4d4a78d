import gc
import json
import random
from pathlib import Path

import pytest

from scoredle import (
    Dictionary,
    IllegalGuessError,
    Position,
    TooLargeError,
    solve,
    verify,
    write_tree,
)
from scoredle.engine.search.memo import new_memo
from scoredle.solver import root, workers
from scoredle.workbench.solutions import run_bench

import naive
from samples import MODES, random_dictionary, random_position
from sweeps import batches, sampled, slow

CASES = json.loads((Path(__file__).parent.parent / "data/positions.json").read_text())["cases"]


def value(solution):
    assert solution.proven
    return solution.losses, solution.total


@pytest.fixture
def tiny_memo(monkeypatch):
    monkeypatch.setattr(workers, "new_memo", lambda memory: new_memo(256))


@pytest.fixture
def assert_sound(tmp_path):
    def check(position, solution):
        write_tree(tmp_path / "tree.txt", solution.tree, position)
        rules = {"mode": position.mode, "max_guesses": position.max_guesses}
        found = verify(tmp_path / "tree.txt", position.dictionary, position.clues, **rules)
        assert found.problems == ()
        assert (found.losses, found.total) == (solution.losses, solution.total)
        assert {game.guesses[0] for game in solution.tree} == {solution.best}

    return check


@pytest.mark.parametrize(
    "case", sampled(CASES, 7), ids=lambda case: f"{case['mode']}-{case['clues'][-1]}"
)
def test_reference_positions(case, assert_sound):
    position = Position(Dictionary.builtin(case["words"]), case["clues"], mode=case["mode"])
    for expected in filter(None, (case["best"], case.get("forced"))):
        solution = solve(position, expected.get("guess"), tree=True)
        assert value(solution) == (expected["losses"], expected["total"])
        assert solution.likely == case["likely"]
        assert_sound(position, solution)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("left", range(1, 7))
@pytest.mark.parametrize("seeds", batches(range(12), 5))
def test_values_equal_brute_force(mode, left, seeds, assert_sound):
    for seed in seeds:
        position = random_position(seed + 100 * left, mode, left)
        twin, facts = naive.BruteForce(mode), (position.likely, position.legal, left)
        solution = solve(position, tree=True, threads=seed % 2 + 1)
        assert value(solution) == twin.best(*facts) == twin.forced(solution.best, *facts)
        assert_sound(position, solution)
        guess = random.Random(seed).choice(position.legal)
        solution = solve(position, guess, tree=True, threads=seed % 2 + 1)
        assert value(solution) == twin.forced(guess, *facts)
        assert_sound(position, solution)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("length", "alphabet"),
    [(2, "abcdefg"), (6, "abcdef"), (11, "abcdef"), (4, "абвгдеёжзийклмнопрстуфхцчшщъыьэюя")],
)
@pytest.mark.parametrize("seeds", batches(range(8), 3))
def test_other_lengths_and_alphabets_equal_brute_force(length, alphabet, mode, seeds, assert_sound):
    for seed in seeds:
        position = random_position(seed, mode, seed % 4 + 2, length, alphabet)
        solution = solve(position, tree=True)
        facts = position.likely, position.legal, position.guesses_left
        assert value(solution) == naive.BruteForce(mode).best(*facts)
        assert_sound(position, solution)


@pytest.mark.slow  # it compiles the search anew, for wider cells
def test_more_groups_than_a_byte_can_count(assert_sound):
    dictionary = random_dictionary(1, words=900, answers=700, length=9, alphabet="abcdefg")
    position = Position(dictionary, max_guesses=2)
    groups = {word: len(naive.groups(word, position.likely)) for word in position.legal}
    assert max(groups.values()) > 256
    count = len(position.likely)
    expected = min(
        (count - k, 3 * count - k - (word in dictionary.answers)) for word, k in groups.items()
    )
    solution = solve(position, tree=True)
    assert value(solution) == expected
    assert_sound(position, solution)
    longer = Position(dictionary)
    assert_sound(longer, solve(longer, tree=True))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("seed", "left"), [(0, 3), slow(1, 4)])
def test_larger_lists_equal_brute_force(mode, seed, left, monkeypatch):
    monkeypatch.setattr(root, "_LARGE", 3)
    monkeypatch.setattr(root, "_SECONDS_ALONE", 1e-9)
    dictionary = random_dictionary(seed, words=170, answers=60, length=3, alphabet="abcdefgh")
    position = Position(dictionary, mode=mode, max_guesses=left)
    guess, twin = position.legal[seed], naive.BruteForce(mode)
    expected = twin.forced(guess, position.likely, position.legal, left)
    assert value(solve(position, guess, threads=3)) == expected


@pytest.mark.parametrize("mode", MODES)
def test_threads_and_a_tiny_memo_change_nothing(mode, request, assert_sound):
    positions = [
        Position(clues=[clue], mode=mode, max_guesses=guesses)
        for clue, guesses in (("stare=NNNNG", 6), ("heart=NYYYN", 4), ("slant=GNNNN", 5))
    ]
    expected = [solve(position, threads=1) for position in positions]
    assert [solve(position, threads=2) for position in positions] == expected
    request.getfixturevalue("tiny_memo")
    for position, wanted in zip(positions, expected, strict=True):
        solution = solve(position, threads=2, tree=True)
        assert (solution.best, value(solution)) == (wanted.best, value(wanted))
        assert_sound(position, solution)


@pytest.mark.parametrize(
    ("mode", "guess"),
    [("normal", None), slow("normal", "nylon"), slow("hard", None), ("hard", "nylon")],
)
def test_a_budget_gives_true_bounds_and_repeats(mode, guess, assert_sound):
    position = Position(clues=["raise=NNNNN"], mode=mode)
    exact = solve(position, guess)
    proven = []
    for budget in (0, 10**5, 10**6, 10**7, 10**11):
        solution = solve(position, guess, budget=budget, threads=1, tree=True)
        assert solution == solve(position, guess, budget=budget, threads=2, tree=True)
        assert (-solution.bound_win_chance, solution.bound_mean) <= (-exact.win_chance, exact.mean)
        assert (solution.losses, solution.total) >= value(exact)
        assert_sound(position, solution)
        proven.append(solution.proven)
    assert (proven[0], proven[-1]) == (False, True)


def test_a_stop_gives_a_whole_strategy(assert_sound):
    position = Position(Dictionary.builtin("original"))
    polls = iter(range(10**6))
    reports = []
    solution = solve(position, stop=lambda: next(polls) > 12, tree=True, progress=reports.append)
    assert not solution.proven
    assert solution.bound_mean < 7920 / 2315 <= solution.mean
    assert "best so far" in reports[-1].note
    assert_sound(position, solution)


def test_a_search_gives_its_memory_back_without_a_collection():
    def count_workers():
        return sum(type(one) is workers.Threads for one in gc.get_objects())

    gc.collect()
    before = count_workers()
    solve(Position(clues=["slant=GNNNN"]), threads=1)
    assert count_workers() == before


def test_any_number_of_guesses():
    position = Position(clues=["heart=NYYYN"], mode="hard", max_guesses=10**6)
    assert value(solve(position)) == (0, 285)


def test_refusals():
    with pytest.raises(IllegalGuessError):
        solve(Position(clues=["slant=GNNNN"], mode="hard"), "chore")
    with pytest.raises(TooLargeError, match="memory"):
        solve(memory=1 << 20)


def test_the_bench_count_is_kept():
    """A change that is meant to alter the search updates this number, and says why."""
    assert sum(solution.nodes for _, solution in run_bench()) == 38096
