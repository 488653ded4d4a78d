import json
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from scoredle import Dictionary, Position, grade, hint, load_dictionary, review, solve
from scoredle.solver import book, searches, store
from scoredle.solver.bounds import Bounds, Value
from scoredle.solver.evaluator import Evaluator
from scoredle.solver.limits import Limits
from scoredle.solver.queries import Best, Played
from scoredle.trees.tree import Cost

from sweeps import slow

SLANT = Position(clues=["slant=GNNNN"])
GAME = "review slant chore sushi --json"


def answer(total):
    return [Value("hiper", Bounds.at_most(Cost(0, total, 96)))] * 20


def test_a_review_from_the_store_is_the_same_and_loads_no_numba(cli, spawn):
    expected = cli(GAME).json
    out, imports = spawn(GAME, PYTHONPROFILEIMPORTTIME=1).communicate()
    assert json.loads(out) == expected
    assert ("typer" in imports, "numpy" in imports) == (True, False)
    assert "pydantic" not in imports
    out, imports = spawn("hint --hard", PYTHONPROFILEIMPORTTIME=1).communicate()
    assert ("TARSE" in out, "typer" in imports, "numpy" in imports) == (True, True, False)


def test_it_is_keyed_on_all_that_a_value_depends_on(monkeypatch):
    store.keep(Best(SLANT), None, answer(1))
    nyt = SLANT.dictionary
    others = [
        Position(nyt, SLANT.clues, mode="hard"),
        Position(nyt, SLANT.clues, max_guesses=5),
        Position(nyt, ["slant=GNNNY"]),
        Position(nyt.with_history(), SLANT.clues),
        Position(nyt.with_answers(nyt.answers[1:]), SLANT.clues),
        Position(Dictionary(nyt.words[1:], nyt.answers), SLANT.clues),
    ]
    questions = [*map(Best, others), Best(SLANT, 2), Best(SLANT, among=frozenset(["hiper"]))]
    assert [store.recall(one, 1) for one in (*questions, Played(SLANT, "hiper"))] == [None] * 9
    assert store.recall(Best(SLANT), 1) == answer(1)
    monkeypatch.setattr(store, "REVISION", store.REVISION + 1)
    assert store.recall(Best(SLANT), 1) is None


def test_an_estimate_serves_only_the_work_that_it_took():
    position = Position(clues=["raise=NNNNN"], max_guesses=7)  # without a book, which adds work
    (rough,) = Evaluator(Limits(work=1)).best(position)
    assert not rough.as_best.exact
    assert [store.recall(Best(position), work) for work in (1, 2)] == [[rough], None]
    (exact,) = Evaluator(Limits()).best(position)
    assert (exact.cost.total, exact.as_best.exact) == (703, True)
    assert Evaluator(Limits(work=1)).best(position) == [exact]


def test_what_was_stopped_is_not_kept():
    assert not hint(Position(clues=["raise=NNNNN"]), stop=lambda: True).suggestions[0].proven
    assert hint(Position(clues=["raise=NNNNN"])).suggestions[0].proven


def test_solve_reads_no_store():
    hint(SLANT)
    store.store_path().unlink()
    assert solve(SLANT).proven
    assert not store.store_path().exists()


@pytest.mark.parametrize("damage", ["garbage", "cut", "figure", "folder", "schema"])
def test_damage_changes_nothing(damage):
    expected, path = hint(SLANT), store.store_path()
    whole = path.read_bytes()
    path.unlink()
    if damage == "folder":
        path.mkdir()
    elif damage == "schema":
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("CREATE TABLE findings (other)")
    else:
        damaged = {
            "garbage": b"?" * 9999,
            "cut": whole[:5000],
            "figure": whole.replace(b"247", b"200"),
        }
        assert damaged[damage] != whole
        path.write_bytes(damaged[damage])
    assert [hint(SLANT), hint(SLANT)] == [expected] * 2
    assert damage == "folder" or store.recall(Best(SLANT, 5), 1)


def test_it_stays_small_under_many_writers(monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 100_000)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: store.keep(Best(SLANT, n), None, answer(n)), range(300)))
    assert store.store_path().stat().st_size < 130_000
    assert store.recall(Best(SLANT, 0), 1) is None
    assert {store.recall(Best(SLANT, n), 1) in (None, answer(n)) for n in range(300)} == {True}
    assert any(store.recall(Best(SLANT, n), 1) for n in range(290, 300))


@pytest.mark.parametrize(("mode", "par"), [("normal", 3.2395), slow("hard", 3.3192)])
def test_one_more_used_word_keeps_the_books_play(mode, par, monkeypatch):
    """Even with no work to spend."""
    monkeypatch.setattr("scoredle.reviews.grades.budget_for", lambda position: 1)
    history = Dictionary.builtin().with_history(["valve"])
    result = grade(review("pinky smile magic motif".split(), None, history, mode=mode))
    assert result.par == pytest.approx(par, abs=0.002)
    assert result.turns[0].verdict != "best"
    assert (result.bot[0], result.bot[-1]) == (result.turns[0].best, "motif")


def test_the_books_opener_is_only_an_estimate_once_words_are_used():
    history = Dictionary.builtin().with_history()
    (booked,) = Evaluator(Limits()).best(Position(history))
    (found,) = Evaluator(Limits(work=10**9)).best(Position(history.with_history(["valve"])))
    assert (found.guess, booked.as_best.exact, found.as_best.exact) == (booked.guess, True, False)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_par_under_many_used_words(mode):
    history = Dictionary.builtin().with_history()
    unused = [word for word, weight in history.prior.weights.items() if weight > 10]
    position = Position(history.with_history(random.Random(0).sample(unused, 400)), mode=mode)
    found = hint(position, top=1).suggestions[0]
    rivals = (solve(position, guess) for guess in ("tarse", "reast", "least", "slart", "salet"))
    assert found.expected <= min(one.mean for one in rivals if not one.losses) + 0.005


def test_a_books_tree_serves_only_where_it_may_be_played():
    def trees(position):
        return len(searches.book_trees(position, Limits(work=1)))

    assert trees(Position(clues=["tarse=GNNNN"], mode="hard")) == 3
    assert trees(Position(clues=["tarse=GNNNN"], mode="strict")) == 0
    assert trees(Position(clues=["tarse=GNNNN"], max_guesses=5)) == 0
    assert trees(SLANT) == 0


def proven_again(position, guess):
    found, weight = solve(position, guess), sum(position.dictionary.weights(position.likely))
    return round((1 - found.win_chance) * weight), round(found.mean * weight)


@pytest.mark.parametrize("prior", ["flat", "common"])
@pytest.mark.parametrize("mode", ["normal", slow("hard")])
def test_a_good_shipped_value_is_proven_again(mode, prior):
    values = book.find_book(position := Position(load_dictionary(prior=prior), mode=mode)).values
    assert len(values) >= 1000
    guess = sorted(values, key=values.get)[7]
    assert proven_again(position, guess) == values[guess]


@pytest.mark.slow
@pytest.mark.parametrize("prior", ["flat", "common"])
@pytest.mark.parametrize(("mode", "count"), [("normal", 12), ("hard", 4)])
def test_a_sample_of_the_shipped_values_is_proven_again(mode, count, prior):
    values = book.find_book(position := Position(load_dictionary(prior=prior), mode=mode)).values
    for guess in random.Random(0).sample(sorted(values), count):
        assert proven_again(position, guess) == values[guess]


def test_every_opener_has_a_value_and_a_rank():
    flat = book.find_book(Position())
    assert flat.values.keys() == set(Position().legal)
    words = "tarse", "salet", "caret", "qajaq"
    ranks = [book.opener_rank(Position(), flat.value(word)) for word in words]
    assert ranks == [(1, 14855), (2, 14855), (3, 14855), (14855, 14855)]
