"""The prior `history`: what the New York Times's past answers say about its next one.

docs/priors.md has the sources of the figures here, and how they were chosen.
"""

import hashlib
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache, cached_property

from scoredle.words.builtin import read_data
from scoredle.words.calendar import Calendar
from scoredle.words.priors import Prior
from scoredle.words.puzzle_numbers import FIRST_PUZZLE

HISTORY = "history"
LISTED_UNTIL = date(2025, 9, 29)  # the built-in past answers, which have no dates

_USED, _ADDED, _ORIGINAL = "used", "unused, added later", "unused, original"
_SHARES = {_USED: 0.11, _ADDED: 19 / 233, _ORIGINAL: 1 - 0.11 - 19 / 233}  # of the puzzles
_USED_WEIGHT = 2  # the unit of fixed shares; finer weights would claim more than they know
_HEAVIEST = 200  # likewise, with a calendar


@dataclass(frozen=True)
class Editor:
    """How answers are thought to be chosen, where a calendar shows how they were."""

    half_life: float = 30  # in puzzles, of what one says about the tiers' shares
    inertia: float = 10  # the fixed shares count as so many recent puzzles
    rest: float = 4 * 365  # a repeat's chance grows with the square of its age, up to so many days
    common: float = 1.5  # how much likelier a common word is than another of its tier


@dataclass(frozen=True)
class History:
    """`later` has answers beyond the built-in ones, each with its date if that is known.

    The prior is for `day`, and knows nothing of that day or later ones.
    """

    later: tuple[tuple[str, date | None], ...] = ()
    calendar: Calendar = field(default_factory=Calendar)
    day: date | None = None
    editor: Editor = field(default_factory=Editor)

    def prior(self, answer: str | None = None) -> Prior:
        """An undated use of the day's `answer` may be this very game, and does not count."""
        undated = {word for word, when in self.later if when is None} - {answer}
        listed = set() if self._has_all_dates else set(_words("nyt-past-answers"))
        if self.knows_later_answers:
            listed.discard(answer or "")
        if self.calendar:
            return self._adapted(listed, undated)
        dated = {word for word, when in self.later if when and when < (self.day or date.max)}
        return _fixed(listed | undated | dated)

    def digest_before(self, day: date) -> str:
        """Changes with anything that the prior of a day rests on, and is far quicker to get."""
        days, lines = self._dated_lines
        undated = sorted(word for word, when in self.later if when is None)
        facts = self.editor, bool(self.calendar), undated, "".join(lines[: bisect_left(days, day)])
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]

    @cached_property
    def _dated_lines(self) -> tuple[list[date], list[str]]:
        listed = [(when, f"{when} is {word},") for when, word in self._told.items()]
        uses = sorted(listed + [(when, f"{when} {word},") for word, when in self.later if when])
        return [when for when, _ in uses], [line for _, line in uses]

    def last_use(self, word: str) -> date | None:
        """The latest day before this prior's on which a word is known to have been the answer."""
        uses = [*self.later, *((answer, when) for when, answer in self._told.items())]
        day = self.day or date.today()
        return max((when for w, when in uses if w == word and when and when < day), default=None)

    @property
    def fixed_day(self) -> date:
        """A `day` that gives this same prior, whatever is played from then on."""
        after = (when + timedelta(1) for _, when in self.later if when and not self.calendar)
        return self.day or max([date.today(), *after])

    @property
    def knows_later_answers(self) -> bool:
        """Whether the built-in answers, for want of dates, give away what came after the day."""
        return (self.day or date.max) <= LISTED_UNTIL and not self._has_all_dates

    @property
    def _told(self) -> dict[date, str]:
        """Advice for tomorrow must not give away today's answer."""
        return {day: word for day, word in self.calendar.items() if day < self.calendar.today}

    @property
    def _has_all_dates(self) -> bool:
        """Whether the calendar can stand in for the built-in answers of an earlier day."""
        if not (self.calendar and self.day and self.day <= LISTED_UNTIL):
            return False
        return sum(day < self.day for day in self.calendar) >= 0.9 * (self.day - FIRST_PUZZLE).days

    def _adapted(self, listed: set[str], undated: set[str]) -> Prior:
        day, editor = self.day or date.today(), self.editor
        known = {when: word for word, when in self.later if when} | self._told
        past = sorted(pair for pair in known.items() if pair[0] < day)
        shares, last_use = dict.fromkeys(_SHARES, 0.0), dict[str, date]()
        for age, (when, word) in enumerate(past, 1 - len(past)):
            is_repeat = word in last_use or (when > LISTED_UNTIL and word in listed)
            shares[_tier(word, is_repeat)] += 2 ** (age / editor.half_life)
            last_use[word] = when
        strays = {word for word, when in self.later if when and when < day} - last_use.keys()
        ages = dict.fromkeys(listed, editor.rest) | dict.fromkeys(undated | strays, 1.0)
        ages |= {word: (day - when).days for word, when in last_use.items()}

        appeal: dict[str, dict[str, float]] = {tier: {} for tier in _SHARES}
        common = _words("english/5-answers")
        for word in sorted(_words("nyt-answers") | last_use.keys()):
            rested = min(ages.get(word, editor.rest) / editor.rest, 1) ** 2
            appeal[_tier(word, word in ages)][word] = rested * editor.common ** (word in common)
        chances: dict[str, float] = {}
        for tier, words in appeal.items():
            share, total = shares[tier] + editor.inertia * _SHARES[tier], sum(words.values())
            chances |= {word: share * part / total for word, part in words.items()}
        unit = max(chances.values()) / _HEAVIEST
        weights = {word: max(round(chance / unit), 1) for word, chance in chances.items()}
        until = max([when for when, _ in past[-1:]] + [LISTED_UNTIL] * bool(listed), default=None)
        note = f"follows the NYT's answers through {until}" if until else "no answer was used yet"
        return Prior(HISTORY, note, weights)


def _fixed(used: set[str]) -> Prior:
    """Without a calendar, each tier's share is fixed, and is split evenly among its words."""
    tiers = {word: _tier(word, word in used) for word in sorted(_words("nyt-answers"))}
    sizes = Counter(tiers.values())
    unit = _SHARES[_USED] / sizes[_USED] / _USED_WEIGHT
    weight = {tier: round(_SHARES[tier] / size / unit) for tier, size in sizes.items()}
    for tier in (_ADDED, _ORIGINAL):  # a past answer is always the less likely
        weight[tier] = max(weight.get(tier, 0), _USED_WEIGHT + 1)
    more = len(used - _words("nyt-past-answers"))
    note = f"the NYT's answers through {LISTED_UNTIL}{f' and {more:,} more' * (more > 0)}"
    return Prior(HISTORY, f"{note} count as unlikely", {w: weight[t] for w, t in tiers.items()})


def _tier(word: str, is_used: bool) -> str:
    return _USED if is_used else _ORIGINAL if word in _words("nyt-2309-answers") else _ADDED


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(read_data(name))
