"""The prior `history`: what the New York Times's past answers say about its next one."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from scoredle.errors import ScoredleError
from scoredle.phrases import quoted
from scoredle.words.builtin import read_data
from scoredle.words.priors import Prior

HISTORY = "history"
LISTED_UNTIL = date(2025, 9, 29)
FIRST_PUZZLE = date(2021, 6, 19)  # number 0

# Each tier's share of the puzzles, split evenly among its words. docs/priors.md has the sources.
_SHARES = {"used": 0.11, "unused, added later": 19 / 233}
_SHARES["unused, original"] = 1 - sum(_SHARES.values())
_USED_WEIGHT = 2  # the unit; finer weights would claim more than the shares know


@dataclass(frozen=True)
class History:
    """Answers beyond the built-in list, each with its date if that is known."""

    later: tuple[tuple[str, date | None], ...] = ()

    def prior(self, answers: Iterable[str], game: tuple[date, str] | None = None) -> Prior:
        """The prior for the next puzzle, or as it stood before a `game`: a day and its answer."""
        used, original = self._used_before(game), set(read_data("nyt-2309-answers"))
        unused = {True: "unused, original", False: "unused, added later"}
        tiers = {word: "used" if word in used else unused[word in original] for word in answers}
        sizes = Counter(tiers.values())
        unit = _SHARES["used"] / sizes["used"] / _USED_WEIGHT
        weight = {tier: round(_SHARES[tier] / size / unit) for tier, size in sizes.items()}
        for tier in unused.values():  # a past answer is always the less likely
            weight[tier] = max(weight.get(tier, 0), _USED_WEIGHT + 1)
        more = len(used.difference(read_data("nyt-past-answers")))
        note = f"the NYT's answers through {LISTED_UNTIL}{f' and {more:,} more' * (more > 0)}"
        return Prior(HISTORY, f"{note} count as unlikely", {w: weight[t] for w, t in tiers.items()})

    def _used_before(self, game: tuple[date, str] | None) -> set[str]:
        listed = set(read_data("nyt-past-answers"))
        if game is None:
            return listed | {word for word, _ in self.later}
        # An undated use of the game's answer may be this very game.
        day, answer = game
        if day <= LISTED_UNTIL:
            listed.discard(answer)
        return listed | {
            word for word, when in self.later if (when < day if when else word != answer)
        }


def puzzle_day(number: int) -> date:
    """The date of one of the New York Times's puzzles."""
    if not 0 <= number <= (date.max - FIRST_PUZZLE).days:
        raise ScoredleError(f"There is no puzzle number {number}")
    return FIRST_PUZZLE + timedelta(number)


def choose_puzzle(number: str | None, day: str | None) -> int | None:
    """The puzzle that a player named, by its number or by its date."""
    if number is not None and day is not None:
        raise ScoredleError("Choose only one of a date and a puzzle number", setting="puzzle")
    if day is not None:
        return puzzle_number(day)
    return None if number is None else _read_puzzle(number)


def _read_puzzle(text: str) -> int:
    """A puzzle's number as shares print it: 1234, 1,234 or #1.234."""
    if not re.fullmatch(r"#?(\d{1,9}|\d{1,3}[,. ]\d{3})", text):
        raise ScoredleError(f"{quoted(text)} is not a puzzle number: write it as 1234")
    return int(re.sub(r"\D", "", text))


def puzzle_number(day: date | str) -> int:
    try:
        number = ((date.fromisoformat(day) if isinstance(day, str) else day) - FIRST_PUZZLE).days
    except ValueError:
        raise ScoredleError(f"{day!r} is not a date: write it as 2026-01-31") from None
    if number < 0:
        raise ScoredleError(f"The first puzzle was on {FIRST_PUZZLE}, so there is none for {day}")
    return number
