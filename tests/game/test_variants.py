import random

import pytest

from scoredle import (
    Adversary,
    Boards,
    ContradictionError,
    Dictionary,
    GameOverError,
    IllegalGuessError,
    MultiGame,
    PatternError,
    Position,
    ScoredleError,
    WordError,
    corrections,
    review_boards,
)
from scoredle.game.match import worst_pattern
from scoredle.game.puzzles import choose_answers, sample_answers

import naive
from samples import random_dictionary, random_words

NYT = Dictionary.builtin()


@pytest.mark.parametrize("seed", range(30))
def test_each_board_is_a_game_of_its_own(seed):
    rng, words = random.Random(seed), random_dictionary(seed, words=14, answers=8)
    answers = rng.choices(words.answers, k=rng.randint(1, 5))
    game = MultiGame(answers, words)
    while not game.over:
        earlier, guess = game.words_guessed, rng.choice(words.words)
        expected = ["" if word in earlier else naive.score(guess, word) for word in answers]
        assert game.guess_and_check_word(guess) == ",".join(expected)
    assert game.won == (set(answers) <= set(game.words_guessed))
    assert game.won or len(game.clues) == len(answers) + 5
    again = Boards(len(answers), words, map(str, game.clues))
    counted = review_boards(game.words_guessed, answers, words)
    for board, answer, review in zip(again.boards, answers, counted.boards, strict=True):
        played = [guess for guess, _ in board.clues]
        fitting = tuple(
            word
            for word in words.words
            if all(naive.score(guess, word) == naive.score(guess, answer) for guess in played)
        )
        assert board.valid == fitting
        assert (review.turns[-1].valid, review.won) == (len(fitting), board.won)


def test_a_refused_guess_costs_no_turn_on_any_board():
    game = MultiGame("crane, Sushi", max_guesses=2)
    with pytest.raises(WordError):
        game.guess_and_check_word("zzzzz")
    assert [game.guess_and_check_word(word) for word in ("sushi", "crane")] == [
        "NNNNN,GGGGG",
        "GGGGG,",
    ]
    with pytest.raises(GameOverError):
        game.guess_and_check_word("crane")


def test_a_solved_boards_comma_is_optional():
    start = Boards(3, clues=["crane=NNNNN,ggggg,🟨⬛⬛⬛⬛"])
    assert start.after("sushi", "GGGGG, NNNNN").clues == start.after("sushi", "GGGGG,,NNNNN").clues


@pytest.mark.parametrize(
    ("clues", "error", "message"),
    [
        ("crane=NNNNN", PatternError, "1 pattern for 2 boards"),
        ("crane=NNNNN,NNNNN,NNNNN", PatternError, "3 patterns for 2 boards"),
        ("crane=NNNNN,", PatternError, "board 2 is not solved"),
        ("crane=NNNNN,GGGGG sushi=NNNNN,NNNNN", PatternError, "row 2, board 2 is solved"),
        ("crane=NNNNN,GGGGY", PatternError, "Board 2: crane=GGGGY is impossible"),
        ("crane=NNNNN,GNNNN chomp=NNNNN,NNNNN", ContradictionError, "Board 2: No word fits row 1"),
        ("crane=GGGGG,GGGGG sushi=,", GameOverError, "row 1 won it"),
    ],
)
def test_bad_clues_name_their_board(clues, error, message):
    with pytest.raises(error, match=message):
        Boards(2, clues=clues.split())


def test_corrections_are_for_the_faulty_board():
    clues = [("crane", "NNNNN,GNNNN"), ("chomp", "NNNNN,NNNNN")]
    alone = corrections(Position(), [("crane", "GNNNN"), ("chomp", "NNNNN")])
    fixes = corrections(Boards(2), clues)
    assert alone
    assert [(2, fix.row, fix.tile, fix.position.clues) for fix in alone] == [
        (fix.board, fix.row, fix.tile, fix.position.boards[1].clues) for fix in fixes
    ]


@pytest.mark.parametrize("count", [0, -1, 33])
def test_the_number_of_boards_is_checked(count):
    with pytest.raises(ScoredleError, match="1 to 32 boards"):
        Boards(count)


def test_boards_get_different_answers_while_there_are_enough():
    words = Dictionary(["abc", "abd", "abe", "abf"])
    for options in ({}, {"seed": 3}, {"daily": True}):
        assert sorted(choose_answers(Boards(4, words), **options)) == list(words.answers)
        assert len(choose_answers(Boards(9, words), **options)) == 9
    assert choose_answers(Boards(4), seed=1) == choose_answers(Boards(4), seed=1)
    assert {len(set(game)) for game in sample_answers(Boards(4, words), 20, 0)} == {4}


def test_samples_follow_the_prior():
    words = Dictionary(["abc", "abd"]).with_prior({"abc": 9, "abd": 1})
    assert 850 < sample_answers(Position(words), 1000, 0).count(("abc",)) < 950


def test_the_adversarys_known_line():
    game, seen = Adversary(Dictionary.builtin("original")), []
    for guess in ("terns", "aphid", "quick"):
        seen.append((game.guess_and_check_word(guess), game.position.likely_count))
    assert seen == [("NNNNN", 256), ("YNNNN", 38), ("NNNNN", 15)]


@pytest.mark.parametrize("seed", range(40))
def test_the_adversarys_reply_matches_its_twin(seed):
    words = random_words(random.Random(seed), 2 + seed % 12, 3, "abcd")
    for guess in words:
        assert worst_pattern(guess, tuple(words)) == naive.adversary_reply(guess, words)[0]


def test_the_adversary_has_no_limit_and_keeps_the_mode():
    game = Adversary(Dictionary(["abc", "abd", "xyz"], ["abc", "abd"]), mode="hard")
    assert {game.guess_and_check_word("xyz") for _ in range(30)} == {"NNN"}
    assert (game.guess_and_check_word("abc"), game.over, game.answers) == ("GGN", False, ())
    with pytest.raises(IllegalGuessError):
        game.guess_and_check_word("xyz")
    assert (game.guess_and_check_word("abd"), game.won, game.answers) == ("GGG", True, ("abd",))
