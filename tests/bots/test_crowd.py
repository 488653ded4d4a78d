import json
from datetime import date

import pytest

from scoredle import (
    Boards,
    Calendar,
    Dictionary,
    Position,
    Scoredle,
    ScoredleError,
    grade,
    review,
    share_text,
    simulate,
)
from scoredle.bots import crowd


def estimate(answer, mode="normal", guesses=(), **rules):
    end = review([*guesses, answer], mode=mode, **rules).position
    return crowd.estimate(end, answer)


def test_the_model_is_small_and_has_nothing_for_an_answer():
    model = json.loads(crowd.MODEL.read_text("utf-8"))
    assert sum(len(model[part]) for part in ("word", "probe", "slip")) <= 30
    assert set(model) == {"credit", "word", "probe", "slip", "openers"}
    assert len(model["openers"]) <= 100


def test_families_double_letters_and_odd_words_are_harder():
    easy, *others = (estimate(word).mean for word in ("train", "foyer", "mummy", "jazzy", "zoeae"))
    assert easy < 3.8
    assert min(others) > 4.4


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("answer", ["sushi", "hound", "adieu"])
def test_the_estimate_is_what_simulated_players_do(answer, mode):
    played = simulate(Position(mode=mode), "crowd", targets=[answer], games=400, seed=1)
    found = estimate(answer, mode)
    assert sum(found.distribution.values()) == pytest.approx(1)
    assert played.by_answer == {answer: pytest.approx(found.mean, abs=0.22)}
    for game in played.played[:40]:
        legal = Scoredle(answer, mode=mode)
        assert all(map(legal.test, game.guesses))


def test_beaten_counts_the_slower_and_half_the_equal():
    found = estimate("sushi", guesses=["slant", "chore", "swish"])
    shares = found.distribution
    assert found.beaten == pytest.approx(
        shares[4] / 2 + shares[5] + shares[6] + shares[7], abs=1e-4
    )
    lost = crowd.estimate(review(["slant"] * 6, "sushi").position, "sushi")
    assert lost.beaten == pytest.approx(shares[7] / 2, abs=1e-4)


def test_the_figure_depends_on_the_answer_and_the_rules_alone():
    first = estimate("sushi")
    crowd._crowd.cache_clear()
    estimate("drink")
    history = Dictionary.builtin().with_history()
    assert estimate("sushi", dictionary=history) == first != estimate("sushi", "hard")


@pytest.mark.parametrize("limit", [1, 2, 9, 10**6])
def test_any_limit_on_the_guesses(limit):
    shares = estimate("sushi", max_guesses=limit).distribution
    assert (sum(shares.values()), max(shares)) == (pytest.approx(1), min(limit, 20) + 1)


@pytest.mark.parametrize(("length", "answer"), [(4, "milk"), (8, "question")])
def test_other_lengths(length, answer):
    assert 2 < estimate(answer, dictionary=Dictionary.builtin("english", length)).mean < 7


def test_a_review_tells_of_the_crowd_only_once_the_game_is_over(cli):
    graded = grade(review(["slant", "chore", "sushi"]))
    sentence = f"Most players take about {graded.crowd.mean:.1f} guesses on this word."
    assert sentence in share_text(graded)
    assert sentence in cli("review slant chore sushi").out
    assert "estimate" in share_text(graded)
    assert cli("review slant=GNNNN chore=NYNNN --json").json["crowd"] is None
    assert cli("review slant chore --answer sushi --json").json["crowd"]["beaten"] is None
    for more in ("", "--share plain --with-grade"):
        assert "Most players" not in cli(f"review slant chore --answer sushi {more}").out


def test_there_is_no_crowd_on_a_users_list():
    own = Dictionary(["slant", "chore", "sushi"])
    assert grade(review(["chore", "sushi"], dictionary=own)).crowd is None
    for position in (Position(own), Boards(2)):
        with pytest.raises(ScoredleError, match="The crowd"):
            simulate(position, "crowd")


def test_the_coach_compares_on_the_same_answers(cli):
    cli("review slant chore sushi --date 2025-11-25 --save --counts")
    cli("review irate round drink --date 2025-12-24 --save --counts")
    report, means = cli("coach --json").json, [estimate(word).mean for word in ("sushi", "drink")]
    assert [month["crowd"] for month in report["months"]] == means
    assert report["crowd"] == pytest.approx(sum(means) / 2)
    assert "estimate" in cli("coach").out


def test_a_seed_repeats_a_simulation(cli):
    first, again, other = (
        cli(f"simulate --strategy crowd --games 50 --seed {seed} --json").json for seed in (1, 1, 2)
    )
    assert first == again != other
    assert (first["games"], first["by_answer"]) == (50, None)
    assert "~" in cli("simulate --strategy crowd --answer sushi --games 5").out


def test_the_crowd_goes_on_from_clues_after_an_opening_and_plays_past_puzzles():
    played = simulate(Position(clues=["xylyl=NNNNN"]), "crowd", opener="qajaq", games=5).played
    assert {game.guesses[0] for game in played} == {"qajaq"}
    days = {
        "since": (day := date(2025, 11, 25)),
        "until": day,
        "calendar": Calendar({day: "sushi"}),
    }
    assert simulate(strategy="crowd", seed=3, **days).played[0].answer == "sushi"
