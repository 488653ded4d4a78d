"""The prior `common`."""

from collections import Counter
from datetime import date

import pytest

from scoredle import Dictionary, Position, WordListError, daily_answer, load_dictionary
from scoredle.cli.config import config_path
from scoredle.game.puzzles import choose_answers

NYT, COMMON = Dictionary.builtin(), load_dictionary(prior="common")


def test_the_first_answers_are_likelier():
    assert COMMON.weights(["pivot", "pipet"]) == [5, 1]
    assert Counter(COMMON.weights(NYT.answers)) == {5: 2301, 1: 857}


def test_puzzles_keep_their_words():
    for number in range(1, 29):
        assert daily_answer(COMMON, day := date(2026, 2, number)) == daily_answer(NYT, day)
        assert len({choose_answers(Position(words), seed=number) for words in (NYT, COMMON)}) == 1


def test_it_is_for_nyt_alone_and_a_default_gives_way(cli):
    with pytest.raises(WordListError, match="not for original"):
        load_dictionary("original", prior="common")
    config_path().parent.mkdir(parents=True, exist_ok=True)
    config_path().write_text('prior = "common"')
    assert cli("words --json").json["prior"] == "common"
    assert cli("words --words original --json").json["prior"] == "flat"
