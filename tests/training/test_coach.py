import random
from datetime import date
from functools import cache

import pytest

import scoredle
from scoredle import grade, review
from scoredle.reviews.habits import Habit
from scoredle.solver.limits import budget_for
from scoredle.training import coach, game_grades
from scoredle.training.game_grades import GameGrade, GradedGame

GAMBLE, PROBE, SLIP = "ounce bunch punch lunch", "ounce blimp lunch", "ounce blimp munch lunch"


@cache
def graded(words, mode="normal"):
    return GameGrade.of(grade(review(words.split(), mode=mode)))


def test_the_style_is_named():
    hard = "ounce hunch munch lunch"
    assert coach.style([graded(GAMBLE), graded(hard)] * 5).startswith(
        "You never probe, as if you played hard mode: 30 of your 30 later guesses fit all"
    )
    assert coach.style([graded(GAMBLE, "hard")] * 7).startswith("You play hard mode")
    assert coach.style([graded(GAMBLE), graded(PROBE)] * 5).startswith("You mix probes")
    assert coach.style([graded(PROBE)] * 10).startswith("You open with OUNCE and BLIMP")
    assert "too few" in coach.style([graded(GAMBLE)]) == coach.style([])


def test_a_position_that_keeps_coming_up_gets_its_fix():
    assert coach.repertoire([graded(GAMBLE), graded(PROBE)]) == ()
    entry, *_ = coach.repertoire([graded(GAMBLE), graded(PROBE)] * 3)
    assert (entry.clues, entry.guess, entry.rows) == (("ounce=NGGGN",), "blimp", 3)
    assert entry.loss == pytest.approx(3 * 0.6)
    assert entry.advice.startswith("After OUNCE with U, N and C green, play BLIMP.")


def test_the_moves_to_learn_from_are_of_different_kinds():
    games = [GradedGame(str(n), date.min, graded(w)) for n, w in enumerate([SLIP] * 6 + [GAMBLE])]
    habits = [move.habit for move in coach.worst_moves(games)]
    assert habits[:2] == [Habit.SLIP, Habit.GAMBLE]
    assert len(set(habits)) == len(habits)


def test_a_change_is_seldom_called_real_by_chance():
    def trend(games):
        return next(one for one in coach.habits(games) if one.name == Habit.GAMBLE)

    rng, both = random.Random(0), [graded(GAMBLE), graded(PROBE)]
    assert sum("more than chance" in trend(rng.choices(both, k=80)).trend for _ in range(200)) <= 8
    learnt = trend(both * 20 + both[1:] * 30)
    assert (learnt.lately, "got better" in learnt.trend) == (0, True)
    assert learnt.before == pytest.approx((0.6 + 0.5) / 2)
    assert trend(both).trend is None


def test_a_game_gets_a_reviews_work_however_many_are_waiting(tmp_path, monkeypatch):
    given, real = [], game_grades.grade_within
    monkeypatch.setattr(
        game_grades, "grade_within", lambda *all_: given.append(all_[1]) or real(*all_)
    )
    with scoredle.Archive(tmp_path / "games.db") as archive:
        for puzzle in range(1, 251):
            archive.record(counted := review(GAMBLE.split(), puzzle=puzzle))
        found = scoredle.coach(archive, most=1)
    assert (given, found.loss) == ([budget_for(counted.position)], grade(counted).loss)
