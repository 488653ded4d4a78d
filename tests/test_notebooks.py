import re

import pytest

from scoredle import (
    Dictionary,
    Position,
    WordError,
    pattern,
    pattern_table,
    review,
    solve,
    write_tree,
)

import naive
from samples import random_dictionary


@pytest.mark.parametrize("length", [2, 5, 6, 11])
def test_the_pattern_table_has_its_documented_coding(length):
    words = random_dictionary(length, words=20, answers=7, length=length).words
    expected = [[naive.code(naive.score(guess, answer)) for answer in words[:7]] for guess in words]
    assert pattern_table(words, words[:7]).tolist() == expected


def test_patterns_check_their_words():
    assert (pattern("Größe", "GRÜßE"), pattern_table([], ["crane"]).shape) == ("GGNGG", (0, 1))
    for call in (lambda: pattern("cat", "crane"), lambda: pattern_table(["cat"], ["crane"])):
        with pytest.raises(WordError):
            call()


def test_results_display_as_tiles_and_tables():
    game = review(["slant", "sushi"], None, Dictionary(["slant", "sushi"], name="<i>"))
    for shown in (game._repr_html_(), game.position._repr_html_()):
        assert re.findall(r"class=(\w)>(\w)", shown)[:2] == [("G", "S"), ("N", "L")]
        assert "<i>" not in shown


def test_a_tree_is_walked_and_printed(tmp_path):
    position = Position(clues="slant=GNNNN")
    tree = solve(position, tree=True).tree
    for clues, node in tree.walk():
        assert {game.answer for game in node} == set(
            position.with_clues(position.clues + clues).likely
        )
    write_tree(tmp_path / "sheet.html", tree, position)
    sheet = (tmp_path / "sheet.html").read_text("utf-8")
    assert sheet.count("<small>") == len(list(tree.walk())) - 1
    largest = max(tree.branches.values(), key=len)
    assert re.search(r"<b>(\w+)</b><small>(\d+)", sheet)[2] == str(len(largest))
