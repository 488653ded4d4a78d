import random
import re

import pytest

from scoredle import Boards, Dictionary, Position, grade, hint, nudges, review
from scoredle.hints.checks import check
from scoredle.hints.nudges import ladder
from scoredle.solver.limits import Limits
from scoredle.words.familiar import by_usage, familiar_words

import naive
from sweeps import slow

NYT = Dictionary.builtin()
COMMON = by_usage(NYT, familiar_words(NYT))
FAMILY = Position(clues=["ounce=NGGGN"])


def positions(mode, count):
    rng = random.Random(1)
    for answer in rng.sample(NYT.answers, count):
        position = Position(mode=mode).after("slate", naive.score("slate", answer))
        while not position.over:
            if position.likely_count < 40:
                yield position
            guess = rng.choice(position.likely)
            position = position.after(guess, naive.score(guess, answer))


def test_a_family_is_met_with_a_probe():
    situation, plan, letters, word = nudges(FAMILY)
    assert situation == "7 words left, 5 likely. They differ only in their 1st letter."
    assert plan.startswith("Probe:")
    named = {x.lower() for x in re.findall(r"\b[A-Z]\b", letters)}
    follower = next(w for w in COMMON if named <= set(w) and w not in FAMILY.likely)
    assert check(FAMILY, follower, Limits()).verdict in ("best", "excellent", "good")
    assert letters.endswith("The next nudge names a word.")
    assert word == "A good guess is BLIMP."


@pytest.mark.parametrize("mode", ["normal", "hard", slow("strict")])
@pytest.mark.parametrize("count", [2, slow(60)])
def test_only_the_last_nudge_names_a_word_and_none_misleads(mode, count):
    for position in positions(mode, count):
        *texts, last = nudges(position)
        steps, words = ladder(position, Limits()), [w for w in COMMON if w in position.legal]
        assert not re.search("[A-Z]{2}", " ".join(texts))
        assert "The next nudge" in texts[-1]
        assert ("gives away the answer" in texts[-1]) == (position.likely_count == 1)
        assert check(position, last[-6:-1], Limits()).verdict not in ("mistake", "blunder")
        likely = list(position.likely)
        for step, before in zip(steps, ["", *texts], strict=True):
            narrowed = list(filter(step.allows, likely))
            assert (
                len(narrowed) != 1 or "answer." in before or not re.search("Try|A good", step.text)
            )
            likely, words = narrowed, list(filter(step.allows, words))
            if "Try" in step.text and words:
                assert check(position, words[0], Limits()).verdict != "blunder"
        if "Probe:" in " ".join(texts):
            fitting = (w for w in position.likely if w in COMMON)
            assert all(check(position, w, Limits()).verdict != "good" for w in fitting)


def test_several_boards_and_the_start_have_a_ladder_too():
    first, letters, word = nudges(Boards(2, clues=["slant=GNNNN,NNNGN"]))
    assert first == "Board 2 is nearest: 210 words left, 67 likely."
    assert set(re.findall(r"\b[A-Z]\b", letters)) < set(word[-6:-1])
    assert list(nudges(Position()))[-1] == "A good guess is TRACE."


def test_a_check_agrees_with_the_review_and_names_no_other_word(cli):
    turn = grade(review(["ounce", "bunch", "lunch"])).turns[1]
    found = cli("hint ounce=NGGGN --check BUNCH --json").json
    assert (found["verdict"], found["loss"]) == (turn.verdict, turn.loss)
    assert re.findall("[A-Z]{2,}", found["text"]) == ["BUNCH"]
    assert "2nd letter must be U" in cli("hint ounce=NGGGN --check blimp --hard").out
    assert "not in the word list" in cli("hint --check zzzzz").err
    assert cli("hint --check crane --boards 2").status == 2


def test_the_flag_gives_the_first_nudges_and_nothing_else(cli):
    assert cli("hint ounce=NGGGN --nudge 2 --json").json == {"nudges": list(nudges(FAMILY))[:2]}
    assert cli("hint ounce=NGGGN --nudge 1").out == f"{next(nudges(FAMILY))}\n"
    assert cli("hint --nudge 0").status == 2


@pytest.mark.parametrize(
    ("line", "rows"), [("play --answer lunch", "ounce"), ("assist --no-spoilers", "ounce NGGGN")]
)
def test_a_check_plays_nothing(cli, line, rows):
    _, out, err = cli(line, stdin=f"{rows}\n/check\n/check bunch\n/nudge\n")
    assert "BUNCH would be a blunder" in out
    assert "They differ only" in out
    assert "as in /check" in err


def test_nudges_take_the_strategy_of_a_hint():
    position = Position(clues=["raise=NNNNN"])
    *_, last = nudges(position, strategy="entropy")
    assert last[-6:-1].lower() in {
        one.guess for one in hint(position, strategy="entropy").suggestions
    }


def test_the_first_nudge_against_the_adversary_says_how_soon_it_can_be_beaten(cli):
    out = cli("play --adversary", stdin="crane\nmoist\n/nudge\n").out
    assert "You can win with 3 more guesses." in out
