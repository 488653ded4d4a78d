import random
import re
import runpy
from datetime import date
from pathlib import Path

import pytest

from scoredle import (
    Calendar,
    Dictionary,
    Position,
    ScoredleError,
    grade,
    hint,
    review,
    review_share,
)
from scoredle.reviews import grades
from scoredle.reviews.captions import on_past_answers
from scoredle.reviews.grades import verdict
from scoredle.rules.modes import Mode
from scoredle.words.puzzle_numbers import puzzle_number

import naive
from samples import MODES, random_dictionary, weighted
from sweeps import batches, slow

FAMILY = Dictionary(["blimp", "chomp"], ["batch", "catch", "hatch", "latch", "match", "patch"])


def random_game(seed, dictionary, max_guesses):
    """Won, lost or unfinished, and not always legal."""
    rng = random.Random(seed)
    answer = rng.choice(dictionary.answers)
    others = [word for word in dictionary.words if word != answer]
    if seed % 3 == 0:
        return [*rng.choices(others, k=rng.randrange(max_guesses)), answer], answer
    count = max_guesses if seed % 3 == 1 else rng.randrange(1, max_guesses)
    return rng.choices(others, k=count), answer


def assert_identity(result):
    taken = len(result.turns) + result.remaining
    assert taken == pytest.approx(result.par + result.loss - result.luck, abs=1e-12)
    assert not result.over or result.remaining == (not result.won)
    for turn in result.turns:
        if turn.loss < 0 and not turn.illegal:
            assert turn.verdict == "risky"
            assert turn.win_chance < turn.best_win_chance


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seeds", batches(range(24), 5))
def test_figures_equal_brute_force(mode, seeds):
    for seed in seeds:
        dictionary = random_dictionary(seed, words=30, answers=18, length=4)
        position = Position(dictionary, mode=mode, max_guesses=2 + seed % 4)
        position = weighted(position, seed) if seed >= 12 else position
        dictionary, rules = position.dictionary, {"mode": mode, "max_guesses": position.max_guesses}
        guesses, answer = random_game(seed, dictionary, position.max_guesses)
        result = grade(review(guesses, answer, dictionary, **rules), exact=seed % 2)
        twin = naive.BruteForce(mode, dictionary.prior.weights)

        def truth(position, guess=None, twin=twin):
            """The expected guesses and the win chance."""
            facts = position.likely, position.legal, position.guesses_left
            losses, total = twin.forced(guess, *facts) if guess else twin.best(*facts)
            weight = sum(position.dictionary.weights(position.likely))
            return (0, 1) if position.won else (total / weight, 1 - losses / weight)

        assert result.par == truth(position)[0]
        for turn in result.turns:
            best, played = truth(position), truth(position, turn.guess)
            assert (turn.best_expected, turn.best_win_chance) == best == truth(position, turn.best)
            assert (turn.expected, turn.win_chance) == played
            assert turn.loss == played[0] - best[0]
            assert turn.proven
            assert (turn.verdict == "illegal") == (turn.guess not in position.legal)
            assert (turn.verdict == "best") == (played == best and not turn.illegal)
            assert turn.best in position.legal
            position = position.after(turn.guess, turn.pattern)
            assert turn.luck == played[0] - 1 - truth(position)[0]
        assert result.remaining == truth(position)[0]
        assert_identity(result)


@pytest.mark.parametrize("seed", [slow(0), slow(1), 2])
def test_estimates_keep_the_identity_and_repeat(seed, monkeypatch, tmp_path):
    monkeypatch.setattr(grades, "budget_for", lambda position: 10**6)
    game = review(*random_game(seed, Dictionary.builtin(), 4), mode="hard", max_guesses=6)
    result = grade(game, threads=1)
    assert_identity(result)
    assert not result.proven
    monkeypatch.setenv("SCOREDLE_CACHE", str(tmp_path / "another"))
    assert result == grade(game, threads=1)
    assert_identity(grade(game, threads=2))


@pytest.mark.parametrize(("opener", "total"), [("slate", 11283), ("adieu", 11815)])
def test_openers_on_the_real_list(opener, total):
    result = grade(review([opener, "sushi"]))
    assert result.par == 11219 / 3158
    assert result.turns[0].expected == total / 3158
    assert (result.turns[0].best, result.bot[0], result.bot[-1]) == ("tarse", "tarse", "sushi")


@pytest.mark.slow
@pytest.mark.parametrize("opener", ["babas", "zhuzh"])
def test_the_first_row_is_proven_however_many_words_it_leaves(opener):
    assert grade(review([opener], "drink")).turns[0].proven


@pytest.mark.parametrize(("guesses", "proven"), [(6, True), slow(7, False)])
def test_the_first_row_gets_more_work_where_a_book_gives_par(guesses, proven, monkeypatch):
    monkeypatch.setattr(grades, "budget_for", lambda position: 10**7)
    assert grade(review(["slant"], "sushi", max_guesses=guesses)).turns[0].proven == proven


def test_equally_good_guesses_are_both_best():
    for guess in ("smush", "swish"):
        turn = grade(review(["slant", "chore", guess], "sushi")).turns[-1]
        assert (turn.verdict, turn.best, turn.loss) == ("best", guess, 0)


def test_bits_and_groups():
    turn = grade(review(["blimp"], "hatch", FAMILY)).turns[0]
    assert turn.groups == (2, 1, 1, 1, 1)
    assert turn.bits_expected == pytest.approx(naive.entropy(turn.groups))
    assert 2**turn.bits_gained == pytest.approx(3)


def test_an_unfinished_game_does_not_depend_on_its_answer():
    one, other = (grade(review(["blimp"], answer, FAMILY)) for answer in ("catch", "hatch"))
    assert (one.turns, one.summary, one.bot) == (other.turns, other.summary, None)


@pytest.mark.parametrize(
    ("loss", "risk", "name"),
    [
        (0, 0, "best"),
        (0.02, 0, "excellent"),
        (-0.1, 0.5, "risky"),
        (-0.1, 0.0001, "excellent"),
        (0.1, 0.5, "blunder"),
    ],
)
def test_verdicts(loss, risk, name):
    assert verdict(loss, risk) == name


def test_a_bare_grid_cannot_be_graded():
    with pytest.raises(ScoredleError, match="without words"):
        grade(review_share("🟩🟩🟩🟩🟩", answer="drink"))


def test_the_line_is_familiar_play_from_the_players_opener():
    for words in ("slate round mound pound hound", "crane spilt guest fetus", "adieu story shock"):
        guesses = words.split()
        graded = grade(review(guesses))
        assert (graded.line[0], graded.line[-1]) == (guesses[0], guesses[-1])
        position = graded.position.history[1]
        for word in graded.line[1:]:
            assert word in {*guesses, *position.likely, hint(position).familiar.guess}
            position = position.after(word, naive.score(word, guesses[-1]))
    assert grade(review(["slant", "chore"], "sushi")).line is None  # it would give the answer away


def test_a_past_answer_is_noted_and_not_marked_down():
    days = {date(2024, 1, 1): "chore", date(2024, 1, 2): "sushi", date(2024, 1, 3): "slant"}
    guesses, puzzle = ["slant", "chore", "sushi"], puzzle_number(date(2024, 1, 2))
    dated = grade(review(guesses, puzzle=puzzle, calendar=Calendar(days)))
    assert [turn.past_answer for turn in dated.turns] == [None, date(2024, 1, 1), None]
    assert on_past_answers(dated) == "The NYT had already used CHORE (1 Jan 2024)."
    assert dated.skill == grade(review(guesses)).skill
    todays = review(guesses, calendar=Calendar(days, today=date(2024, 1, 3)))
    assert todays.turns[0].past_answer is None


@pytest.mark.slow
def test_the_typical_skill_is_that_of_other_games_of_the_crowd():
    tool = runpy.run_path(Path(__file__).parents[2] / "tools" / "measure_crowd_skill.py")
    typical = grade(review(["slant", "sushi"])).typical_skill
    assert tool["median_skill"](Mode.NORMAL, 150, seed=1) == pytest.approx(typical, abs=5)


def test_an_opener_is_ranked_among_those_whose_values_are_shipped(cli):
    assert (
        "CARET ranks 3rd of 14,855 openers." in cli("review caret cater --details --prior flat").out
    )
    assert re.search("SLATE ranks 3rd of 1,5.. popular", cli("review slate cater --details").out)
    assert cli("review caret cater --words original --json").json["opener_rank"] is None
