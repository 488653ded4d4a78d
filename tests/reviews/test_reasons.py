"""Each reason is checked against the position, by rules that are written again here."""

import random
from itertools import islice

import pytest
from claims import check

from scoredle import Calendar, Dictionary, Position, grade, hint, load_dictionary, review
from scoredle.bots.crowd import crowd_for
from scoredle.reviews.captions import moral, on_line
from scoredle.reviews.grades import FINE, grade_within
from scoredle.reviews.habits import ADVICE, Habit
from scoredle.solver.limits import Limits
from scoredle.solver.table_cache import TableCache
from scoredle.words.familiar import familiar_words

import naive
from puzzle_server import FIRST, made_up_answers
from samples import MODES
from sweeps import slow

NYT = Dictionary.builtin()


FAMILIES = [[word for word in NYT.words if word[1:] == end] for end in ("ight", "atch", "ound")]


def small_list(seed, answers=25, others=60):
    """Real words, with a family among them, so that each kind of reason has its chance."""
    rng, family = random.Random(seed), FAMILIES[seed % 3]
    answers = [word for word in family if word in NYT.answers] + rng.sample(NYT.answers, answers)
    dictionary = Dictionary(family + rng.sample(NYT.words, others), answers)
    if seed % 4:
        return dictionary
    return dictionary.with_prior({word: rng.choice([1, 1, 9]) for word in answers})


def weak_rows(mode, seeds):
    for seed in seeds:
        rng, dictionary = random.Random(seed), small_list(seed)
        answer = rng.choice([w for w in dictionary.answers if w[1:] in ("ight", "atch", "ound")])
        position, guesses = Position(dictionary, mode=mode, max_guesses=4 + seed % 3), []
        while not position.over:
            pool = rng.choice(
                [position.valid, position.likely, position.legal, guesses or [answer]]
            )
            guesses.append(rng.choice(pool))
            position = position.after(guesses[-1], naive.score(guesses[-1], answer))
        graded = grade(
            review(guesses, answer, dictionary, mode=mode, max_guesses=position.max_guesses)
        )
        for turn, before in zip(graded.turns, position.history, strict=False):
            assert not before.clues or (turn.reason is None) == (turn.verdict in FINE[:2])
            if turn.reason:
                yield turn, before


def crowds_weak_rows(mode, seed):
    """From games on the real list. Each starts after an opener, whose grade takes long."""
    rng, tables = random.Random(seed), TableCache(expects_many=True)
    crowd, limits, common = crowd_for(NYT, ()), Limits(threads=1), load_dictionary(prior="common")
    while True:
        answer, position = rng.choice(NYT.answers), Position(mode=mode)
        while not position.over:
            opener = None if position.clues else rng.choice(["slate", "crane", "trace", "stare"])
            guess = opener or crowd.guess(position, rng)
            position = position.after(guess, naive.score(guess, answer))
        words = rng.choice([NYT, common])
        counted = review([clue.guess for clue in position.clues], answer, words, mode=mode)
        graded = grade_within(counted, 200_000_000, limits, tables)
        rows = zip(graded.turns, graded.position.history, strict=False)
        yield from ((turn, before) for turn, before in rows if turn.reason)


GAMES = (
    "tarse mummy pinch",
    "radio style stung",
    "syrup raise risen",
    "syrup clown abide",
    "point touch route",
    "point wring fling aging",
    "radio blank blast",
    "slant chore wimpy sushi",
    "score joust boast toast",
    "crane spilt guest fetus",
    "slate sixty round",
    "mummy crane sushi",
    "pouch steak trill minty fifty ditty",
)


# With these games, the two quick seeds show every habit.
@pytest.mark.parametrize("seeds", [(2, 7), slow(range(20))], ids=["sample", "all"])
def test_every_weak_row_has_a_reason_that_is_true(seeds):
    rows = [row for mode in MODES for row in weak_rows(mode, seeds)]
    for words in GAMES:
        graded = grade(review(words.split()))
        rows += zip(graded.turns, graded.position.history, strict=False)
    for turn, position in rows:
        if turn.reason:
            check(turn, position)
    habits = {turn.habit for turn, _ in rows}
    assert set(Habit) - habits == set(Habit) ^ set(ADVICE) == set()


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("count", [25, slow(1000)])
def test_every_claim_about_the_crowds_weak_rows_is_true(mode, count):
    for turn, position in islice(crowds_weak_rows(mode, count), count):
        check(turn, position)


def test_a_row_recommends_one_word_and_the_lesson_is_where_the_costliest_habit_began():
    graded = grade(review("slate round mound pound hound".split()))
    assert (graded.turns[2].better, graded.turns[2].best) == ("blimp", "bumph")
    assert "BUMPH" not in graded.turns[2].reason
    assert graded.turns[4].reason.startswith("HOUND won, but that was lucky.")
    assert max(graded.turns, key=lambda turn: turn.regret) == graded.turns[4]
    assert (graded.lesson.row, graded.lesson.text) == (3, graded.turns[2].reason)
    assert grade(review("lucky oxide feint fetch thief".split())).lesson.row == 4
    assert grade(review(["slant", "chore", "sushi"])).lesson is None


def test_a_likely_word_is_recommended_before_a_familiar_probe():
    assert (
        "TESTY could be the answer" in grade(review("crane spilt guest fetus".split())).lesson.text
    )


@pytest.mark.parametrize("last", ["slant", "fuzzy"])
def test_a_futile_guess_is_at_best_a_mistake(last):
    turn = grade(review(["slant", last], "sushi", max_guesses=2)).turns[1]
    assert turn.regret < 0.1
    assert (turn.verdict, turn.skill) == ("mistake", 64)


def test_an_opener_has_a_reason_only_if_it_is_a_mistake_and_counts_only_alone():
    fair, poor = (grade(review([word, "crane", "sushi"])) for word in ("audio", "mummy"))
    assert (fair.turns[0].verdict, fair.turns[0].reason) == ("fair", None)
    assert poor.turns[0].reason
    assert poor.skill == (poor.turns[1].skill + poor.turns[2].skill) // 2
    assert (alone := grade(review(["audio"]))).skill == alone.turns[0].skill < 99


def test_a_plural_is_called_one():
    reason = grade(review(["slant", "chore", "sighs", "sushi"])).turns[2].reason
    assert "unlikely answer, like nearly all plurals in S. SUSHI had a chance" in reason


@pytest.mark.parametrize("hurried", [True, slow(False)])
def test_a_past_answer_is_named_with_its_day(hurried):
    answers = made_up_answers(FIRST.replace(year=2022))
    calendar = Calendar({day: w for day, w in answers.items() if w not in ("sushi", "swish")})
    dictionary = NYT.with_history(calendar=Calendar({**calendar, max(calendar): "swish"}))
    game = review(["slant", "chore", "swish"], "sushi", dictionary, puzzle=400)
    turn = grade(game, stop=lambda: hurried).turns[2]
    assert f"it was the answer on {max(calendar)}" in turn.reason


@pytest.mark.parametrize("mode", MODES)
def test_the_familiar_guess_is_the_best_of_the_familiar_words(mode):
    for seed in range(5):
        position = Position(small_list(seed, 5, 10), mode=mode, max_guesses=3)
        twin = naive.BruteForce(mode, position.dictionary.prior.weights)
        facts = position.likely, position.legal, 3
        costs = {word: twin.forced(word, *facts) for word in position.likely}
        found = hint(position, top=1).familiar
        weight = sum(position.dictionary.weights(position.likely))
        assert costs[found.guess] == min(costs.values())
        assert (found.expected, found.proven) == (costs[found.guess][1] / weight, True)
        turn = grade(
            review(
                position.legal[:1],
                position.likely[-1],
                position.dictionary,
                mode=mode,
                max_guesses=3,
            )
        ).turns[0]
        assert turn.familiar_expected == found.expected


def test_what_is_familiar():
    assert {"crane", "rates"} <= familiar_words(NYT)
    assert not {"hiper", "pinol"} & familiar_words(NYT)
    assert familiar_words(NYT.with_answers(NYT.words, name="all")) == familiar_words(NYT)
    assert familiar_words(NYT.with_answers(["hiper"])) == {"hiper"}


@pytest.mark.parametrize("strategy", ["optimal", "entropy"])
def test_a_crude_word_loses_a_tie(strategy):
    position = Position(Dictionary(["bitch", "ditch"]))
    assert [one.guess for one in hint(position, strategy).suggestions] == ["ditch", "bitch"]


def test_an_everyday_word_is_not_blamed_for_being_off_the_first_list():
    words = load_dictionary(prior="common")
    graded = grade(review(["steam", "mound", "bumpy", "gummy"], None, words, mode="hard"))
    check(graded.turns[2], graded.position.history[2])
    assert "BUMPY had only a chance of 4.3% to win at once, as it is not on" in graded.lesson.text
    assert moral(graded).advice is None


def test_a_lesson_names_a_small_risk_that_costs_no_guesses():
    words = load_dictionary(prior="common")
    graded = grade(review(["point", "trade", "threw"], None, words, mode="hard"))
    assert moral(graded).heading == "Row 2 ran a small risk of losing."


@pytest.mark.parametrize("words", ["audio about amour amour afoul", "slate salad salon sally"])
def test_the_line_plays_what_its_rows_recommend(words):
    graded = grade(review(words.split(), None, load_dictionary(prior="common")))
    for row, turn in enumerate(graded.turns[1:], 1):
        if graded.line[:row] == tuple(words.split()[:row]) and turn.better:
            assert graded.line[row] == turn.better


def test_a_line_that_loses_says_so():
    words = load_dictionary(prior="common")
    graded = grade(review(["adieu", "faxed", "hazed"], None, words, mode="hard"))
    assert graded.line[-1] != "hazed"
    assert on_line(graded).endswith("though it loses this time")


def test_an_opener_counts_for_skill_only_by_itself():
    words = load_dictionary(prior="common")
    assert grade(review(["adieu", "guide"], None, words)).skill == 99
    assert grade(review(["adieu"], None, words)).skill < 90
