"""What results/ holds, and what docs/results.md says of it."""

import json
import random
from pathlib import Path

import check_all_words as sceptic
import pytest
from all_words import refuted, sure_losers, valued

from scoredle import Dictionary, Position, load_dictionary, rank_openers, verify

from naive import BruteForce

ROOT = Path(__file__).parent.parent
PROBLEMS = [("original", 12972, 52762), ("nyt", 14855, 61190)]


def problem(name):
    return Position(load_dictionary(name, answer_list="all"))


def small_problem(seed):
    rng, nyt = random.Random(seed), Dictionary.builtin().words
    family = tuple(rng.sample([word for word in nyt if word.endswith("ills")], 6))
    return family, Position(Dictionary(sorted({*family, *rng.sample(nyt, 14)})), max_guesses=4)


def checkpoint(count):
    return ROOT / f"results/all-words-{count}.jsonl"


@pytest.mark.parametrize(("name", "count", "total"), PROBLEMS)
def test_the_best_known_trees_are_sound_and_the_docs_count_right(name, count, total):
    found = verify(ROOT / f"results/all-words-{count}.txt", problem(name).dictionary)
    assert (found.ok, found.games, found.total, found.losses) == (True, count, total, 0)
    opener = next(iter(valued(checkpoint(count))))
    assert (ROOT / f"results/all-words-{count}.txt").read_text().startswith(opener)
    others = len(refuted(checkpoint(count), (0, total)))
    row = f"| `{name}` | {count:,} | {opener.upper()} | {total:,} | {others:,} |"
    assert row in (ROOT / "docs/results.md").read_text()


@pytest.mark.parametrize("seed", range(4))
def test_sure_losers_are_those_that_lose_on_the_family_and_they_lose_on_all_words(seed):
    family, position = small_problem(seed)
    words, losers = position.dictionary.words, sure_losers(position, 6)
    best = BruteForce("normal")
    assert losers == {word for word in words if best.forced(word, family, words, 4)[0]}
    assert all(best.forced(word, words, words, 4)[0] for word in losers)
    assert set() < losers < set(words)


def test_the_sceptic_finds_a_forged_value_and_a_forged_refutation(tmp_path):
    def failures():
        with sceptic.without_sharing():
            values = sceptic.check_values(position, path, 20, 2)
            findings = [*values, *sceptic.check_refutations(position, path, 1, 1.0, 2)]
        assert len(findings) > 20
        return [claim.split()[0] for claim, holds in findings if not holds]

    position, path = small_problem(0)[1], tmp_path / "run"
    best, second, *_ = rank_openers(position, checkpoint=path).openers
    assert failures() == []
    worse = [second.losses, second.total + 1]
    head, *rows = map(json.loads, path.read_text().splitlines())
    forged = {best.guess: {"lower": [9, 0]}, second.guess: dict.fromkeys(["lower", "upper"], worse)}
    rows = [
        row if row["guess"] not in forged else {"guess": row["guess"], **forged[row["guess"]]}
        for row in rows
    ]
    path.write_text("".join(json.dumps(row) + "\n" for row in [head, *rows]))
    assert {best.guess, second.guess} <= set(failures())


@pytest.mark.slow
def test_the_sceptic_certifies_only_true_losses(tmp_path):
    position, path = small_problem(0)[1], tmp_path / "run"
    best = rank_openers(position, top=1, checkpoint=path).openers[0].guess
    head, losers = path.read_text().splitlines()[0], sure_losers(position, 6)
    winner = min(set(position.legal) - losers - {best})
    rows = [{"guess": best, "lower": [0, 1], "upper": [0, 1]}]
    rows += [{"guess": word, "lower": [1, 0]} for word in {*losers, winner}]
    path.write_text("\n".join([head, *map(json.dumps, rows), ""]))
    findings = list(sceptic.check_losses(position, path, 20, 6))
    assert len(findings) == len(losers) + 1
    assert [claim.split()[3] for claim, holds in findings if not holds] == [winner]


@pytest.mark.slow
def test_the_stored_refutations_hold():
    name, count, _ = PROBLEMS[0]
    assert refuted(checkpoint(count), (1, 0)) == sure_losers(problem(name))
    findings = list(sceptic.check_refutations(problem(name), checkpoint(count), 1, 0.0005, 2))
    assert findings
    assert all(holds for _, holds in findings)
