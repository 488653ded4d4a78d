"""Break each soundness rule in turn, and see its test fail: python tools/break_rules.py [TEST...]

Each break is made in a copy of the source and compiles the search anew, so all take some minutes.
Where a test misses its break, this looks for a seed that would catch it.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SEARCH = "engine/search"

# By test: the file, a piece of its text, and what replaces that.
BREAKS = {
    "merit_bounds_a_guess": [
        (f"{SEARCH}/costs.py", "return 3 * weight - limit", "return 3 * weight - limit + 1"),
    ],
    "only_useless_guesses_are_skipped": [
        (f"{SEARCH}/candidates.py", "limit), int(heaviest))", "limit), 2 * int(heaviest))"),
    ],
    "closed_forms": [
        (f"{SEARCH}/costs.py", "size <= 2 or left <= 1", "size <= 3 or left <= 1"),
    ],
    "bounds_on_groups": [
        (f"{SEARCH}/groups.py", "if merit == node.weight +", "if merit + 1 >= node.weight +"),
    ],
    "a_refuted_group_is_not_exact": [
        (f"{SEARCH}/core.py", "if best_guess != NONE:", "if best_guess >= NONE:"),
    ],
    "every_group_is_finished": [
        (f"{SEARCH}/ordering.py", "return fallback, slack", "return min(fallback, NONE), slack"),
    ],
    "lossy_guesses_get_their_turn": [
        ("solver/root.py", "(UNLIMITED, nodes)", "(UNLIMITED, set(nodes) - set(hopeful))"),
    ],
    "ceilings_hold_below_their_node": [
        (f"{SEARCH}/candidates.py", "= s.candidate_merits[level, column]", "= node.weight // 2"),
    ],
    "dominated_guesses": [
        (f"{SEARCH}/features.py", "holders[feature] < node.size", "holders[feature] < 3"),
    ],
    "merged_guesses_in_hard_mode": [
        (f"{SEARCH}/features.py", "if s.mode == HARD else 0", "if s.mode < 0 else 0"),
        (f"{SEARCH}/features.py", "(s.mode == HARD or holders", "(holders"),
        (f"{SEARCH}/candidates.py", "if s.mode != STRICT:", "if s.mode >= 0:"),
    ],
    "memo_keys": [
        (f"{SEARCH}/groups.py", "if s.mode != NORMAL and level else", "if s.mode < 0 else"),
        (f"{SEARCH}/groups.py", "s.left_keys[node.left,", "s.left_keys[0,"),
    ],
    "a_stopped_search_records_nothing": [
        (f"{SEARCH}/core.py", "    if not control.stopped:", "    if best:"),
    ],
    "narrow_passes_prove_nothing": [
        (f"{SEARCH}/worker.py", "breadth * 0x9E3779B97F4A7C15", "0"),
        ("solver/workers.py", "costs if task.breadth == FULL else 0", "costs"),
    ],
    "the_fewest_losses_come_first": [
        (f"{SEARCH}/losses.py", "if best <= node.lost:", "if best <= node.lost + 1:"),
    ],
    "lost_games_raise_the_total": [(f"{SEARCH}/costs.py", "LOSS + left - 2", "LOSS + left")],
    "a_guess_for_each_word_loses_nothing": [
        (f"{SEARCH}/losses.py", "if node.size <= node.left:", "if node.size <= node.left + 1:"),
    ],
    "traps": [
        (f"{SEARCH}/traps.py", "[shelf, _LOST, trap] = node.lost", "[shelf, _LOST, trap] = 9"),
        (f"{SEARCH}/traps.py", "if not s.known[node.level, feature]:", "if feature < NONE:"),
    ],
    "overlapping_scans": [
        (f"{SEARCH}/overlaps.py", "outside + min(outside, heaviest)", "outside"),
        (f"{SEARCH}/overlaps.py", "outside -= marks[log[cell]]", "outside -= 2 * marks[log[cell]]"),
    ],
    "crowded_groups": [(f"{SEARCH}/scan.py", "earlier > room - 1", "earlier > room - 2")],
}
FIND_SEED = """
from audit import audit
from samples import family_position, tricky_position
for seed in range(600):
    for sample in tricky_position, family_position:
        try:
            audit(seed, sample=sample)
        except AssertionError:
            raise SystemExit(f"    seed {seed} of {sample.__name__} catches it")
raise SystemExit("    no seed catches it")
"""


def is_caught(test: str, file: str, old: str, new: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        broken = Path(shutil.copytree(ROOT / "src", Path(folder, "src")), "scoredle", file)
        text = broken.read_text("utf-8")
        assert old in text, f"{file} no longer has {old!r}"
        broken.write_text(text.replace(old, new), "utf-8")
        paths = os.pathsep.join([f"{folder}/src", str(ROOT / "tests")])
        environment = os.environ | {"PYTHONPATH": paths, "NUMBA_CACHE_DIR": folder}
        case = f"{ROOT}/tests/solver/test_soundness.py::test_{test}"
        command = [sys.executable, "-m", "pytest", "-q", case]
        report = subprocess.run(command, env=environment, capture_output=True, text=True).stdout
        caught = "AssertionError" in report
        print(f"{'caught' if caught else 'MISSED'}  {test}: {new.strip()}", flush=True)
        if not caught:
            subprocess.run([sys.executable, "-c", FIND_SEED], env=environment)
        return caught


if __name__ == "__main__":
    chosen = sys.argv[1:] or BREAKS
    results = [is_caught(test, *change) for test in chosen for change in BREAKS[test]]
    sys.exit(not all(results))
