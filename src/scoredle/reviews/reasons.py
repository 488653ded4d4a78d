"""Why a guess was worse than another.

A reason gives the evidence: the words that the guess could not tell apart, or the chance to win at
once that it gave up.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from scoredle.game.position import Position, groups_after
from scoredle.phrases import listing, percent, plural
from scoredle.reviews.habits import FEW, NOTABLE_RISK, Habit, habit_of_no_win, habit_of_split
from scoredle.reviews.luck import prospects
from scoredle.reviews.situations import why_ruled_out
from scoredle.rules.letters import letters_of
from scoredle.rules.modes import Mode, why_illegal
from scoredle.rules.patterns import partition
from scoredle.solver.bounds import Value
from scoredle.words.builtin import NYT_LISTS
from scoredle.words.familiar import by_usage
from scoredle.words.priors import COMMON

_ALL_NAMED, _EXAMPLES = 6, 3  # words in a sentence
_CLEARLY_MORE = 1.25  # times as many words


class Reason(NamedTuple):
    """The `fault` singles out no better guess, so a player can try again. The `remedy` does.

    The `evidence` is likely words that the guess leaves together, and the better one does not.
    """

    habit: Habit
    fault: str
    remedy: str
    evidence: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return f"{self.fault} {self.remedy}"


def explain(position: Position, played: Value, better: Value, has_won: bool = False) -> Reason:
    """`better` is a legal guess that costs less, unless the one that was played is illegal."""
    reason = _Comparison(position, played, better).reason()
    if has_won:
        lucky = f"{position.dictionary.capitals(played.guess)} won, but that was lucky."
        reason = reason._replace(fault=f"{lucky} {reason.fault}")
    is_opener = not position.clues and reason.habit not in (Habit.UNLIKELY, Habit.PROBE)
    return reason._replace(habit=Habit.OPENER) if is_opener else reason


def merits(position: Position, word: str) -> str:
    """What a good guess does, with no other to compare it to."""
    chances, groups = position.probabilities, groups_after(position, word)
    name, count = position.dictionary.capitals(word), len(chances)
    if word not in chances:
        fact = "cannot be the answer" if why_ruled_out(position, word) else "is an unlikely answer"
        start = f"{name} {fact}, but it"
    elif count == 1:
        return f"{name} is the only likely word."
    elif position.guesses_left == 1:
        return f"{name} has {_a_chance(chances[word])} to win at once."
    else:
        start = f"{name} has {_a_chance(chances[word])} to win at once. It also"
    if len(groups) == count:
        return f"{start} tells {'the' if count == 2 else 'all'} {count:,} likely words apart."
    largest = plural(max(map(len, groups.values())), "word")
    split = f"splits the {count:,} likely words into {len(groups):,} groups"
    return f"{start} {split}, of {largest} at most."


class _Comparison:
    def __init__(self, position: Position, played: Value, better: Value) -> None:
        self._position, self._chances = position, position.probabilities
        self._played, self._better = played, better
        self._guess, self._other = played.guess, better.guess
        self._capitals = position.dictionary.capitals
        self._name, self._other_name = map(self._capitals, (played.guess, better.guess))

    def reason(self) -> Reason:
        position = self._position
        spelling = position.dictionary.lexicon.spelling
        if fault := why_illegal(self._guess, position.clues, position.mode, spelling):
            remedy = f"{self._other_name} keeps to the rules."
            return Reason(Habit.ILLEGAL, f"{self._name} breaks a rule: {fault}.", remedy)
        excess = self._excess_by_group()
        told_apart = [group for group in excess if len(partition(self._other, group)) > 1]
        gain = self._chances.get(self._other, 0) - self._chances.get(self._guess, 0)
        is_decisive = position.guesses_left == 1 or gain >= math.fsum(excess.values())
        if gain > 0 and (is_decisive or not told_apart):
            return self._no_win()
        if told_apart:
            return self._split(max(told_apart, key=excess.__getitem__))
        return self._hard_to_follow(max((one for one in excess if one != (self._guess,)), key=len))

    def _excess_by_group(self) -> dict[tuple[str, ...], float]:
        """For each group of the guess, about how many more guesses it takes than after the other.

        A win counts as a word that is left alone, so that only the splitting is compared.
        """
        position, to_go = self._position, dict[str, float]()
        for pattern, prospect in prospects(position, self._other).items():
            to_go |= dict.fromkeys(
                groups_after(position, self._other)[pattern], max(prospect.to_go, 1)
            )
        own = prospects(position, self._guess)
        return {
            tuple(words): math.fsum(
                self._chances[word] * (max(own[pattern].to_go, 1) - to_go[word]) for word in words
            )
            for pattern, words in groups_after(position, self._guess).items()
        }

    def _no_win(self) -> Reason:
        habit, name = habit_of_no_win(self._position, self._guess), self._name
        if habit is Habit.REPEAT:
            fault = f"{name} had been played already, so it could not be the answer."
        elif habit is not Habit.UNLIKELY:
            fault = f"{name} could not be the answer: {why_ruled_out(self._position, self._guess)}."
        elif chance := self._chances.get(self._guess):
            fault = f"{name} had only {_a_chance(chance)} to win at once{self._why_unlikely()}."
        else:
            fault = f"{name} fits the clues, but is an unlikely answer{self._why_unlikely()}."
        if len(self._chances) == 1:
            return Reason(habit, fault, f"{self._other_name} was the only likely word.")
        chance_text = _a_chance(self._chances[self._other])
        return Reason(habit, fault, f"{self._other_name} had {chance_text} to win at once.")

    def _split(self, group: tuple[str, ...]) -> Reason:
        position, parts = self._position, partition(self._other, group)
        is_risky = self._better.cost.win_chance - self._played.cost.win_chance > NOTABLE_RISK
        habit, clause = habit_of_split(position, self._guess, self._other, group, is_risky)
        if len(group) == 2:
            fault = f"cannot tell {self._capitals(group[0])} from {self._capitals(group[1])}"
        elif len(group) <= _ALL_NAMED:
            fault = f"cannot tell {self._names(group)} apart"
        else:
            fault = f"could leave {self._some_of(group)}"
        if clause:  # that of a slip ends in its proof, so it comes last
            fault = f"{fault}, and {clause}" if habit is Habit.SLIP else f"{clause}, and {fault}"
        if habit is Habit.TRAP:
            fault += f", with only {plural(position.guesses_left - 1, 'row')} left for them"
        largest = max(map(len, groups_after(position, self._other).values()))
        if len(parts) == len(group):
            remedy = "tells those words apart"
        elif len(group) > max(_ALL_NAMED, _CLEARLY_MORE * largest):
            remedy = f"never leaves more than {plural(largest, 'likely word')}"
        else:
            remedy = f"splits those words into {len(parts):,} groups"
        merits = []
        if (
            len(self._chances) <= FEW
            and self._other in self._chances
            and self._guess not in self._chances
        ):
            merits.append("could be the answer")
        if letters := self._telling_letters(parts):
            merits.append(f"tests {self._names(letters)}")
        if moved := self._moved_letters(parts, letters):
            merits.append(f"tries {self._names(moved)} elsewhere")
        remedy = ", ".join([*merits, f"and {remedy}"]) if merits else remedy
        return Reason(habit, f"{self._name} {fault}.", f"{self._other_name} {remedy}.", group)

    def _hard_to_follow(self, group: tuple[str, ...]) -> Reason:
        """The better guess splits no group further, so it is what may follow that differs."""
        mode = self._position.mode
        rules = "" if mode is Mode.NORMAL else f" in {mode} mode"
        fault = f"{self._name} could leave {self._some_of(group)}."
        return Reason(Habit.SPLIT, fault, f"{self._other_name} is easier to go on from{rules}.")

    def _telling_letters(self, patterns: Iterable[str]) -> list[str]:
        """Those that only the better guess has, and whose colours differ among some patterns."""
        columns = zip(letters_of(self._other), zip(*patterns, strict=True), strict=True)
        telling = dict.fromkeys(letter for letter, colours in columns if len(set(colours)) > 1)
        return [letter for letter in telling if letter not in letters_of(self._guess)]

    def _moved_letters(self, patterns: Collection[str], new: Sequence[str]) -> list[str]:
        """Those of both guesses that the better one moves, if its `new` ones do not tell all."""
        letters, own = letters_of(self._other), letters_of(self._guess)
        places, moved = [at for at, letter in enumerate(letters) if letter in new], []

        def told(some: list[int]) -> int:
            return len({tuple(pattern[at] for at in some) for pattern in patterns})

        for place, letter in enumerate(letters):
            if letter in own and letter != own[place] and told([*places, place]) > told(places):
                places.append(place)
                moved.append(letter)
        return list(dict.fromkeys(moved))

    def _why_unlikely(self) -> str:
        dictionary, word = self._position.dictionary, self._guess
        history = dictionary.lexicon.history
        if history and (day := history.last_use(word)):
            return f": it was the answer on {day}"
        if word in self._chances:
            is_added = dictionary.prior.name == COMMON and not dictionary.lexicon.language
            return ", as it is not on Wordle's first list of answers" * is_added
        if dictionary.name not in NYT_LISTS:
            return ""
        if word.endswith("s") and not word.endswith(("ss", "us", "is")):
            return ", like nearly all plurals in S"
        if word.endswith("ed") and not word.endswith("eed"):
            return ", like most past tenses in ED"
        return ""

    def _some_of(self, words: Sequence[str]) -> str:
        if len(words) <= _ALL_NAMED:
            return self._names(words)
        commonest = by_usage(self._position.dictionary, words)
        usual = sorted(commonest, key=lambda word: -self._chances[word])[:_EXAMPLES]
        return f"{len(words):,} likely words, such as {self._names(usual)}"

    def _names(self, words: Iterable[str]) -> str:
        return listing(map(self._capitals, words))


def _a_chance(chance: float) -> str:
    return f"a chance of {percent(chance)}"
