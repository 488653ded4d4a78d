import json
from pathlib import Path

import pytest

from scoredle import Dictionary, Position, hint, simulate, solve, verify
from scoredle.solver import book
from scoredle.trees.tree import cost_of
from scoredle.words.familiar import familiar_words

import naive
from samples import MODES, random_position
from sweeps import batches, slow

CASES = json.loads((Path(__file__).parent.parent / "data/positions.json").read_text())["cases"]
BOOKS = [
    Position(dictionary, mode=mode)
    for dictionary in (
        *map(Dictionary.builtin, ("nyt", "nyt-2309", "original")),
        Dictionary.builtin().with_history(),
    )
    for mode in ("normal", "hard")
]


@pytest.mark.parametrize("mode", MODES)
def test_rankings_equal_brute_force(mode):
    for seed in range(20):
        position = random_position(seed, mode, left=2 + seed % 4)
        likely, twin = position.likely, naive.BruteForce(mode)
        ranked = sorted(
            (
                twin.forced(guess, likely, position.legal, position.guesses_left),
                largest,
                guess not in likely,
                guess,
            )
            for guess in position.legal
            for largest in [max(map(len, naive.groups(guess, likely).values()))]
            if largest < len(likely) or guess in likely
        )
        suggestions = hint(position, top=4, threads=2).suggestions
        assert [one.guess for one in suggestions] == [entry[-1] for entry in ranked[:4]]
        for one, ((losses, total), *_) in zip(suggestions, ranked, strict=False):
            assert one.proven
            assert (one.expected, one.win_chance) == (total / len(likely), 1 - losses / len(likely))


@pytest.mark.parametrize("cases", batches(CASES, 7))
def test_hints_on_the_reference_positions_are_exact_when_proven(cases):
    proven = 0
    for case in cases:
        position = Position(Dictionary.builtin(case["words"]), case["clues"], mode=case["mode"])
        best = hint(position).suggestions[0]
        proven += best.proven
        assert not best.proven or best.expected == case["best"]["total"] / case["likely"]
    assert proven >= 0.9 * len(cases)


@pytest.mark.parametrize("position", BOOKS, ids=str)
def test_books_are_sound(position):
    found = book.find_book(position)
    checked = verify(found.tree_path, position.dictionary, mode=position.mode)
    assert checked.ok
    assert found.familiar.guess in familiar_words(position.dictionary)
    best, tree = found.openers[0], found.tree
    assert (best.guess, best.cost) == (tree.guess, cost_of(tree, position.dictionary))


@pytest.mark.slow
@pytest.mark.parametrize("position", BOOKS, ids=str)
def test_book_openers_have_their_values(position):
    found = book.find_book(position)
    for opener in (*found.openers, found.familiar):
        assert (
            cost_of(solve(position, opener.guess, tree=True).tree, position.dictionary)
            == opener.cost
        )


def test_a_book_of_another_revision_is_not_used(monkeypatch):
    monkeypatch.setattr(book, "REVISION", book.REVISION + 1)
    assert not book.find_book(Position())


def test_a_book_fits_only_its_own_position():
    nyt = Dictionary.builtin()
    assert book.find_book(Position(Dictionary(nyt.words, nyt.answers, name="mine")))
    assert not book.find_book(Position(nyt.with_answers(nyt.answers[1:])))
    assert not book.find_book(Position(max_guesses=5))
    assert not book.find_book(Position(mode="strict"))


@pytest.mark.parametrize(
    ("words", "mode", "opener", "total"),
    [
        ("original", "normal", None, 7920),
        slow("nyt", "normal", None, 11219),
        slow("nyt", "hard", None, 11627),
        ("original", "normal", "crate", 7926),
    ],
)
def test_simulated_totals(words, mode, opener, total):
    result = simulate(Position(Dictionary.builtin(words), mode=mode), opener=opener)
    assert (result.total, result.losses) == (total, 0)


def test_the_bot_plans_anew_for_an_unlikely_answer():
    (game,) = simulate(targets=["kefir"]).played
    assert game.won
