"""Each reason is checked against the position, by rules that are written again here."""

import random
import re
from itertools import islice

import pytest

from scoredle import Calendar, Dictionary, Position, grade, hint, load_dictionary, review
from scoredle.bots.crowd import crowd_for
from scoredle.reviews.captions import moral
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


def letters_in(text):
    return re.findall(r"\b[a-z]\b", text.replace("a chance", ""))


def words_in(text):
    return [word.lower() for word in re.findall(r"\b[A-Z]{5}\b", text)]


def keeps_found_letters(position, word):
    return word in Position(position.dictionary, position.clues, mode="hard").legal


class Claims:
    """Each method checks the clause that its docstring matches. A reason has no other clauses."""

    def __init__(self, turn, position):
        self.position, self.guess, self.better = position, turn.guess, turn.better
        self.likely, self.chances = position.likely, position.probabilities
        self.evidence = list(turn.evidence)
        self.tried = {letter for clue in position.clues for letter in clue.guess}

    def share(self, letter):
        return sum(letter in word for word in self.likely) / len(self.likely)

    def is_grey(self, letter):
        shown = [
            c.pattern[n] for c in self.position.clues for n in range(5) if c.guess[n] == letter
        ]
        return set(shown) == {"N"}

    def lucky(self):
        """won, but that was lucky"""
        assert self.chances.get(self.guess, 0) < 1

    def illegal(self):
        """breaks a rule: [^.]*"""
        assert self.guess not in self.position.legal

    def legal(self):
        """keeps to the rules"""
        assert self.better in self.position.legal

    def repeat(self):
        """had been played already(?:, so it could not be the answer)?"""
        assert self.guess in [clue.guess for clue in self.position.clues]

    def ruled_out(self, row, fact):
        """could not be the answer: row (\\d) had shown that ([^.]*)"""
        clue = self.position.clues[int(row) - 1]
        fitting = Position(self.position.dictionary, [clue]).valid
        letter = fact[-1].lower()
        if found := re.fullmatch(r"the (\d).. letter is( not)? .", fact):
            holds = lambda word: (word[int(found[1]) - 1] == letter) != bool(found[2])  # noqa: E731
        elif " no " in fact:
            holds = lambda word: word.count(letter) < self.guess.count(letter)  # noqa: E731
        else:
            holds = lambda word: word.count(letter) > self.guess.count(letter)  # noqa: E731
        assert all(map(holds, fitting))
        assert not holds(self.guess)
        assert self.better in self.position.valid

    def unlikely(self, plural, past):
        """fits the clues, but is an unlikely answer(, like .* in S)?(, like .* in ED)?"""
        assert self.guess in set(self.position.valid) - set(self.likely)
        assert self.guess.endswith("s" if plural else "ed" if past else "")

    def chance(self, only, percent):
        """had (only )?a chance of ([\\d.]+)% to win at once"""
        chance = self.chances[self.guess if only else self.better]
        assert 100 * chance == pytest.approx(float(percent), abs=0.5)
        assert self.chances[self.better] > self.chances.get(self.guess, 0)

    def added(self):
        """as it is not on Wordle's first list of answers"""
        first = Dictionary.builtin("original").answers
        assert self.guess not in first
        assert self.better in first

    def could_win(self):
        """could be the answer"""
        assert self.better in self.likely
        assert self.guess not in self.likely

    def only_word(self):
        """was the only likely word"""
        assert self.likely == (self.better,)

    def together(self, names):
        """cannot tell ([A-Z]{5} from [A-Z]{5}|[^.]*? apart)"""
        assert sorted(words_in(names)) == sorted(self.evidence)

    def leaves(self, count, names):
        """could leave (?:([\\d,]+) likely words, such as )?((?:[A-Z]{5}(?:, | and )?)*[A-Z]{5})"""
        named = set(words_in(names))
        (group,) = (g for g in naive.groups(self.guess, self.likely).values() if named <= set(g))
        assert len(group) == (int(count.replace(",", "")) if count else len(named))

    def trap(self, rows):
        """with only (\\d) rows? left for them"""
        assert len(self.evidence) > int(rows) == self.position.guesses_left - 1

    def keeps(self):
        """keeps every letter that you had found"""
        assert keeps_found_letters(self.position, self.guess)
        assert not keeps_found_letters(self.position, self.better)

    def grey(self, letters):
        """plays the grey (.*?) again"""
        assert all(x in self.guess and self.is_grey(x) for x in letters_in(letters.lower()))
        assert not any(map(self.is_grey, self.better))

    def double(self, letters):
        """tests ([A-Z, and]*) more than once"""
        assert all(self.guess.count(letter) > 1 for letter in letters_in(letters.lower()))
        assert len(set(self.better)) == 5

    def rare(self, letters):
        """tests ([A-Z, and]*), which few likely words have"""
        assert all(x in self.guess and self.share(x) < 0.101 for x in letters_in(letters.lower()))
        assert all(self.share(letter) > 0.099 for letter in set(self.better) - self.tried)

    def vowels(self, count):
        """tests (\\d) new vowels"""
        ours, others = (len(set(w) & set("aeiou") - self.tried) for w in (self.guess, self.better))
        assert ours == int(count) > others

    def telling(self, letters):
        """tests ((?:[A-Z](?:, | and ))*[A-Z])\\b"""
        for letter in letters_in(letters.lower()):
            place = [at for at in range(5) if self.better[at] == letter]
            shown = {tuple(naive.score(self.better, w)[at] for at in place) for w in self.evidence}
            assert letter not in self.guess
            assert len(shown) > 1

    def splits(self, count):
        """tells those words apart|splits those words into (\\d+) groups"""
        assert len(naive.groups(self.better, self.evidence)) == int(count or len(self.evidence))

    def at_most(self, count):
        """never leaves more than ([\\d,]+) likely words?"""
        most = max(map(len, naive.groups(self.better, self.likely).values()))
        assert most == int(count.replace(",", "")) < len(self.evidence)

    def easier(self, mode):
        """is easier to go on from(?: in (\\w+) mode)?"""
        assert (mode or "normal") == self.position.mode


def check(turn, position):
    claims, text = Claims(turn, position), turn.reason
    assert set(words_in(text)) <= {*position.likely, turn.guess, turn.better}
    assert turn.better in {turn.best, turn.familiar_best} & set(words_in(text))
    if len(position.likely) <= 12 and turn.verdict != "illegal":
        assert set(words_in(text)) & set(position.likely) - {turn.guess}
    if turn.evidence:
        assert set(turn.evidence) <= set(position.likely)
        assert len(naive.groups(turn.guess, turn.evidence)) == 1
        assert len(naive.groups(turn.better, turn.evidence)) > 1
    for name, claim in vars(Claims).items():
        if not name.startswith("_") and claim.__doc__:
            for found in re.finditer(claim.__doc__, text):
                claim(claims, *found.groups())
            text = re.sub(claim.__doc__, "", text)
    assert not re.sub(r"[A-Z]{5}|\band\b|[ ,.]", "", text), turn.reason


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
