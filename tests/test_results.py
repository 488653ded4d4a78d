"""What results/ holds, and what docs/results.md says of it."""

import random
import runpy
import shutil
from pathlib import Path

import pytest

from scoredle import Dictionary, Position, load_dictionary, rank_openers, verify

from naive import BruteForce

ROOT = Path(__file__).parent.parent
TOOL = runpy.run_path(str(ROOT / "tools/all_words.py"))
PROBLEMS = [("original", 12972, 52762), ("nyt", 14855, 61190)]


def all_words(name):
    return Position(load_dictionary(name, answer_list="all"))


def refuted(count, total):
    return TOOL["refuted"](ROOT / f"results/all-words-{count}.jsonl", (0, total))


@pytest.mark.parametrize(("name", "count", "total"), PROBLEMS)
def test_the_best_known_trees_are_sound_and_the_docs_count_right(name, count, total):
    found = verify(ROOT / f"results/all-words-{count}.txt", all_words(name).dictionary)
    assert (found.ok, found.games, found.total, found.losses) == (True, count, total, 0)
    opener = TOOL["valued"](ROOT / f"results/all-words-{count}.jsonl")[0]
    assert (ROOT / f"results/all-words-{count}.txt").read_text().startswith(opener)
    row = (
        f"| `{name}` | {count:,} | {opener.upper()} | {total:,} | {len(refuted(count, total)):,} |"
    )
    assert row in (ROOT / "docs/results.md").read_text()


@pytest.mark.parametrize("seed", range(4))
def test_sure_losers_are_those_that_lose_on_the_family_and_they_lose_on_all_words(seed):
    rng, nyt = random.Random(seed), Dictionary.builtin().words
    family = tuple(rng.sample([word for word in nyt if word.endswith("ills")], 6))
    words = tuple(sorted({*family, *rng.sample(nyt, 14)}))
    losers = TOOL["sure_losers"](Position(Dictionary(words), max_guesses=4), 6)
    best = BruteForce("normal")
    assert losers == {word for word in words if best.forced(word, family, words, 4)[0]}
    assert all(best.forced(word, words, words, 4)[0] for word in losers)
    assert set() < losers < set(words)


@pytest.mark.slow
def test_the_checkpoint_goes_on_and_its_refutations_hold(tmp_path):
    """A copy that knows only the best opener must refute the same openers."""
    name, count, total = PROBLEMS[0]
    copy = Path(shutil.copy(ROOT / f"results/all-words-{count}.jsonl", tmp_path))
    best, (head, *rows) = TOOL["valued"](copy)[0], copy.read_text().splitlines(True)
    copy.write_text("".join([head, *(row for row in rows if f'"guess":"{best}"' in row)]))
    losers = TOOL["refuted"](ROOT / f"results/all-words-{count}.jsonl", (1, 0))
    assert losers == TOOL["sure_losers"](all_words(name))
    sample = random.Random(0).sample(sorted(refuted(count, total) - losers), 3)
    ranking = rank_openers(all_words(name), top=1, only=[best, *sample], checkpoint=copy)
    assert (ranking.openers[0].guess, ranking.openers[0].total) == (best, total)
    assert ranking.proven
