from statistics import fmean

import pytest

from scoredle import Dictionary, grade, review, share_text
from scoredle.reviews.grades import skill

import naive
from samples import random_dictionary

FAMILY = Dictionary(["blimp"], ["batch", "catch", "hatch", "latch", "match", "patch"])


@pytest.mark.parametrize(
    ("loss", "risk", "score"),
    [(1e-6, 0, 98), (0.1, 0, 83), (0.4, 0, 50), (-0.2, 0.1, 59), (9, 1, 0)],
)
def test_skill_falls_with_loss_and_risk(loss, risk, score):
    assert skill(loss, risk, "fair") == score


def test_best_play_alone_has_99():
    assert grade(review(["blimp", "batch"], None, FAMILY)).skill == 99
    graded = grade(review(["batch", "catch", "blimp", "latch"], None, FAMILY))
    assert graded.skill == int(fmean(turn.skill for turn in graded.turns[1:3])) < 99
    assert f"\n\nSkill {graded.skill}, luck {graded.luck_score}. Par" in share_text(graded)


def test_luck_is_the_percentile_of_the_pattern():
    def luck(guess, answer):
        return grade(review([guess], answer, FAMILY)).turns[0].luck_score

    # BLIMP leaves two words in a third of the games, and else one.
    assert (luck("blimp", "catch"), luck("blimp", "latch")) == (16, 66)
    assert (luck("batch", "batch"), luck("batch", "latch")) == (91, 41)
    forced = grade(review(["blimp", "latch"], None, FAMILY))
    assert forced.turns[1].luck_score == 50 < forced.luck_score
    assert grade(review(["blimp", "catch", "hatch"], None, FAMILY)).luck_score < 10


@pytest.mark.parametrize("seed", range(6))
def test_luck_equals_the_percentile_by_brute_force(seed):
    dictionary = random_dictionary(seed, words=30, answers=18, length=4)
    guess, answers, twin = dictionary.words[seed], dictionary.answers, naive.BruteForce("normal")
    groups, to_go = naive.groups(guess, answers), {guess: 0}
    for group in (group for group in groups.values() if group != [guess]):
        total = twin.best(tuple(group), dictionary.words, 5)[1]
        to_go |= dict.fromkeys(group, total / len(group))
    halves = sum((to_go[w] > to_go[answers[0]]) + (to_go[w] >= to_go[answers[0]]) for w in answers)
    turn = grade(review([guess], answers[0], dictionary)).turns[0]
    assert turn.luck_score == 50 * halves // len(answers)
