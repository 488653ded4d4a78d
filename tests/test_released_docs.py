"""A program that follows the latest release's docs keeps working.

It may rely on values, names, flags, JSON keys and exit statuses, but not on a command's wording.
"""

import doctest
import json
import re
from pathlib import Path

import documented
import pytest
from released import FOLDER, RELEASES

import scoredle

pytestmark = [pytest.mark.slow, pytest.mark.ci]


DOCS = FOLDER / RELEASES[-1] / "docs"
# An error's module is private, and its message is for players.
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE | doctest.IGNORE_EXCEPTION_DETAIL


def examples(page, language):
    return "\n".join(re.findall(rf"(?s)```{language}\n(.*?)```", (DOCS / page).read_text("utf-8")))


def pages_with(language):
    pages = [path.name for path in sorted(DOCS.glob("*.md")) if examples(path.name, language)]
    assert pages
    return pages


def assert_none_is_missing(kind, found):
    promised = json.loads((DOCS / f"{kind}.json").read_text())
    missing = {place: {*promised[place].split()} - found.get(place, set()) for place in promised}
    assert {place: words for place, words in missing.items() if words} == {}


@pytest.fixture(autouse=True)
def _scratch_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(cli):
    def printed(line, stdin=""):
        outcome = cli(line, stdin=stdin)
        assert outcome.status == 0, (line, outcome.err)
        return outcome.out

    return printed


def test_every_kept_release_is_tested():
    assert {folder.name for folder in FOLDER.iterdir()} == set(RELEASES)


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_the_python_examples_give_the_same_values(page):
    test = doctest.DocTestParser().get_doctest(examples(page, "pycon"), {}, page, "", 0)
    results = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", pages_with("console"))
def test_the_command_examples_succeed(run, page):
    printed = list(map(run, re.findall(r"(?m)^\$ scoredle (.*)", examples(page, "console"))))
    assert printed
    assert all(printed)


def test_the_example_of_defaults_is_obeyed(cli, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/config.toml").write_text(examples("commands.md", "toml"))
    review = cli("review slant shore sushi --counts --json").json
    assert (review["mode"], review["prior"]) == ("hard", "history")


def test_the_example_of_a_log_is_imported(run):
    Path("log.csv").write_text(examples("saved-games.md", "csv"))
    run("stats --import log.csv")
    with scoredle.Archive() as archive:
        [game] = archive.games()
    assert (str(game.day), game.guesses) == ("2024-11-04", ("slant", "chore", "sushi"))


def test_a_fault_in_a_tree_and_bad_input_keep_their_exit_statuses(cli):
    Path("short.txt").write_text("smush\nsmush,sushi\n")
    assert cli("verify short.txt slant=GNNNN chore=NYNNN").status == 1
    refusal = cli("hint slant=GNN")
    assert (refusal.status, refusal.out, refusal.err.count("\n")) == (2, "", 1)


def test_the_documented_names_are_there():
    assert_none_is_missing("names", documented.names())


def test_the_documented_errors_are_caught_as_one():
    names = json.loads((DOCS / "names.json").read_text())["scoredle"].split()
    errors = [getattr(scoredle, name) for name in names if name.endswith("Error")]
    assert errors
    assert all(issubclass(error, scoredle.ScoredleError) for error in errors)


def test_errors_say_what_is_at_fault():
    with pytest.raises(scoredle.ContradictionError) as contradiction:
        scoredle.Position(clues=["slant=GNNNN", "shore=NNNNN"])
    assert list(contradiction.value.rows) == [1, 2]
    with pytest.raises(scoredle.ScoredleError) as refusal:
        scoredle.Position(clues=["slant=GNNNN", "chore=NYNNN"], max_guesses=1)
    assert refusal.value.setting == "max_guesses"
    with pytest.raises(TypeError):
        scoredle.Position(max_guesses="6")


def test_notices_go_to_the_logger(caplog):
    Path("words.txt").write_text("crane\nslate\nsushi\ncr4ne\n")
    scoredle.Dictionary.from_file("words.txt")
    assert {record.name.partition(".")[0] for record in caplog.records} == {"scoredle"}


def test_the_documented_flags_are_there(run):
    assert_none_is_missing("flags", documented.flags(run))


def test_the_documented_json_keys_are_there(run):
    assert_none_is_missing("keys", documented.json_keys(run))
