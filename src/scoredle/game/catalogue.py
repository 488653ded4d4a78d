"""The word lists that a front end may offer: the built-in ones, and the one that it was given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Protocol

from scoredle.errors import WordListError
from scoredle.game.boards import AnyPosition
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.game.variants import Variant
from scoredle.phrases import quoted
from scoredle.words.builtin import DEFAULT_LIST, LIST_NAMES, list_lengths
from scoredle.words.calendar import Calendar, users_calendar
from scoredle.words.dictionary import Dictionary
from scoredle.words.history import HISTORY
from scoredle.words.priors import FLAT


class Choice(Protocol):
    """A list and a mode by name, as settings and saved games have them."""

    @property
    def words(self) -> str: ...
    @property
    def length(self) -> int: ...
    @property
    def prior(self) -> str: ...
    @property
    def mode(self) -> str: ...


@dataclass(frozen=True)
class Offer:
    name: str
    lengths: list[int]
    priors: list[str]


@dataclass(frozen=True)
class Catalogue:
    """`default` has the given list and rules. `used` gives the NYT's answers that a player saved.

    `today` is the player's own date.
    """

    default: Position
    used: Callable[[], Iterable[tuple[str, date]]]
    today: date

    @property
    def calendar(self) -> Calendar:
        return users_calendar(self.today)

    def for_review(self, day: date | None, own_word: str | None = None) -> "Catalogue":
        """As on the day of a game's first review, so that saving the game changes no grade."""

        def used() -> list[tuple[str, date]]:
            saved = self.used()
            return [(w, when) for w, when in saved if w != own_word and when < (day or date.max)]

        return Catalogue(self.default, used, min(day or self.today, self.today))

    def has(self, choice: Choice) -> bool:
        own = self.default.dictionary
        is_own = (choice.words, choice.length, choice.prior) == (
            own.name,
            own.length,
            own.prior.name,
        )
        return is_own or (choice.words in LIST_NAMES and choice.prior in (FLAT.name, HISTORY))

    @property
    def offers(self) -> list[Offer]:
        own = self.default.dictionary
        offers = [Offer(own.name, [own.length], [own.prior.name])] * (own.name not in LIST_NAMES)
        return offers + [
            Offer(name, list(list_lengths(name)), [FLAT.name] + [HISTORY] * (name == DEFAULT_LIST))
            for name in LIST_NAMES
        ]

    def start(self, choice: Choice, variant: Variant, limit: int | None = None) -> AnyPosition:
        """The position before the first guess."""
        if (
            limit is None
            and not variant.adversary
            and self.default.max_guesses != DEFAULT_MAX_GUESSES
        ):
            limit = self.default.max_guesses
        return variant.start(self.dictionary(choice), choice.mode, limit)

    def words(self, name: str, length: int) -> Dictionary:
        """A list, under whatever prior."""
        own = self.default.dictionary
        return own if (name, length) == (own.name, own.length) else Dictionary.builtin(name, length)

    def dictionary(self, choice: Choice) -> Dictionary:
        own = self.default.dictionary
        if (choice.words, choice.length, choice.prior) == (own.name, own.length, own.prior.name):
            found = own
        elif choice.prior in (FLAT.name, HISTORY):
            found = Dictionary.builtin(choice.words, choice.length)
        else:
            raise WordListError(f"The prior {quoted(choice.prior)} is not loaded", setting="prior")
        if choice.prior != HISTORY:
            return found
        return _with_history(found, tuple(self.used()), self.calendar, self.today)


@lru_cache(maxsize=64)
def _with_history(
    dictionary: Dictionary, used: tuple[tuple[str, date], ...], calendar: Calendar, today: date
) -> Dictionary:
    known = [pair for pair in used if pair[0] in dictionary]
    return dictionary.with_history(known, calendar=calendar, day=today if calendar else None)
