"""The examples in the README and the docs are run, and must print what they show."""

import doctest
import re
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.ci]


ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def _scratch_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, "", "", 0)
    results = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_command_examples(cli, page):
    examples = "".join(blocks(page, "console")).split("$ scoredle ")[1:]
    assert examples
    for example in examples:
        line, _, shown = example.partition("\n")
        status, printed, _ = cli(line)
        assert status == 0, line
        assert doctest.OutputChecker().check_output(shown, printed, FLAGS), printed
