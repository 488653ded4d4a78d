import pytest

from scoredle import Dictionary, IllegalGuessError, Position, Scoredle, simulate

from samples import MODES, random_dictionary
from sweeps import slow

NYT, ORIGINAL = Dictionary.builtin("nyt"), Dictionary.builtin("original")


@pytest.mark.parametrize(
    ("position", "opener", "total", "losses"),
    [
        slow(Position(ORIGINAL), None, 8020, 0),
        (Position(ORIGINAL), "salet", 7946, 0),
        slow(Position(NYT), None, 11270, 0),
        (Position(NYT, mode="hard"), None, 11749, 33),
        slow(Position(ORIGINAL.with_answers(ORIGINAL.words)), "tares", 52950, 22),
    ],
)
def test_entropy_totals(position, opener, total, losses):
    result = simulate(position, "entropy", opener=opener)
    assert (result.total, result.losses) == (total, losses)
    assert sum(result.distribution.values()) + losses == result.games


@pytest.mark.parametrize("mode", MODES)
def test_shared_play_equals_separate_games(mode):
    def last_word(position):
        return position.valid[-1]

    dictionary = random_dictionary(3, words=80, answers=50)
    result = simulate(Position(dictionary, mode=mode, max_guesses=2), last_word)
    costs = []
    for played in result.played:
        game = Scoredle(played.answer, dictionary, mode=mode, max_guesses=2)
        while not game.over:
            game.test(last_word(game.position))
        assert tuple(game.words_guessed) == played.guesses
        costs.append(len(game.clues) if game.won else 3)
    assert (result.total, result.losses) == (sum(costs), costs.count(3))
    assert result.losses > 0


def test_a_strategy_must_obey_the_mode():
    words = iter(["crane", "jumpy"])
    with pytest.raises(IllegalGuessError):
        simulate(Position(mode="hard"), lambda position: next(words), targets=["crate"])


def test_targets_may_repeat_and_lie_outside_the_answers():
    result = simulate(strategy="entropy", targets=["kefir", "CRANE", "kefir"])
    assert [game.answer for game in result.played] == ["kefir", "crane", "kefir"]
    assert result.losses == 0
