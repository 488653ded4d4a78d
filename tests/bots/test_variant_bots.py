import random
import statistics

import pytest

from scoredle import (
    Adversary,
    Boards,
    Dictionary,
    MultiGame,
    Position,
    ScoredleError,
    hint,
    simulate,
    solve_adversary,
)

import naive
from samples import MODES, random_dictionary, random_position

ORIGINAL = Dictionary.builtin("original")


def wins(line, dictionary, mode="normal"):
    game = Adversary(dictionary, mode=mode)
    for guess in line:
        game.guess_and_check_word(guess)
    return game.won


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(25))
def test_shortest_wins_match_brute_force(seed, mode):
    position = random_position(seed, mode, left=1)
    found = solve_adversary(position)
    assert found.proven
    assert found.guesses == naive.shortest_win(position.legal, position.candidates, mode)
    answers = position.candidates
    for guess, pattern in zip(found.line, found.patterns, strict=True):
        reply, answers = naive.adversary_reply(guess, answers)
        assert reply == pattern
    assert set(found.patterns[-1]) == {"G"}


def test_the_adversary_falls_in_four():
    found = solve_adversary(Position(ORIGINAL))
    assert (found.guesses, found.proven) == (4, True)
    assert wins(found.line, ORIGINAL)


def test_a_stopped_search_still_wins_but_proves_nothing():
    found = solve_adversary(Position(ORIGINAL), "mummy", seconds=0)
    assert (found.line[0], found.proven) == ("mummy", False)
    assert wins(found.line, ORIGINAL)


@pytest.mark.parametrize("seed", range(15))
def test_figures_add_up_over_the_open_boards(seed):
    rng, words = random.Random(seed), random_dictionary(seed)
    game = MultiGame(rng.sample(words.answers, 3), words)
    game.guess_and_check_word(rng.choice(words.answers))
    boards = [board.candidates for board in game.position.boards if not board.won]

    def bits(guess):
        sizes = ([len(group) for group in naive.groups(guess, left).values()] for left in boards)
        return sum(map(naive.entropy, sizes))

    result = hint(game.position, "entropy", top=3)
    known = {left[0] for left in boards if len(left) == 1}
    assert result.likely == sum(map(len, boards))
    assert result.suggestions[0].bits == pytest.approx(max(map(bits, known or words.words)))
    for one in result.suggestions:
        misses = [1 - (one.guess in left) / len(left) for left in boards]
        assert one.bits == pytest.approx(bits(one.guess))
        assert one.finish_chance == pytest.approx(1 - misses[0] * misses[1] * [*misses, 1][2])
        assert not one.proven


def test_a_known_answer_comes_first():
    game = MultiGame("drink,sushi,fuzzy,apple")
    for guess in ("irate", "round"):
        game.guess_and_check_word(guess)
    best = hint(game.position).suggestions[0]
    assert (best.guess, best.finish_chance) == ("drink", 1)


def test_with_no_guess_to_spare_it_tries_an_answer():
    clues = ["light=NGGGG,NNNYG"]
    assert not hint(Boards(2, clues=clues)).suggestions[0].is_likely
    assert hint(Boards(2, clues=clues, max_guesses=3)).suggestions[0].is_likely


def test_sampled_games_repeat_and_can_be_replayed():
    start = Boards(3, random_dictionary(1), max_guesses=4)
    result = simulate(start, games=40, seed=5)
    assert result == simulate(start, games=40, seed=5) != simulate(start, games=40, seed=6)
    costs = []
    for played in result.played:
        game = MultiGame(played.answer, start.dictionary, max_guesses=4)
        for guess in played.guesses:
            game.guess_and_check_word(guess)
        assert game.over
        costs.append(len(game.clues) + (not game.won))
    assert 0 < result.losses == costs.count(5) < 40
    assert result.mean == pytest.approx(statistics.mean(costs))
    assert result.standard_error == pytest.approx(statistics.stdev(costs) / 40**0.5)


def test_a_sample_cannot_go_with_named_answers():
    with pytest.raises(ScoredleError, match="draw the answers"):
        simulate(Boards(2), targets=["crane,sushi"], games=3)


@pytest.mark.slow
def test_four_boards_are_nearly_always_won():
    assert simulate(Boards(4, Dictionary.builtin("nyt-2309")), games=1000, seed=1).losses <= 5


def test_a_board_solved_beforehand_is_not_lost():
    result = simulate(Boards(2, clues="drink=GGGGG,NNYNN"), games=5)
    assert (result.losses, sum(result.distribution.values())) == (0, 5)
