"""Break each soundness rule in turn, and see its test fail: python tools/break_rules.py [TEST...]

All the breaks go into one copy of the source, each behind a switch, so the search is compiled only
once. Where a test misses its break, this looks for seeds that would catch it.
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TESTS = ROOT / "tests" / "solver" / "test_soundness.py"
MOST_SECONDS = 300  # a broken search may never end


class Break(NamedTuple):
    """`test` must fail once the expression `old` in `functions` is replaced by `new`."""

    test: str
    functions: str  # separated by spaces
    old: str
    new: str
    only: int | None = None  # which occurrence of `old`, from 0; by default all


BREAKS = [
    Break("merit_bounds_a_guess", "merit_to_beat", "3 * weight - limit", "3 * weight - limit + 1"),
    Break("only_useless_guesses_are_skipped", "useful_merit", "int(heaviest)", "2 * int(heaviest)"),
    Break("closed_forms", "has_closed_form", "size <= 2", "size <= 3"),
    Break(
        "bounds_on_groups",
        "bound_by_scan",
        "merit == node.weight + s.weights[s.members[node.level, node.start]]",
        "merit + 1 >= node.weight + s.weights[s.members[node.level, node.start]]",
    ),
    Break("a_refuted_group_is_not_exact", "search", "best_guess != NONE", "True"),
    Break("every_group_is_finished", "next_group", "(fallback, slack)", "(NONE, slack)"),
    Break("aims", "_next_by_aims", "turn < earliest", "turn < earliest and (not group.asked)"),
    Break("lossy_guesses_get_their_turn", "_pass", "UNLIMITED", "LOSS"),
    Break(
        "ceilings_hold_below_their_node",
        "rank_and_pack",
        "s.candidate_merits[level, column]",
        "s.candidate_merits[level, column] - 1",
    ),
    Break(
        "dominated_guesses",
        "_mark_telling_features",
        "holders[feature] < node.size",
        "holders[feature] < 3",
    ),
    Break("merged_guesses_in_hard_mode", "drop_dominated", "s.mode == HARD", "False"),
    Break("merged_guesses_in_hard_mode", "_mark_telling_features", "s.mode == HARD", "False"),
    Break("merged_guesses_in_hard_mode", "rank_and_pack", "s.mode != STRICT", "True"),
    Break("memo_keys", "make_key", "s.mode != NORMAL", "False"),
    Break("memo_keys", "make_key", "node.left", "0"),
    Break("a_stopped_search_records_nothing", "search", "not control.stopped", "True", only=3),
    Break("narrow_passes_prove_nothing", "begin", "breadth * 0x9E3779B97F4A7C15", "0"),
    Break(
        "narrow_passes_prove_nothing", "perform", "costs if task.breadth == FULL else 0", "costs"
    ),
    Break(
        "the_fewest_losses_come_first",
        "fewest_losses",
        "best <= node.lost",
        "best <= node.lost + 1",
    ),
    Break("lost_games_raise_the_total", "loss_cost", "LOSS + left - 2", "LOSS + left"),
    Break(
        "a_guess_for_each_word_loses_nothing",
        "recall_losses",
        "node.size <= node.left",
        "node.size <= node.left + 1",
    ),
    Break("traps", "add_trap", "node.lost", "node.lost + 1"),
    Break("traps", "_marks _is_in", "s.known[node.level, feature]", "True"),
    Break("alike_guesses", "refute_alike", "lost < limit", "lost + 1 < limit"),
    Break("alike_guesses", "_judge_features", "holders[feature] > 0", "holders[feature] > 1"),
    Break("alike_guesses", "_judge_features", "s.mode != NORMAL", "False"),
    Break("crowded_groups", "scan_for_crowding", "room - 1", "room - 2"),
    Break("overlapping_scans", "_bound_by_log", "min(outside, heaviest)", "0"),
    Break("overlapping_scans", "_bound_by_log", "marks[log[cell]]", "2 * marks[log[cell]]"),
    Break("overlapping_scans_in_hard_mode", "_rules", "s.mode == NORMAL", "True"),
    Break("parts", "_find_shared", "len(guesses)", "start + 1"),
    Break("parts", "_open_part", "number >> index & 1", "True"),
    Break("parts", "run", "False", "frame.is_divided > 0"),
    Break("guesses_that_must_fit", "_is_legal", "s.must_fit[guess]", "False"),
    Break("guesses_that_must_fit", "drop_dominated", "s.must_fit[guess] == 0", "True"),
    Break("guesses_that_must_fit", "_new_search", "not table.must_fit.any()", "True"),
    Break("floors_of_pairs", "pair_floors", "3 * table.weight", "3 * table.weight + 1"),
]

# Compiled code would take a Python variable for a constant, so it reads the switch by its symbol.
SWITCH = """
import ctypes, os
from llvmlite import binding, ir
from numba import extending, types

number = ctypes.c_int64(int(os.environ["BROKEN_RULE"]))
binding.add_symbol("broken_rule", ctypes.addressof(number))

def broken_rule():
    return number.value

@extending.intrinsic
def load_number(typing_context):
    def generate(context, builder, signature, arguments):
        module, name = builder.module, "broken_rule"
        variable = module.globals.get(name) or ir.GlobalVariable(module, ir.IntType(64), name)
        return builder.load(variable)
    return types.int64(), generate

extending.overload(broken_rule)(lambda: lambda: load_number())
"""


def expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


class Switches(ast.NodeTransformer):
    """Turns each break's `old` into `new if broken_rule() == number else old`."""

    def __init__(self) -> None:
        self.applied: list[Break] = []
        self._seen: Counter[Break] = Counter()
        self._here: list[tuple[int, Break]] = []

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self._here
        self._here = [
            (n, one) for n, one in enumerate(BREAKS) if node.name in one.functions.split()
        ]
        self.generic_visit(node)
        self._here = outer
        return node

    def visit(self, node: ast.AST) -> ast.AST:
        written = ast.dump(node) if self._here else None
        result: ast.AST = super().visit(node)
        for number, one in self._here:
            if isinstance(result, ast.expr) and written == ast.dump(expression(one.old)):
                if one.only in (None, self._seen[one]):
                    is_on = expression(f"broken_rule() == {number}")
                    result = ast.IfExp(is_on, expression(one.new), result)
                    self.applied.append(one)
                self._seen[one] += 1
        return result


def switched_sources(package: Path) -> dict[Path, str]:
    """The new text of each file with a rule in it. Raises LookupError if a break does not apply."""
    switches, sources = Switches(), {}
    for path in [*package.glob("engine/**/*.py"), *package.glob("solver/**/*.py")]:
        before = len(switches.applied)
        tree = switches.visit(ast.parse(path.read_text("utf-8")))
        if len(switches.applied) > before:
            sources[path] = f"{ast.unparse(tree)}\nfrom scoredle.switch import broken_rule\n"
    faults = [
        f"{one.functions} no longer has `{one.old}`"
        for one in BREAKS
        if one not in switches.applied
    ]
    if faults:
        raise LookupError("; ".join(faults))
    return sources


def run(folder: Path, broken: int, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Run Python on the copy in `folder`, with the break of that number switched on."""
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(folder), str(ROOT / "tests")]),
        "NUMBA_CACHE_DIR": str(folder),
        "BROKEN_RULE": str(broken),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",  # they take longer to load than a test to run
    }
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=MOST_SECONDS
    )


def is_caught(folder: Path, one: Break) -> bool:
    """Only a failed assertion counts: a crash would not show that the test knows the rule."""
    number = BREAKS.index(one)
    tested = run(folder, number, "-m", "pytest", "-q", "--tb=native", f"{TESTS}::test_{one.test}")
    caught = tested.returncode == 1 and "\nAssertionError" in tested.stdout
    print(
        f"{'caught' if caught else 'MISSED'}  {one.test}: {one.new} in {one.functions}", flush=True
    )
    if not caught:
        print(run(folder, number, "-m", "kernel_audit").stdout, flush=True)
    return caught


def main(tests: list[str]) -> int:
    if unknown := set(tests) - {one.test for one in BREAKS}:
        sys.exit(f"There is no break for {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        package = shutil.copytree(ROOT / "src" / "scoredle", folder / "scoredle")
        for path, text in (switched_sources(package) | {package / "switch.py": SWITCH}).items():
            path.write_text(text, "utf-8")
        unbroken = run(folder, -1, "-m", "pytest", "-q", str(TESTS))
        if unbroken.returncode:
            sys.exit(f"The tests fail with nothing broken:\n{unbroken.stdout}{unbroken.stderr}")
        caught = [is_caught(folder, one) for one in BREAKS if one.test in tests or not tests]
    return 0 if all(caught) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
