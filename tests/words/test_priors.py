from collections import Counter
from datetime import date

import pytest

from scoredle import Dictionary, Position, ScoredleError, WordListError, load_dictionary, review
from scoredle.words.dictionary import before_day
from scoredle.words.priors import MAX_TOTAL_WEIGHT

NYT = Dictionary.builtin()
HISTORY = NYT.with_history()
UNUSED = next(word for word, weight in HISTORY.prior.weights.items() if weight > 10)


@pytest.fixture
def load(tmp_path):
    def with_file(text, option="prior", **options):
        (tmp_path / "file.csv").write_text(text, "utf-8")
        return load_dictionary(**{option: tmp_path / "file.csv"}, **options)

    return with_file


@pytest.mark.parametrize(
    "text",
    [
        "crane 3\nslate 1\n",
        "word,count\nCrane,2\nslate,1\ncrane,1\nlantern,9\n",
        "wort;p\ncrane;0,75\nslate;0,25\n",
        'crane,"0,75"\nslate,"0,25"\n',
        "crane 7,5E-06\nslate 2,5e-6\n",
        "rank\tword\tscore\n1\tcrane\t75%\n2\tslate\t25%\n",
        "1,crane,30\n2,slate,10\n",
        "crane;3.000.000\nslate;1.000.000\n",
        "crane;1 500,75\nslate;500,25\n",
        "3 crane\n1 slate\n0 plumb\n",
        '{"crane": 0.3, "slate": 0.1}',
        '[{"id": 7, "word": "crane", "freq": 3}, {"id": 9, "word": "slate", "freq": 1}]',
        "WEIGHTS = {'crane': 3, 'slate': 1}",
    ],
)
def test_weights_as_people_write_them(load, text):
    dictionary = load(text)
    assert dictionary.answers == ("crane", "slate")
    assert dictionary.prior.weights == {"crane": 3, "slate": 1}
    assert len(dictionary) == len(NYT)


@pytest.mark.parametrize("weight", ["-1", "", "nan", "inf", "many", "1e99999"])
@pytest.mark.parametrize("separator", [",", " ", "\t"])
def test_bad_weights_name_their_line(load, weight, separator):
    with pytest.raises(WordListError, match="line 3: the weight of slate"):
        load(f"# mine\ncrane{separator}3\nslate{separator}{weight}\nplumb{separator}2\n")


def test_doubt_about_weights_is_named(load):
    with pytest.raises(WordListError, match="decimal mark"):
        load("crane;1,500\nslate;500\n")
    assert load("crane;1,500\nslate;500\n", decimal=".").prior.weights["crane"] == 3
    with pytest.raises(WordListError, match="may be column"):
        load("word,books,films\ncrane,3,1\nslate,1,5\n")
    assert load("crane,3,1\nslate,1,5\n", weight_column="3").prior.weights["slate"] == 5
    with pytest.raises(WordListError, match="line 1: the weight of crane is missing"):
        load("crane\nslate\n")


def test_rounding_is_reported_and_keeps_every_word():
    prior = NYT.with_prior({"crane": 2 / 3, "slate": 1 / 3, "plumb": 1e-30}).prior
    assert sum(prior.weights.values()) <= MAX_TOTAL_WEIGHT
    assert prior.weights["crane"] / prior.weights["slate"] == pytest.approx(2, rel=1e-6)
    assert prior.weights["plumb"] == 1
    assert "rounded" in prior.note
    assert "1 raised" in prior.note


@pytest.mark.parametrize("weight", [0, -1, float("nan"), float("inf")])
def test_the_library_refuses_bad_weights(weight):
    with pytest.raises(WordListError, match="positive"):
        NYT.with_prior({"crane": weight})


def test_history_follows_the_documented_shares():
    assert HISTORY.answers == NYT.answers
    assert "2025-09-29" in HISTORY.prior.note
    shares = Counter()
    for word, chance in Position(HISTORY).probabilities.items():
        shares[HISTORY.prior.weights[word]] += chance
    expected = [0.11, 19 / 233, 0.81]
    assert [share for _, share in sorted(shares.items())] == pytest.approx(expected, abs=0.015)
    with pytest.raises(ScoredleError, match="for the word list nyt"):
        Dictionary.builtin("original").with_history()


@pytest.mark.parametrize(
    "text",
    [
        "date,answer\n2026-01-02,{}\n2026-01-03,kefir\n",
        "1658;{};02.01.2026\n1659;kefir;03.01.2026\n",
        "date,answer\n46024,{}\n46025,kefir\n",
        "1/2/2026,{}\n1/3/2026,kefir\n",
        '"Friday, January 2nd, 2026",{}\n"Saturday, January 3rd, 2026",kefir\n',
        '{{"2026-01-02": "{}"}}',
    ],
)
def test_used_answers_count_from_the_day_after(load, text):
    dictionary = load(text.format(UNUSED), "used", prior="history")
    assert dictionary.prior.weights[UNUSED] == 2
    weights = [
        before_day(dictionary, date(2026, 1, day), UNUSED).prior.weights[UNUSED] for day in (2, 3)
    ]
    assert weights == [HISTORY.prior.weights[UNUSED], 2]


def test_a_dated_review_does_not_mark_down_its_own_answer():
    def weight(answer, dictionary, puzzle):
        return review([answer], None, dictionary, puzzle=puzzle).position.dictionary.prior.weights[
            answer
        ]

    assert weight("cigar", HISTORY, 0) > 10
    assert weight("cigar", HISTORY, None) == weight("cigar", HISTORY, 1700) == 2
    assert weight(UNUSED, NYT.with_history([UNUSED]), 1700) > 10
