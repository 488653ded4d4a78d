"""Why a guess was worse than another, in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from scoredle.game.position import Position, groups_after, word_sets
from scoredle.phrases import listing, ordinal, percent, plural
from scoredle.reviews.situations import (
    VOWELS,
    family_of,
    grey_letters,
    has_double,
    keeps_lit_letters,
    shape_of,
    untried,
    why_ruled_out,
)
from scoredle.rules.clues import best_colours, tiles
from scoredle.rules.letters import letters_of
from scoredle.rules.modes import Mode, why_illegal
from scoredle.rules.patterns import CORRECT, MISPLACED, WRONG, is_win, partition
from scoredle.solver.bounds import Value
from scoredle.words.builtin import LIST_NAMES
from scoredle.words.familiar import is_rare

SHOWN_RISK = 0.01  # up to here a guess may still be called good
NOTABLE_RISK = 0.001  # a smaller share of the games means nothing to a player

_NAMED = 4  # words in a sentence
_FEW = 6  # words left, among which a guess should try to win
_RARE, _COMMON = 0.1, 0.2  # of the words left have such a letter


class Habit(StrEnum):
    ILLEGAL = "breaking the mode's rules"
    REPEAT = "repeating a word"
    SLIP = "overlooking a clue"
    UNLIKELY = "guessing unlikely answers"
    PROBE = "probing when guessing was better"
    GAMBLE = "gambling on one of a family"
    TRAP = "leaving a family too large"
    GREENS = "replaying greens instead of probing"
    YELLOWS = "chasing yellows instead of probing"
    KNOWN = "spending letters already known"
    DOUBLE = "doubling a letter too soon"
    OPENER = "opening with a weak word"
    RARE = "testing rare letters"
    VOWELS = "testing vowels when consonants were needed"
    COMMON = "leaving out a common letter"
    PLACE = "putting a letter in an unlikely place"
    SPLIT = "splitting the words poorly"


SLIPS = Habit.ILLEGAL, Habit.REPEAT, Habit.SLIP  # the player knows better already

ADVICE = {
    Habit.ILLEGAL: "Keep every green in place, and use every yellow again.",
    Habit.REPEAT: "Look over your rows before you press Enter.",
    Habit.SLIP: "Before you press Enter, check your word against the grey keys and each yellow.",
    Habit.UNLIKELY: "When several words fit, play the everyday one, not a plural or past tense.",
    Habit.PROBE: "With only a few words left, play one that could be the answer.",
    Habit.GAMBLE: "When many words differ in one place, test several of their letters at once.",
    Habit.TRAP: "Before you lock in greens, count the words that would share them.",
    Habit.GREENS: "A green tells nothing twice. While several words fit, try new letters there.",
    Habit.YELLOWS: "While many words fit, leave your yellows for a row and try five new letters.",
    Habit.KNOWN: "Drop grey letters, and move each yellow to a new place.",
    Habit.DOUBLE: "While many words are left, play different letters.",
    Habit.OPENER: "Open with common letters, as in {opener}.",
    Habit.RARE: "Think of a few words that fit, and test the letters that they have.",
    Habit.VOWELS: "Once you have found a vowel, spend your tiles on consonants.",
    Habit.COMMON: "Try the commonest letters that are still untried before any others.",
    Habit.PLACE: "Put each letter where it stands in most of the words that you can think of.",
    Habit.SPLIT: "With a few words left, list them, and play one that tells the rest apart.",
}


class Reason(NamedTuple):
    """The `fault` singles out no better guess, so a player can try again. The `remedy` may."""

    habit: Habit
    fault: str
    remedy: str = ""

    @property
    def text(self) -> str:
        return f"{self.fault} {self.remedy}".strip()


def explain(position: Position, played: Value, better: Value) -> Reason:
    """The first reason that holds. `better` is a legal guess that costs less, if any does."""
    pair = _Comparison(position, played, better)
    checks = (
        pair.illegal,
        pair.repeat,
        pair.slip,
        pair.unlikely,
        pair.probe,
        pair.gamble,
        pair.kept_letters,
        pair.trap,
        pair.known_letters,
        pair.double_letter,
        pair.rare_letters,
        pair.vowels,
        pair.common_letter,
        pair.place,
    )
    reason = next(filter(None, (check() for check in checks)), None) or pair.split()
    is_opener = not position.clues and reason.habit not in (Habit.UNLIKELY, Habit.PROBE)
    return reason._replace(habit=Habit.OPENER) if is_opener else reason


class _Comparison:
    def __init__(self, position: Position, played: Value, better: Value) -> None:
        self._position, self._chances = position, position.probabilities
        self._played, self._better = played, better
        self._guess, self._other = played.guess, better.guess
        self._capitals = position.dictionary.capitals
        self._other_name = self._capitals(better.guess)
        self._ruled_out = why_ruled_out(position, played.guess)
        self._new, self._others_new = untried(position, self._guess), untried(position, self._other)

    def illegal(self) -> Reason | None:
        position = self._position
        fault = why_illegal(
            self._guess, position.clues, position.mode, position.dictionary.lexicon.spelling
        )
        return Reason(Habit.ILLEGAL, f"{fault}.") if fault else None

    def repeat(self) -> Reason | None:
        if all(clue.guess != self._guess for clue in self._position.clues):
            return None
        return Reason(Habit.REPEAT, "It had been played already, so it could tell nothing.")

    def slip(self) -> Reason | None:
        """A word that was meant to fit the clues. A probe may have a grey letter to fill it out."""
        is_forced = self._position.mode is not Mode.NORMAL
        is_try = keeps_lit_letters(self._position, self._guess) and not is_forced
        has_grey = grey_letters(self._position, self._guess)
        if not self._ruled_out or not (is_try or ((has_grey or is_forced) and self._should_win)):
            return None
        return Reason(Habit.SLIP, f"It could not be the answer: {self._ruled_out}.", self._instead)

    def unlikely(self) -> Reason | None:
        chance, best = self._chances.get(self._guess, 0), self._chances.get(self._other, 0)
        if best < _RARE or chance > best / 3 or self._ruled_out:
            return None
        remedy = f"Likely: {self._named(self._chances, self._other)}."
        if chance:
            remedy = (
                f"{self._other_name} had a {percent(best)} chance, and yours {percent(chance)}."
            )
        fault = f"It fits the clues, but is an unlikely answer{self._why_unlikely()}."
        return Reason(Habit.UNLIKELY, fault, remedy)

    def probe(self) -> Reason | None:
        if not (self._ruled_out and self._should_win):
            return None
        return Reason(Habit.PROBE, f"It could not be the answer: {self._ruled_out}.", self._instead)

    def gamble(self) -> Reason | None:
        family = family_of(self._position, self._guess)
        groups = len(partition(self._other, family))
        if groups <= len(partition(self._guess, family)):
            return None
        splits = (
            "tells them all apart" if groups == len(family) else f"splits them into {groups} groups"
        )
        fault = f"It gambled on one of {self._family(family)}."
        return Reason(Habit.GAMBLE, fault, f"{self._other_name} {splits}.")

    def kept_letters(self) -> Reason | None:
        colours = best_colours(self._position.clues)
        kept = [x for x in letters_of(self._guess) if colours.get(x, WRONG) != WRONG]
        is_probe = not keeps_lit_letters(self._position, self._other)
        if not (kept and is_probe) or len(self._others_new) <= len(self._new):
            return None
        if not keeps_lit_letters(self._position, self._guess):
            return None
        spent = f"{plural(len(kept), 'tile')} on {self._letters(dict.fromkeys(kept))}"
        tests = f"only {plural(len(self._new), 'new letter')}" if self._new else "no new letter"
        fault = f"It spent {spent}, which you had found already, and so tested {tests}."
        habit = Habit.GREENS if CORRECT in map(colours.get, kept) else Habit.YELLOWS
        return Reason(habit, fault, self._tests(self._others_new))

    def trap(self) -> Reason | None:
        position, rows = self._position, self._position.guesses_left - 1
        is_slower = self._played.cost.total > self._better.cost.total
        risk = self._better.cost.win_chance - self._played.cost.win_chance
        if risk < (SHOWN_RISK if is_slower else NOTABLE_RISK) or not position.clues or not rows:
            return None
        for group in sorted(self._groups, key=len, reverse=True):
            is_family = shape_of(group).count("?") <= position.dictionary.length // 2
            splits = len(partition(self._other, group))
            if len(group) > rows and is_family and splits > 1:
                fault = f"It could leave {self._family(group)} for {plural(rows, 'row')}."
                return Reason(
                    Habit.TRAP, fault, f"{self._other_name} splits them into {splits} groups."
                )
        return None

    def known_letters(self) -> Reason | None:
        spent = list(self._spent(self._guess))
        if len(spent) <= len(list(self._spent(self._other))) or not self._leaves_more:
            return None
        facts = []
        for colour in dict.fromkeys(colour for _, colour in spent):
            letters = list(dict.fromkeys(letter for letter, own in spent if own == colour))
            facts.append(f"{self._letters(letters)} {'were' if letters[1:] else 'was'} {colour}")
        fault = f"It spent {plural(len(spent), 'tile')} on what was known: {'; '.join(facts)}."
        return Reason(Habit.KNOWN, fault, self._words_left)

    def double_letter(self) -> Reason | None:
        doubled = [letter for letter in self._new if letters_of(self._guess).count(letter) > 1]
        if not doubled or has_double(self._other) or not self._leaves_more:
            return None
        fault = f"It tests {self._letters(doubled)} more than once."
        return Reason(Habit.DOUBLE, fault, self._words_left)

    def rare_letters(self) -> Reason | None:
        rare = [x for x in self._new if self._share(x) < _RARE and x not in self._others_new]
        if not (rare and self._missed and self._leaves_more):
            return None
        having = self._count_having(rare)
        few = f"{f'Only {having:,}' if having else 'None'} of the {len(self._chances):,}"
        fault = f"{few} likely words had {self._letters(rare, 'or')}."
        return Reason(Habit.RARE, fault, self._tests(self._missed))

    def vowels(self) -> Reason | None:
        ours, others = ([x for x in new if x in VOWELS] for new in (self._new, self._others_new))
        colours = best_colours(self._position.clues)
        is_found = any(colours.get(vowel, WRONG) != WRONG for vowel in VOWELS)
        consonants = [x for x in self._others_new if x not in VOWELS and x not in self._new]
        if len(ours) <= max(len(others), 0 if is_found else 2) or not consonants:
            return None
        fault = f"It tests {plural(len(ours), 'new vowel')}, when consonants would have told more."
        return Reason(Habit.VOWELS, fault, self._tests(consonants)) if self._leaves_more else None

    def common_letter(self) -> Reason | None:
        """The one whose colour was hardest to foresee, if that of all its own was easier."""
        doubt = {x: min(self._share(x), 1 - self._share(x)) for x in self._missed + self._new}
        missed = max(self._missed, key=doubt.__getitem__, default=None)
        own = [doubt[letter] for letter in self._new if letter not in self._others_new]
        if not missed or doubt[missed] <= min(own, default=0) or not self._is_wide_open:
            return None
        having = f"{self._count_having([missed]):,} of the {len(self._chances):,} likely words"
        fault = f"It leaves out {self._capitals(missed)}, which {having} had."
        return Reason(Habit.COMMON, fault, self._tests(self._missed))

    def place(self) -> Reason | None:
        counts = Counter(tile for word in self._chances for tile in enumerate(letters_of(word)))
        ours = {letter: place for place, letter in enumerate(letters_of(self._guess))}
        moves = [
            (counts[place, letter] - counts[ours[letter], letter], place, letter)
            for place, letter in enumerate(letters_of(self._other))
            if letters_of(self._guess).count(letter) == 1
        ]
        gain, place, letter = max(moves, default=(0, 0, ""))
        if gain < _RARE * len(self._chances) or not self._is_wide_open:
            return None
        name, there = self._capitals(letter), f"{ordinal(place + 1)} in {counts[place, letter]:,}"
        fault = f"{name} was {there} of the likely words, and {ordinal(ours[letter] + 1)} in "
        fault += f"{counts[ours[letter], letter] or 'none'}."
        return Reason(Habit.PLACE, fault, f"{self._other_name} has {name} in the likelier place.")

    def split(self) -> Reason:
        likeliest = sorted(
            self._groups, key=lambda words: -sum(map(self._chances.__getitem__, words))
        )
        group = next((words for words in likeliest if len(partition(self._other, words)) > 1), [])
        if self._leaves_more and len(group) > 2 * _NAMED:
            fault = f"It could leave {len(group):,} likely words together."
            return Reason(Habit.SPLIT, fault, self._words_left)
        chance, best = self._chances.get(self._guess, 0), self._chances.get(self._other, 0)
        if best > chance and not self._leaves_more:
            fault = f"It had {f'a {percent(chance)}' if chance else 'no'} chance to win at once."
            remedy = f"{self._other_name} had a better chance: {percent(best)}."
            return Reason(Habit.UNLIKELY if chance else Habit.PROBE, fault, remedy)
        if group:
            ways = len(partition(self._other, group))
            splits = "can" if ways == len(group) else f"splits them into {ways} groups"
            fault = f"It cannot tell {self._named(group)} apart."
            return Reason(Habit.SPLIT, fault, f"{self._other_name} {splits}.")
        fault = "The words that it leaves are hard to tell apart."
        return Reason(Habit.SPLIT, fault, f"Those that {self._other_name} leaves are easier.")

    @cached_property
    def _groups(self) -> list[list[str]]:
        return self._groups_of(self._guess)

    @cached_property
    def _missed(self) -> list[str]:
        """The common letters that only the better guess tests."""
        return [x for x in self._others_new if x not in self._new and self._share(x) >= _COMMON]

    @cached_property
    def _mean_sizes(self) -> list[float]:
        """The likely words that each guess leaves on average, to the tenth that is shown."""
        return [
            round(sum(self._chances[word] * len(group) for group in groups for word in group), 1)
            for groups in (self._groups, self._groups_of(self._other))
        ]

    @property
    def _leaves_more(self) -> bool:
        return self._mean_sizes[0] > self._mean_sizes[1]

    @property
    def _is_wide_open(self) -> bool:
        """With fewer words, naming them says more than counting their letters."""
        return self._leaves_more and len(self._chances) > 2 * _FEW

    @property
    def _should_win(self) -> bool:
        is_close = len(self._chances) <= _FEW or self._position.guesses_left == 1
        return is_close and self._other in self._chances

    @property
    def _instead(self) -> str:
        if not self._should_win:
            return self._words_left if self._leaves_more else f"{self._other_name} was better."
        if len(self._chances) == 1:
            return f"Only {self._other_name} was likely."
        return f"One of {self._named(self._chances, self._other, 'or')} could have won."

    @property
    def _words_left(self) -> str:
        ours, others = self._mean_sizes
        if others < 2:  # a fraction of a word means nothing to a player
            settled = (self._chance_to_settle(word) for word in (self._other, self._guess))
            theirs, yours = map(percent, settled)
            if theirs == yours:
                return f"{self._other_name} leaves fewer words."
            return f"{self._other_name} settles the answer {theirs} of the time, and yours {yours}."
        digits = 0 if others >= 10 and ours - others > 1 else 1
        return (
            f"{self._other_name} leaves {others:,.{digits}f} likely words on average, "
            f"and yours {ours:,.{digits}f}."
        )

    def _chance_to_settle(self, guess: str) -> float:
        groups = self._groups_of(guess)
        return 1 - sum(self._chances[word] for words in groups if words[1:] for word in words)

    def _share(self, letter: str) -> float:
        return self._count_having([letter]) / len(self._chances)

    def _count_having(self, letters: list[str]) -> int:
        """How many of the likely words have any of these letters."""
        index, lacking = (
            self._position.dictionary.lexicon.index,
            word_sets(self._position).candidates,
        )
        for letter in letters:
            lacking &= index.not_contains[letter]
        return len(self._chances) - lacking.bit_count()

    def _tests(self, letters: list[str]) -> str:
        return f"{self._other_name} tests {self._letters(letters)}."

    def _groups_of(self, guess: str) -> list[list[str]]:
        groups = groups_after(self._position, guess)
        return [list(words) for pattern, words in groups.items() if not is_win(pattern)]

    def _spent(self, guess: str) -> Iterator[tuple[str, str]]:
        """For each tile whose colour an earlier row had shown, its letter and that colour."""
        position, colours = self._position, best_colours(self._position.clues)
        is_free = position.mode is Mode.NORMAL and guess not in self._chances
        for place, letter in enumerate(letters_of(guess)):
            here = {tiles(clue)[place] for clue in position.clues}
            if colours.get(letter) == WRONG:
                yield letter, "grey"
            elif (letter, MISPLACED) in here:
                yield letter, "yellow in that place"
            elif (letter, CORRECT) in here and is_free:
                yield letter, "green"

    def _why_unlikely(self) -> str:
        dictionary, word = self._position.dictionary, self._guess
        history = dictionary.lexicon.history
        if history and (day := history.last_use(word)):
            return f": it was the answer on {day}"
        if (
            word in self._chances
            or dictionary.name not in LIST_NAMES
            or dictionary.name == "english"
        ):
            return ""
        if word.endswith("s") and not word.endswith(("ss", "us", "is")):
            return ", like nearly all plurals in S"
        if word.endswith("ed") and not word.endswith("eed"):
            return ", like most past tenses in ED"
        return ""

    def _family(self, words: list[str]) -> str:
        shape = self._capitals("".join(shape_of(words)))
        return f"{len(words):,} {shape} words ({self._named(words)})"

    def _named(self, words: Iterable[str], first: str = "", conjunction: str = "and") -> str:
        dictionary = self._position.dictionary
        ordered = sorted(words, key=lambda word: (word != first, is_rare(dictionary, word)))
        names = list(map(self._capitals, ordered))
        more = len(names) - _NAMED
        return listing(names if more < 2 else [*names[:_NAMED], f"{more:,} more"], conjunction)

    def _letters(self, letters: Iterable[str], conjunction: str = "and") -> str:
        return listing(map(self._capitals, letters), conjunction)
