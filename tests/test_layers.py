import ast
import re
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import scoredle

PACKAGE = Path(scoredle.__file__).parent
LAYERS = """phrases sentences errors notices questions markup results progress sizes parallel forks
    rules files words game importers trees engine solver bots workbench reviews hints training
    leagues storage actions web server site cli""".split()
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for path in PACKAGE.rglob("*.py")
    if path.parent != PACKAGE or not path.name.startswith("__")
}


def layer_of(module):
    return module.partition(".")[0]


def nodes(kind):
    for module, tree in MODULES.items():
        yield from ((module, node) for node in ast.walk(tree) if isinstance(node, kind))


def imports():
    """Each module, with those of ours that it imports anywhere in it."""
    found = defaultdict(set)
    for module, node in nodes(ast.ImportFrom):
        for name in node.names:
            full = f"{node.module}.{name.name}".removeprefix("scoredle.")
            found[module] |= set([*filter(MODULES.get, (full, full.rpartition(".")[0]))][:1])
    return found


def test_each_layer_imports_only_earlier_ones():
    for module, imported in imports().items():
        allowed = LAYERS[: LAYERS.index(layer_of(module)) + 1]
        assert set(map(layer_of, imported)) <= set(allowed), module


def test_no_imports_form_a_circle():
    assert set(TopologicalSorter(imports()).static_order()) <= MODULES.keys()


def test_no_module_imports_anothers_private_name():
    for module, node in nodes(ast.ImportFrom):
        assert not any(re.match("_[^_]", name.name) for name in node.names), module


def test_no_package_uses_anothers_private_member():
    """A member belongs to the packages whose classes define it."""
    owners = defaultdict(set)
    for module, kind in nodes(ast.ClassDef):
        for node in ast.walk(kind):
            if isinstance(node, ast.FunctionDef):
                owners[node.name].add(layer_of(module))
            elif isinstance(getattr(node, "ctx", None), ast.Store):
                owners[getattr(node, "attr", getattr(node, "id", ""))].add(layer_of(module))
    strays = [
        (module, node.attr)
        for module, node in nodes(ast.Attribute)
        if re.fullmatch("_[a-z_]*[a-z]", node.attr) and node.attr in owners
        if layer_of(module) not in owners[node.attr]
    ]
    assert strays == []


def test_no_class_name_has_two_meanings():
    names = Counter(node.name.lstrip("_") for _, node in nodes(ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_sql_stands_only_in_the_schema_the_repository_and_the_store():
    sql = re.compile(r"\b(SELECT|INSERT|REPLACE|UPDATE|DELETE FROM|PRAGMA|CREATE) ")
    having = {module for module, node in nodes(ast.Constant) if sql.search(str(node.value))}
    assert having == {"storage.database", "storage.repository", "solver.store"}


def test_only_the_command_line_names_flags():
    run_other_programs = [PACKAGE / "site/parts.py", PACKAGE / "engine/compiler/wasm.py"]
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
