from datetime import date, timedelta

import pytest

from scoredle import (
    Dictionary,
    Game,
    GameOverError,
    IllegalGuessError,
    LetterStatus,
    Position,
    Scoredle,
    ScoredleError,
    WordError,
    daily_answer,
)
from scoredle.game.puzzles import choose_answers

from samples import random_dictionary

NYT = Dictionary.builtin("nyt")


def test_any_letters_may_be_played_without_a_dictionary():
    game = Game("abade")
    assert game.test("aafgh") == [LetterStatus.CORRECT, LetterStatus.MISPLACED] + 3 * [
        LetterStatus.WRONG
    ]
    assert game.guess_and_check_word("AAFGH") == "GYNNN"
    assert game.words_guessed == ["aafgh", "aafgh"]
    with pytest.raises(ScoredleError, match="no dictionary"):
        _ = game.possible_solutions


def test_possible_solutions_shrink():
    game = Scoredle("sushi", NYT)
    game.test("slant")
    assert len(game.possible_solutions) == 446
    game.test("chore")
    assert game.possible_solutions == sorted(game.possible_solutions)
    assert len(game.possible_solutions) == 8


@pytest.mark.parametrize(
    ("guess", "error"),
    [
        ("cat", WordError),
        ("zzzzz", WordError),
        ("ab-cd", WordError),
        ("", WordError),
        ("slows", IllegalGuessError),
    ],
)
def test_a_refused_guess_costs_no_turn(guess, error):
    game = Scoredle("skill", NYT, mode="hard")
    assert game.guess_and_check_word("alley") == "NYYNN"
    with pytest.raises(error):
        game.test(guess)
    assert game.words_guessed == ["alley"]


@pytest.mark.parametrize(("guesses", "won"), [(["apple"], True), (["crane", "crane"], False)])
def test_the_game_ends(guesses, won):
    game = Scoredle("apple", NYT, max_guesses=2)
    for guess in guesses:
        assert not game.over
        game.test(guess)
    assert (game.over, game.won) == (True, won)
    with pytest.raises(GameOverError):
        game.test("apple")


def test_daily_answers_do_not_repeat_within_a_round():
    dictionary = random_dictionary(0, answers=10)
    first = date.fromordinal(739_000)
    answers = [daily_answer(dictionary, first + timedelta(days)) for days in range(10)]
    assert sorted(answers) == list(dictionary.answers) != answers


def test_seeds_repeat_and_differ():
    answers = [choose_answers(Position(NYT), seed=seed)[0] for seed in (0, 1, 0)]
    assert answers[0] == answers[2] != answers[1]
