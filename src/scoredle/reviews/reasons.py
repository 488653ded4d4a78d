"""Why a guess was worse than another, in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from scoredle.game.position import Position, groups_after
from scoredle.phrases import listing, percent, plural
from scoredle.reviews.habits import Habit
from scoredle.reviews.verdicts import NOTABLE_RISK, SHOWN_RISK
from scoredle.rules.clues import best_colours, tiles
from scoredle.rules.letters import letters_of
from scoredle.rules.modes import Mode, why_illegal
from scoredle.rules.patterns import CORRECT, MISPLACED, WRONG, is_win, partition
from scoredle.solver.bounds import Value
from scoredle.words.builtin import LIST_NAMES

_NAMED = 4  # words in a sentence
_FEW = 6  # words left, among which a guess should try to win
_RARE = 0.1  # of the words left have such a letter
_FAMILY = 3  # words, at least


class Reason(NamedTuple):
    habit: Habit
    text: str


def explain(position: Position, played: Value, better: Value) -> Reason:
    """The first reason that holds. `better` is a legal guess that costs less, if any does."""
    pair = _Comparison(position, played, better)
    checks = (
        pair.illegal,
        pair.repeat,
        pair.unlikely,
        pair.probe,
        pair.gamble,
        pair.trap,
        pair.known_letters,
        pair.double_letter,
        pair.rare_letters,
    )
    return next(filter(None, (check() for check in checks)), None) or pair.split()


class _Comparison:
    def __init__(self, position: Position, played: Value, better: Value) -> None:
        self._position, self._chances = position, position.probabilities
        self._played, self._better = played, better
        self._guess, self._other = played.guess, better.guess
        self._capitals = position.dictionary.capitals
        self._other_name = self._capitals(better.guess)

    def illegal(self) -> Reason | None:
        fault = self._fault(self._position.mode)
        return Reason(Habit.ILLEGAL, f"{fault}.") if fault else None

    def repeat(self) -> Reason | None:
        if all(clue.guess != self._guess for clue in self._position.clues):
            return None
        return Reason(Habit.REPEAT, "It had been played already, so it could tell nothing.")

    def unlikely(self) -> Reason | None:
        chance, best = self._chances.get(self._guess, 0), self._chances.get(self._other, 0)
        if best < _RARE or chance > best / 3 or self._guess not in self._position.valid:
            return None
        text = f"It fits the clues, but is an unlikely answer{self._why_unlikely()}. "
        if chance:
            text += f"Its chance was {percent(chance)}, and {self._other_name}'s {percent(best)}."
        else:
            text += f"Likely: {self._named(self._chances, self._other)}."
        return Reason(Habit.UNLIKELY, text)

    def probe(self) -> Reason | None:
        chance, fault = self._chances.get(self._other, 0), self._fault(Mode.STRICT)
        is_close = len(self._chances) <= _FEW or self._position.guesses_left == 1
        if not (fault and chance and is_close):
            return None
        text = f"It could not be the answer: the {fault[0].lower()}{fault[1:]}. "
        if len(self._chances) == 1:
            return Reason(Habit.PROBE, f"{text}Only {self._other_name} was likely.")
        words = self._named(self._chances, self._other)
        return Reason(Habit.PROBE, f"{text}One of {words.replace(' and ', ' or ')} could have won.")

    def gamble(self) -> Reason | None:
        if self._guess not in self._chances or not self._position.clues:
            return None
        letters = letters_of(self._guess)
        shapes = ([*letters[:at], "?", *letters[at + 1 :]] for at in range(len(letters)))
        family = max(([w for w in self._chances if _fits(w, one)] for one in shapes), key=len)
        groups = len(partition(self._other, family))
        is_most = len(family) >= max(_FAMILY, len(self._chances) / 3)
        if not is_most or groups <= len(partition(self._guess, family)):
            return None
        splits = "tells them all apart" if groups == len(family) else f"splits them {groups} ways"
        return Reason(
            Habit.GAMBLE,
            f"It gambled on one of {self._family(family)}. {self._other_name} {splits}.",
        )

    def trap(self) -> Reason | None:
        position, rows = self._position, self._position.guesses_left - 1
        is_slower = self._played.cost.total > self._better.cost.total
        if (
            self._risk < (SHOWN_RISK if is_slower else NOTABLE_RISK)
            or not position.clues
            or not rows
        ):
            return None
        for group in sorted(self._groups, key=len, reverse=True):
            is_family = _shape(group).count("?") <= position.dictionary.length // 2
            splits = len(partition(self._other, group))
            if len(group) > rows and is_family and splits > 1:
                text = f"It could leave {self._family(group)} for {plural(rows, 'row')}. "
                return Reason(Habit.TRAP, f"{text}{self._other_name} splits them {splits} ways.")
        return None

    def known_letters(self) -> Reason | None:
        spent = list(self._spent(self._guess))
        if len(spent) <= len(list(self._spent(self._other))) or not self._leaves_more:
            return None
        text = f"It spent {plural(len(spent), 'tile')} on what was known: "
        facts = []
        for colour in dict.fromkeys(colour for _, colour in spent):
            letters = list(dict.fromkeys(letter for letter, own in spent if own == colour))
            facts.append(f"{self._letters(letters)} {'were' if letters[1:] else 'was'} {colour}")
        return Reason(Habit.KNOWN, f"{text}{', and '.join(facts)}. {self._words_left}")

    def double_letter(self) -> Reason | None:
        lit = best_colours(self._position.clues)
        doubled = [x for x, n in Counter(letters_of(self._guess)).items() if n > 1 and x not in lit]
        other = letters_of(self._other)
        if not doubled or len(set(other)) < len(other) or not self._leaves_more:
            return None
        text = f"It tests {self._letters(doubled)} more than once. {self._words_left}"
        return Reason(Habit.DOUBLE if self._position.clues else Habit.OPENER, text)

    def rare_letters(self) -> Reason | None:
        tried, ours = best_colours(self._position.clues), letters_of(self._guess)
        words = Counter(x for word in self._chances for x in set(letters_of(word)))
        rare = [x for x in dict.fromkeys(ours) if words[x] < _RARE * len(self._chances)]
        rare = [x for x in rare if x not in tried and x not in letters_of(self._other)]
        common = [
            x
            for x in dict.fromkeys(letters_of(self._other))
            if x not in tried and x not in ours and words[x] >= 2 * _RARE * len(self._chances)
        ]
        if not (rare and common and self._leaves_more):
            return None
        having = sum(not set(rare).isdisjoint(letters_of(word)) for word in self._chances)
        few = f"{f'Only {having:,}' if having else 'None'} of the {len(self._chances):,}"
        text = f"{few} likely words had {self._letters(rare, 'or')}. "
        text += f"{self._other_name} tests {self._letters(common)}."
        return Reason(Habit.RARE if self._position.clues else Habit.OPENER, text)

    def split(self) -> Reason:
        habit = Habit.SPLIT if self._position.clues else Habit.OPENER
        likeliest = sorted(
            self._groups, key=lambda words: -sum(map(self._chances.__getitem__, words))
        )
        group = next((words for words in likeliest if len(partition(self._other, words)) > 1), [])
        if self._leaves_more and len(group) > 2 * _NAMED:
            known = {*letters_of(self._guess), *best_colours(self._position.clues)}
            new = [
                letter for letter in dict.fromkeys(letters_of(self._other)) if letter not in known
            ]
            tests = f", which tests {self._letters(new)}" if new else ""
            return Reason(habit, f"{self._words_left.removesuffix('.')}{tests}.")
        chance, best = self._chances.get(self._guess, 0), self._chances.get(self._other, 0)
        if best > chance and not self._leaves_more:
            text = f"{self._other_name} had a better chance to win at once: {percent(best)}"
            return Reason(habit, f"{text}, against {percent(chance) if chance else 'none'}.")
        if group:
            ways = len(partition(self._other, group))
            splits = "can" if ways == len(group) else f"splits them {ways} ways"
            text = f"It cannot tell {self._named(group)} apart. {self._other_name} {splits}."
            return Reason(habit, text)
        text = f"The words that it leaves are harder to tell apart than after {self._other_name}."
        return Reason(habit, text)

    @cached_property
    def _groups(self) -> list[list[str]]:
        return self._groups_of(self._guess)

    @property
    def _risk(self) -> float:
        return self._better.cost.win_chance - self._played.cost.win_chance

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
    def _words_left(self) -> str:
        ours, others = self._mean_sizes
        digits = 0 if others >= 10 and ours - others > 1 else 1
        return (
            f"It leaves {ours:,.{digits}f} likely words on average, "
            f"against {others:,.{digits}f} for {self._other_name}."
        )

    def _groups_of(self, guess: str) -> list[list[str]]:
        groups = groups_after(self._position, guess)
        return [list(words) for pattern, words in groups.items() if not is_win(pattern)]

    def _fault(self, mode: Mode) -> str | None:
        position = self._position
        return why_illegal(self._guess, position.clues, mode, position.dictionary._spelling)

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
        history = dictionary._history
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
        return f"{len(words):,} {self._capitals(_shape(words))} words ({self._named(words)})"

    def _named(self, words: Iterable[str], first: str = "") -> str:
        names = [self._capitals(word) for word in sorted(words, key=lambda word: word != first)]
        more = len(names) - _NAMED
        return listing(names if more < 2 else [*names[:_NAMED], f"{more:,} more"])

    def _letters(self, letters: list[str], conjunction: str = "and") -> str:
        return listing(map(self._capitals, letters), conjunction)


def _shape(words: list[str]) -> str:
    """The letters that some words share, as in ?atch."""
    columns = zip(*map(letters_of, words), strict=True)
    return "".join(column[0] if len(set(column)) == 1 else "?" for column in columns)


def _fits(word: str, shape: Sequence[str]) -> bool:
    return all(sign in ("?", letter) for letter, sign in zip(letters_of(word), shape, strict=True))
