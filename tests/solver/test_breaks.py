"""The soundness tests are themselves tested, by tools/break_rules.py."""

import ast
import runpy
from pathlib import Path

import pytest

import scoredle

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "break_rules.py"))


def test_every_break_still_applies():
    switched = "".join(TOOL["switched_sources"](Path(scoredle.__file__).parent).values())
    for number, one in enumerate(TOOL["BREAKS"]):
        assert f"broken_rule() == {number} else" in switched, one


def test_a_break_that_no_longer_applies_is_named(tmp_path):
    with pytest.raises(LookupError, match="merit_to_beat no longer has"):
        TOOL["switched_sources"](tmp_path)


def test_each_rule_has_a_break_and_a_test_of_its_own():
    bodies = {
        node.name: tuple(map(ast.dump, node.body))
        for node in ast.parse(TOOL["TESTS"].read_text("utf-8")).body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
    }
    assert {f"test_{one.test}" for one in TOOL["BREAKS"]} == bodies.keys()
    assert len(set(bodies.values())) == len(bodies)


@pytest.mark.slow
def test_every_break_is_caught():
    assert TOOL["main"]([]) == 0
