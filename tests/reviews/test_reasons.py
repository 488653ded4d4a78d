"""Each reason is checked against the position, by rules that are written again here."""

import random
import re

import pytest

from scoredle import Calendar, Dictionary, Position, grade, hint, review
from scoredle.reviews.reasons import ADVICE, Habit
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
            assert (turn.reason is None) == (turn.verdict in ("best", "excellent"))
            if turn.reason:
                yield turn, before


def mean_left(position, guess):
    chances = position.probabilities
    groups = [g for g in naive.groups(guess, position.likely).values() if g != [guess]]
    return sum(chances[word] * len(group) for group in groups for word in group)


def check(turn, position):
    text, guess, likely = turn.reason.lower(), turn.guess, position.likely
    named = {word.lower() for word in re.findall(r"\b[A-Z]{5}\b", turn.reason)}
    assert named <= {*likely, turn.best, turn.familiar_best}
    chances, played = position.probabilities, [clue.guess for clue in position.clues]
    assert (turn.habit == Habit.ILLEGAL) == (guess not in position.legal)
    assert turn.habit != Habit.REPEAT or guess in played
    if "fits the clues" in text:
        assert guess in position.valid
        assert 3 * chances.get(guess, 0) <= max(chances.values())
    if "could not be the answer" in text:
        assert guess not in position.valid
    if found := re.search(r"(\d+) ([a-z?]{5}) words \(.*\)(?: for (\d) rows?)?\. (\w+) (.*)", text):
        count, shape, rows, other, claim = found.groups()
        families = naive.groups(guess, likely).values() if rows else [likely]
        families = [
            [w for w in one if re.fullmatch(shape.replace("?", "."), w)] for one in families
        ]
        ways = int(count) if "all apart" in claim else int(claim.split()[3])
        assert any(len(f) == int(count) and len(naive.groups(other, f)) == ways for f in families)
        assert not rows or int(count) > int(rows) == position.guesses_left - 1
    if found := re.search(
        r"(\w+) leaves ([\d.]+) likely words on average, and yours ([\d.]+)\.$", text
    ):
        assert float(found[3]) == pytest.approx(mean_left(position, guess), abs=0.55)
        assert float(found[2]) == pytest.approx(mean_left(position, found[1]), abs=0.55)
        assert float(found[3]) > float(found[2]) >= 2
    if found := re.search(r"(\w+) settles the answer ([\d.]+)% .* yours ([\d.]+)%", text):
        for word, share in ((found[1], found[2]), (guess, found[3])):
            alone = (words[0] for words in naive.groups(word, likely).values() if len(words) == 1)
            assert float(share) == pytest.approx(100 * sum(map(chances.get, alone)), abs=0.51)
    if found := re.search(r"row (\d) had shown that the word has no (\w)\.", text):
        assert found[2] in position.clues[int(found[1]) - 1].guess
        assert found[2] in guess
        assert turn.habit == Habit.SLIP
    if found := re.search(r"spent (\d) tiles? on (.*), which you had found", text):
        kept = re.findall(r"\b\w\b", found[2])
        assert sum(map(guess.count, kept)) == int(found[1])
        assert all(letter in word for letter in kept for word in position.valid)
    if found := re.search(r"leaves out (\w), which (\d+) of", text):
        assert found[1] not in guess
        assert sum(found[1] in word for word in likely) == int(found[2])
    if found := re.search(r"^(\w) was (\d)\w+ in (\d+) of the likely words, and (\d)", text):
        assert sum(word[int(found[2]) - 1] == found[1] for word in likely) == int(found[3])
        assert guess[int(found[4]) - 1] == found[1]
    assert "must" not in text or turn.habit == Habit.ILLEGAL
    for letters, colour in re.findall(r"((?:\b\w\b(?:, | and )?)+) (?:was|were) ([a-z]+)", text):
        for letter in re.findall(r"\b\w\b", letters):
            places = [n for n in range(5) if guess[n] == letter]
            shown = [(clue.guess[n], clue.pattern[n]) for clue in position.clues for n in places]
            assert places
            assert colour != "grey" or not any(letter in word for word in position.valid)
            assert colour == "grey" or (letter, colour[0].upper()) in shown
    if found := re.search(r"it tests (\w)\b.* more than once", text):
        assert guess.count(found[1]) > 1
    if found := re.search(r"(?:only (\d+)|none) of the (\d+) likely words had (.*?)\.", text):
        letters = set(re.findall(r"\b\w\b", found[3]))
        assert letters <= set(guess)
        assert sum(bool(letters & set(word)) for word in likely) == int(found[1] or 0)
        assert int(found[2]) == len(likely)
    if found := re.search(r"cannot tell (.*) apart\. (\w+) (can)?", text):
        words = re.findall(r"\b[a-z]{5}\b", found[1])
        assert len(naive.groups(guess, words)) == 1
        assert not found[3] or len(naive.groups(found[2], words)) == len(words)
    if found := re.search(r"(\w+) had a better chance", text):
        assert chances[found[1]] > chances.get(guess, 0)


GAMES = (
    "tarse mummy pinch",
    "radio style stung",
    "syrup raise risen",
    "syrup clown abide",
    "point touch route",
    "point wring fling aging",
    "radio blank blast",
    "slant chore wimpy sushi",
)


# With these games, the two quick seeds show every habit.
@pytest.mark.parametrize("seeds", [(2, 7), slow(range(20))], ids=["sample", "all"])
def test_every_weak_row_has_a_reason_that_is_true(seeds):
    habits = set()
    for words in GAMES:
        graded = grade(review(words.split()))
        check(graded.turns[-2], graded.position.history[-3])
        habits.add(graded.turns[-2].habit)
    for mode in MODES:
        for turn, position in weak_rows(mode, seeds):
            check(turn, position)
            habits.add(turn.habit)
            assert position.clues or turn.habit not in (Habit.TRAP, Habit.GAMBLE)
    assert set(Habit) - habits == set(Habit) ^ set(ADVICE) == set()


def test_tiles_that_are_spent_on_greens_are_named_before_a_small_family():
    turn = grade(review("point wring fling axing aging".split())).turns[2]
    assert turn.reason.startswith("It spent 3 tiles on I, N and G, which you had found already")


def test_a_plural_is_called_one():
    reason = grade(review(["slant", "chore", "sighs", "sushi"])).turns[2].reason
    assert "unlikely answer, like nearly all plurals in S. Likely: " in reason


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
