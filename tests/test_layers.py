import ast
import re
from pathlib import Path

import pytest

import scoredle

PACKAGE = Path(scoredle.__file__).parent
LAYERS = [
    "phrases",
    "errors",
    "notices",
    "markup",
    "results",
    "progress",
    "sizes",
    "parallel",
    "rules",
    "files",
    "words",
    "game",
    "importers",
    "trees",
    "engine",
    "solver",
    "bots",
    "reviews",
    "leagues",
    "storage",
    "actions",
    "web",
    "cli",
]


def imported_layers(source):
    nodes = ast.walk(ast.parse(source.read_text(encoding="utf-8")))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    return {module.split(".")[1] for module in modules if module.startswith("scoredle.")}


def test_each_layer_imports_only_earlier_ones():
    for source in PACKAGE.rglob("*.py"):
        layer = source.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if not layer.startswith("__"):
            assert imported_layers(source) <= set(LAYERS[: LAYERS.index(layer) + 1]), source


def test_no_module_imports_anothers_private_name():
    for source in PACKAGE.rglob("*.py"):
        text = source.read_text(encoding="utf-8")
        assert not re.search(r"^from scoredle\S* import .*\b_[a-z]", text, re.MULTILINE), source


def test_only_the_command_line_names_flags():
    run_other_programs = [PACKAGE / "web/site/parts.py", PACKAGE / "engine/compiler/wasm.py"]
    allowed = {*PACKAGE.glob("cli/*.py"), PACKAGE / "__main__.py", *run_other_programs}
    for source in set(PACKAGE.rglob("*.py")) - allowed:
        assert not re.search(r"\s--[a-z]+|\"--[a-z]+", source.read_text(encoding="utf-8")), source


@pytest.mark.parametrize("line", ["play --answer sushi", "review slant sushi --counts"])
def test_playing_and_counting_load_no_numpy(spawn, line):
    out, imports = spawn(line, PYTHONPROFILEIMPORTTIME=1).communicate("slant\nsushi\n")
    assert "446" in out
    assert "scoredle.cli" in imports
    assert "numpy" not in imports
    assert "numba" not in imports


def test_every_public_name_exists():
    assert all(callable(getattr(scoredle, name)) for name in scoredle.__all__)
