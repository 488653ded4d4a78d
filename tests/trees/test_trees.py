import json
import os

import pytest

from scoredle import Dictionary, Position, TreeFileError, solve, verify, write_tree
from scoredle.solver.book import FOLDER

WORDS = Dictionary(["champ", "blimp"], ["batch", "catch", "hatch", "match"])
SOUND = ["batch", "batch,champ,catch", "batch,champ,hatch", "batch,champ,match"]
SELBY = """\
batch BGGGG1 champ GYYBB2 catch GGGGG3
                   YYYBB2 hatch GGGGG3
                   YYYYB2 match GGGGG3
      GGGGG1
"""


@pytest.fixture
def check(tmp_path):
    def verify_text(text, **rules):
        (tmp_path / "tree").write_text(text if isinstance(text, str) else "\n".join(text))
        return verify(tmp_path / "tree", WORDS, **rules)

    return verify_text


@pytest.mark.parametrize("text", [SOUND, SELBY, "\r\n".join(SOUND).upper().replace(",", ", ")])
def test_a_sound_tree(check, text):
    found = check(text)
    assert (found.ok, found.total, found.depth, found.distribution) == (True, 10, 3, {1: 1, 3: 3})


@pytest.mark.parametrize("title", ["First,Second,Third", "My tree, version 2\nguess 1;guess 2"])
def test_titles_are_skipped(check, title):
    assert check([title, *SOUND]).total == 10


def test_a_tree_that_repeats_its_clue(tmp_path):
    (tmp_path / "tree").write_text(
        "light BGGGG1 fawns GBBBB2 fight GGGGG3\n" + " " * 19 + "BBBYB2 night GGGGG3"
    )
    words = Dictionary(["fawns"], "fight night light crane slate plumb".split())
    assert verify(tmp_path / "tree", words, ["light=NGGGG"]).total == 4
    with pytest.raises(TreeFileError, match="after light=NGGGG"):
        verify(tmp_path / "tree", words)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("batch,GGGGG\nbatch,NGGGG,champ,GYYNN,catch,GGGGG", "another layout"),
        ("hatch,batch,champ,hatch\nmatch,batch,champ,match", "another layout"),
        ("libro\nlibro,perro", "another word list"),
        ("batch BGGGG3 catch GGGGG4", "turn 3"),
        ("batch," * 300, "over 200 guesses"),
    ],
)
def test_what_is_not_understood_is_not_called_faulty(check, text, cause):
    with pytest.raises(TreeFileError, match=cause):
        check(text)


def test_a_tree_for_another_list_says_so(cli):
    status, _, err = cli("verify", FOLDER / "original-normal.txt")
    assert (status, "word list original" in err) == (2, True)


def test_games_past_the_limit_are_lost(check):
    found = check(SOUND, max_guesses=1)
    assert (found.ok, found.losses, found.total, found.depth) == (True, 3, 7, 1)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (SOUND[:3], "1 answer never reached: match"),
        ([*SOUND, "batch"], "line 5: BATCH was reached before (line 1)"),
        ([*SOUND[:3], "batch,blimp,match"], "line 4: it plays BLIMP where the same clues led to"),
        ([*SOUND[:3], "match"], "line 4: it plays MATCH"),
        ([*SOUND[:3], "batch,zzzzz,match"], "line 4: ZZZZZ is not in the word list"),
        (["champ,zzzzz", *SOUND], "line 1: ZZZZZ is not in the word list"),
        ([*SOUND, "batch,champ"], "line 5: it ends in CHAMP"),
        (["batch,batch", *SOUND[1:]], "line 1: play goes on"),
        (SELBY.replace("YYYBB2", "YYYBY2"), "line 2: CHAMP shows YYYNN, not YYYNY"),
        (SELBY.replace("YYYBB2", "YYYBB3"), "line 2: each word needs"),
    ],
)
def test_faults_are_named(check, text, problem):
    found = check(text)
    assert not found.ok
    assert found.problems[0].startswith(problem)


def test_the_mode_is_enforced(check):
    assert "CHAMP is illegal: 2nd letter must be A" in check(SOUND, mode="hard").problems[0]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        "{}",
        "digraph {}",
        '{"format": "scoredle-tree", "version": 2}',
        '{"format": "scoredle-tree", "version": 1, "tree": 3}',
    ],
)
def test_files_that_are_no_trees(check, text):
    with pytest.raises(TreeFileError):
        check(text)


@pytest.mark.parametrize("ending", ["txt", "csv", "json"])
def test_a_lossy_tree_reads_back(tmp_path, ending):
    position = Position(clues=["light=NGGGG"], mode="hard", max_guesses=4)
    solution = solve(position, tree=True)
    path = tmp_path / f"tree.{ending}"
    write_tree(path, solution.tree, position)
    rules = {"clues": position.clues, "mode": "hard", "max_guesses": 4}
    found = verify(path) if ending == "json" else verify(path, **rules)
    assert (found.ok, found.total, found.losses) == (True, solution.total, solution.losses)
    assert solution.losses > 0


def test_version_1_of_the_json_format_opens(check):
    tree = {"guess": "batch", "wins": True, "lost": ["catch", "hatch", "match"]}
    document = {"format": "scoredle-tree", "version": 1, "words": "custom", "tree": tree}
    found = check(json.dumps(document | {"mode": "hard", "max_guesses": 1, "clues": []}))
    assert (found.ok, found.total, found.losses) == (True, 7, 3)


def test_a_drawing_has_an_edge_for_each_pattern(tmp_path):
    position = Position(WORDS)
    write_tree(tmp_path / "tree.dot", solve(position, "champ", tree=True).tree, position)
    text = (tmp_path / "tree.dot").read_text()
    assert 'n0 [label="champ"];' in text
    assert text.count("->") == 4


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "tree.txt").write_text("old")
    games = solve(Position(WORDS), tree=True).tree
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(TreeFileError, match="No space"):
        write_tree(tmp_path / "tree.txt", games, Position(WORDS))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
