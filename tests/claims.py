"""Checks of each claim in a reason, by rules that are written again here."""

import re

import pytest

from scoredle import Dictionary, Position

import naive


def letters_in(text):
    return re.findall(r"\b[a-z]\b", text.replace("a chance", ""))


def words_in(text):
    return [word.lower() for word in re.findall(r"\b[A-Z]{5}\b", text)]


def keeps_found_letters(position, word):
    return word in Position(position.dictionary, position.clues, mode="hard").legal


class Claims:
    """Each method checks the clause that its docstring matches. A reason has no other clauses."""

    def __init__(self, guess, better, evidence, position):
        self.position, self.guess, self.better = position, guess, better
        self.likely, self.chances = position.likely, position.probabilities
        self.evidence = list(evidence)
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

    def at_worst(self, count):
        """At worst it leaves (\\d+)"""
        assert max(map(len, naive.groups(self.guess, self.likely).values())) == int(count)

    def trap(self, rows):
        """with only (\\d) rows? left for them"""
        assert len(self.evidence) > int(rows) == self.position.guesses_left - 1
        for group in naive.groups(self.better, self.likely).values():
            shared = sum(len({word[place] for word in group}) == 1 for place in range(5))
            assert len(group) <= int(rows) or shared < 3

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

    def moved(self, letters):
        """tries ([A-Z, and]*) elsewhere"""
        for letter in letters_in(letters.lower()):
            places = [at for at in range(5) if self.better[at] == letter != self.guess[at]]
            shown = {tuple(naive.score(self.better, w)[at] for at in places) for w in self.evidence}
            assert letter in self.guess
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
    text = turn.reason
    assert set(words_in(text)) <= {*position.likely, turn.guess, turn.better}
    assert turn.better in {turn.best, turn.familiar_best} & set(words_in(text))
    if len(position.likely) <= 12 and turn.verdict != "illegal":
        assert set(words_in(text)) & set(position.likely) - {turn.guess}
    if turn.evidence:
        assert set(turn.evidence) <= set(position.likely)
        assert len(naive.groups(turn.guess, turn.evidence)) == 1
        assert len(naive.groups(turn.better, turn.evidence)) > 1
    check_clauses(text, Claims(turn.guess, turn.better, turn.evidence, position))


def check_clauses(text, claims):
    for name, claim in vars(type(claims)).items():
        if not name.startswith("_") and claim.__doc__:
            for found in re.finditer(claim.__doc__, text):
                claim(claims, *found.groups())
            text = re.sub(claim.__doc__, "", text)
    assert not re.sub(r"[A-Z]{5}|\band\b|[ ,.]", "", text)


def check_fault(text, guess, better, position):
    """The first half of a reason, which does not name the better word."""
    named = set(words_in(text)) - {guess}
    groups = naive.groups(guess, position.likely).values()
    evidence = next(group for group in groups if named <= set(group))
    check_clauses(text, Claims(guess, better, evidence, position))


class Merits:
    """The same for what is said of a drill's solution."""

    def __init__(self, word, position):
        self.word, self.likely, self.chances = word, position.likely, position.probabilities
        self.valid = position.valid
        self.sizes = sorted(map(len, naive.groups(word, position.likely).values()))

    def named(self, word):
        """The best familiar guess is ([A-Z]{5})"""
        assert word.lower() == self.word

    def unlikely(self, cannot):
        """(?:(cannot be the)|is an unlikely) answer, but it"""
        assert self.word not in self.likely
        assert (self.word not in self.valid) == bool(cannot)

    def only_word(self):
        """is the only likely word"""
        assert self.likely == (self.word,)

    def chance(self, percent):
        """has a chance of ([\\d.]+)% to win at once(?:. It also)?"""
        assert 100 * self.chances[self.word] == pytest.approx(float(percent), abs=0.5)

    def apart(self, count):
        """tells (?:the|all) (\\d+) likely words apart"""
        assert self.sizes == [1] * int(count)

    def splits(self, count, groups, most):
        """splits the (\\d+) likely words into (\\d+) groups, of (\\d+) words at most"""
        assert (sum(self.sizes), len(self.sizes), self.sizes[-1]) == (
            int(count),
            int(groups),
            int(most),
        )

    def doubles(self, letters, count):
        """It doubles (.*?), and .* a double letter in (?:every|(\\d+) of the) likely words?"""
        assert set(letters_in(letters.lower())) == {x for x in self.word if self.word.count(x) > 1}
        having = [word for word in self.likely if len(set(word)) < 5]
        assert len(having) == int(count or len(self.likely))

    def single(self):
        """It wastes no tile on a double letter"""
        assert len(set(self.word)) == 5


def check_merits(text, word, position):
    check_clauses(text, Merits(word, position))
