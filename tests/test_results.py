"""What results/ holds, and what docs/results.md says of it."""

import json
import random
import shutil
from pathlib import Path

import pytest

from scoredle import Position, load_dictionary, rank_openers, verify

ROOT = Path(__file__).parent.parent
PROBLEMS = [("original", 12972, 52896), ("nyt", 14855, 61190)]


def all_words(name):
    return Position(load_dictionary(name, answer_list="all"))


def refuted(count, total):
    lines = (ROOT / f"results/all-words-{count}.jsonl").read_text().splitlines()[1:]
    return {row["guess"] for row in map(json.loads, lines) if row["lower"] >= [0, total]} - {
        "lants"
    }


@pytest.mark.parametrize(("name", "count", "total"), PROBLEMS)
def test_the_best_known_trees_are_sound_and_the_docs_count_right(name, count, total):
    found = verify(ROOT / f"results/all-words-{count}.txt", all_words(name).dictionary)
    assert (found.ok, found.games, found.total, found.losses) == (True, count, total, 0)
    row = f"| `{name}` | {count:,} | LANTS | {total:,} | {len(refuted(count, total)):,} |"
    assert row in (ROOT / "docs/results.md").read_text()


@pytest.mark.slow
def test_the_checkpoint_goes_on_and_its_refutations_hold(tmp_path):
    """A copy that knows only LANTS must refute the same openers."""
    name, count, total = PROBLEMS[0]
    copy = Path(shutil.copy(ROOT / f"results/all-words-{count}.jsonl", tmp_path))
    copy.write_text("".join(copy.read_text().splitlines(True)[:2]))
    sample = random.Random(0).sample(sorted(refuted(count, total)), 3)
    ranking = rank_openers(all_words(name), top=1, only=["lants", *sample], checkpoint=copy)
    assert (ranking.openers[0].guess, ranking.openers[0].total) == ("lants", total)
    assert ranking.proven
