"""What results/ holds, and what docs/results.md says of it."""

import json
import random
from pathlib import Path

import all_words
import check_all_words as sceptic
import pytest
from all_words import (
    FAMILY_LOSS,
    Bound,
    no_better,
    read_checkpoint,
    results_file,
    stored,
    sure_losers,
    valued,
)

from scoredle import Dictionary, Position, load_dictionary, rank_openers, verify
from scoredle.solver.bounds import REVISION
from scoredle.solver.limits import Limits
from scoredle.solver.workers import Threads

from naive import BruteForce

DOC = (Path(__file__).parent.parent / "docs/results.md").read_text()


def problem(name):
    return Position(load_dictionary(name, answer_list="all"))


def small_problem(seed):
    rng, nyt = random.Random(seed), Dictionary.builtin().words
    family = tuple(rng.sample([word for word in nyt if word.endswith("ills")], 6))
    return family, Position(Dictionary(sorted({*family, *rng.sample(nyt, 14)})), max_guesses=4)


@pytest.mark.parametrize("name", ["original", "nyt"])
def test_the_best_known_trees_are_sound_and_the_docs_count_right(name):
    known, count = stored(position := problem(name)), len(position.legal)
    opener, (_, total) = next(iter(valued(known).items()))
    found = verify(tree := results_file(position, ".txt"), position.dictionary)
    assert (found.ok, found.games, found.total, found.losses) == (True, count, total, 0)
    assert tree.read_text().startswith(opener)
    others = len(no_better(known, (0, total)) - {opener})
    assert f"| `{name}` | {count:,} | {opener.upper()} | {total:,} | {others:,} |" in DOC


@pytest.mark.parametrize(
    ("given", "missing"),
    [("--answer-list all", "--words"), ("--words original", "--answer-list")],
)
def test_verify_names_the_option_that_a_tree_of_all_words_lacks(cli, given, missing):
    status, _, err = cli("verify", results_file(problem("original"), ".txt"), *given.split())
    assert (status, f"(see {missing})" in err) == (2, True)


@pytest.mark.parametrize("name", ["original", "nyt"])
def test_a_table_covers_every_word_and_proves_the_best_five(name):
    known = stored(position := problem(name))
    assert known.keys() == set(position.legal)
    assert not all_words.still_open(position, known, 5)
    _, *rivals = list(valued(known).items())[:5]
    assert all(f"{word.upper()} with {total:,}" in DOC for word, (_, total) in rivals)
    head = results_file(position, "-bounds.txt").read_text().partition("\n")[0]
    assert json.loads(head)["revision"] == REVISION


@pytest.mark.parametrize("seed", range(4))
def test_sure_losers_are_those_that_lose_on_the_family_and_they_lose_on_all_words(seed):
    family, position = small_problem(seed)
    words, losers = position.dictionary.words, sure_losers(position, 6)
    best = BruteForce("normal")
    assert losers == {word for word in words if best.forced(word, family, words, 4)[0]}
    assert all(best.forced(word, words, words, 4)[0] for word in losers)
    assert set() < losers < set(words)


@pytest.fixture
def small_run(monkeypatch, tmp_path):
    """Runs the script on a small list, and gives the files. Also gives each opener's true cost."""

    def run(**options):
        all_words.main("nyt", **options)
        return {path.name: path.read_text() for path in tmp_path.iterdir()}

    dictionary = small_problem(0)[1].dictionary
    words = dictionary.words
    truth = {word: BruteForce("normal").forced(word, words, words, 6) for word in words}
    monkeypatch.setattr(all_words, "RESULTS", tmp_path)
    monkeypatch.setattr(all_words, "FIRST_TRY", max(truth, key=truth.get))
    monkeypatch.setattr(all_words, "load_dictionary", lambda *_, **__: dictionary)
    return run, Position(dictionary), truth


def test_a_finished_run_leaves_a_table_that_later_runs_only_add_to(small_run):
    run, position, truth = small_run
    assert "all-words-20.jsonl" in run(top=20, sample=2)
    files = run(top=20, sample=99)
    assert sorted(files) == ["all-words-20-bounds.txt", "all-words-20.txt"]
    assert valued(stored(position)) == truth
    assert run(top=1, sample=2) == files


def test_a_leftover_checkpoint_with_a_torn_line_takes_nothing_from_the_table(small_run):
    run, position, truth = small_run
    leftover = run(top=1, sample=2)["all-words-20.jsonl"]
    files = run(top=20)
    results_file(position, ".jsonl").write_text(leftover + '{"guess": "ta')
    assert valued(stored(position)) == truth
    assert run(top=1) == files


def test_a_table_is_the_same_with_blank_lines_and_the_line_ends_of_windows(small_run):
    run, position, truth = small_run
    table = run(top=20)["all-words-20-bounds.txt"]
    results_file(position, "-bounds.txt").write_text(table + " \n\n", newline="\r\n")
    assert valued(stored(position)) == truth


def test_a_table_of_an_older_solver_is_not_trusted(small_run, monkeypatch):
    run, position, _ = small_run
    run(top=20)
    monkeypatch.setattr(all_words, "REVISION", REVISION + 1)
    assert stored(position) == {}


def test_an_opener_that_ran_out_of_time_is_not_called_the_best(small_run, capsys):
    run, position, truth = small_run
    tree = run(top=1, time_each=1e-9)["all-words-20.txt"]
    best, _, _, _, _, total, *_ = capsys.readouterr().out.replace(";", "").split()
    assert valued(stored(position))[best] == truth[best] == (0, int(total))
    assert tree.startswith(best)


def test_the_sceptic_turns_off_every_threshold_of_a_worker():
    with sceptic.without_sharing():
        (worker,) = Threads(small_problem(0)[1], Limits(threads=1)).workers
    names = "aiming_from", "dividing_work", "refuting_from", "sharing_from"
    assert {getattr(worker._search, name) for name in names} == {sceptic.NEVER}


def test_the_sceptic_finds_a_forged_value_and_a_forged_refutation(tmp_path):
    def failures(known):
        with sceptic.without_sharing():
            values = sceptic.check_values(position, known, 20, 2)
            findings = [*values, *sceptic.check_refutations(position, known, 1, 1.0, 2)]
        assert len(findings) > 2
        return {claim.split()[0] for claim, holds in findings if not holds}

    position, path = small_problem(0)[1], tmp_path / "run"
    best, second, *_ = rank_openers(position, checkpoint=path).openers
    known = read_checkpoint(path)
    assert not failures(known)
    forged = {
        best.guess: Bound((9, 0), False),
        second.guess: Bound((second.losses, second.total + 1), True),
    }
    assert failures(known | forged) >= forged.keys()
    assert failures(known | {second.guess: Bound((0, 1), False)}) == {"every"}
    worst, cost = valued(known).popitem()
    assert "19" in failures({word: Bound(cost, word == worst) for word in known})


@pytest.mark.slow
def test_the_sceptic_certifies_only_true_losses():
    losers = sure_losers(position := small_problem(0)[1], 6)
    winner = min(set(position.legal) - losers)
    known = dict.fromkeys([*losers, winner], FAMILY_LOSS)
    findings = list(sceptic.check_losses(position, known, 20, 6))
    assert len(findings) == len(known)
    assert [claim.split()[3] for claim, holds in findings if not holds] == [winner]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["original", "nyt"])
def test_the_stored_refutations_hold(name):
    known = stored(position := problem(name))
    assert {word for word in known if known[word] == FAMILY_LOSS} == sure_losers(position)
    _, (claim, holds) = sceptic.check_refutations(position, known, 1, 0.0005, 2)
    assert int(claim.split()[0]) > 0
    assert holds
