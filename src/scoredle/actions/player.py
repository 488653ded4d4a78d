"""Who acts: their games, their word lists and their date, and what their searches may spend."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from io import BytesIO
from typing import Any, BinaryIO, TypeVar

from scoredle.errors import WordListError
from scoredle.files import FilePath
from scoredle.game.boards import AnyPosition
from scoredle.game.position import Position
from scoredle.game.saved import SavedGame
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.game.variants import CLASSIC, Variant
from scoredle.notices import Kind, notify
from scoredle.phrases import quoted
from scoredle.questions import Replies
from scoredle.rules.letters import USUAL_LENGTH
from scoredle.rules.modes import Mode
from scoredle.solver.limits import Limits
from scoredle.storage.autosave import Autosave
from scoredle.words.builtin import DEFAULT_LIST, LIST_NAMES
from scoredle.words.calendar import Calendar, is_stale, users_calendar
from scoredle.words.dictionary import Dictionary, with_common
from scoredle.words.history import HISTORY
from scoredle.words.priors import COMMON, FLAT

Result = TypeVar("Result")


@dataclass(frozen=True)
class Settings:
    """A word list and the rules, by name."""

    words: str = DEFAULT_LIST
    length: int = USUAL_LENGTH
    mode: Mode = Mode.NORMAL
    prior: str = FLAT.name
    variant: str = CLASSIC

    @staticmethod
    def of(position: AnyPosition, variant: str = CLASSIC) -> "Settings":
        words = position.dictionary
        return Settings(words.name, words.length, position.mode, words.prior.name, variant)


@dataclass(frozen=True)
class Player:
    """`default` has the list and the rules that were given at the start, beside the built-in ones.

    `replies` are to the questions that the action under way has raised.
    """

    default: Position
    archive: Autosave
    today: date = field(default_factory=date.today)
    limits: Limits = field(default_factory=Limits)
    replies: Replies = field(default_factory=dict)

    @property
    def calendar(self) -> Calendar:
        return users_calendar(self.today)

    def search(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """`work(*arguments, limits)`. It touches no saved game, so a host may run it elsewhere."""
        return work(*arguments, self.limits)

    def settings_for(self, game: SavedGame) -> Settings:
        """A game on the default list goes on under that list's prior, if its own is not loaded."""
        own = Settings(game.words, game.length, Mode(game.mode), game.prior, game.variant)
        usual = replace(own, prior=self.default.dictionary.prior.name)
        return usual if self._is_default(usual) and not self.has(own) else own

    def has(self, settings: Settings) -> bool:
        is_builtin = settings.words in LIST_NAMES and settings.prior in (FLAT.name, COMMON, HISTORY)
        return is_builtin or self._is_default(settings)

    def start(self, settings: Settings, limit: int | None = None) -> AnyPosition:
        """The position before the first guess."""
        variant, usual = Variant.named(settings.variant), self.default.max_guesses
        if limit is None and not variant.adversary and usual != DEFAULT_MAX_GUESSES:
            limit = usual
        return variant.start(self.dictionary(settings), settings.mode, limit)

    def words(self, settings: Settings) -> Dictionary:
        """The playable words, under whatever prior."""
        own = self.default.dictionary
        is_own = (settings.words, settings.length) == (own.name, own.length)
        return own if is_own else Dictionary.builtin(settings.words, settings.length)

    def timeless(self, settings: Settings) -> Dictionary:
        """The built-in list, under a prior that knows nothing of past puzzles."""
        own = self.words(settings)
        words = Dictionary.builtin(own.lexicon.base_name, own.length)
        return with_common(words) if settings.prior in (COMMON, HISTORY) else words

    def dictionary(
        self, settings: Settings, as_of: date | None = None, own_word: str | None = None
    ) -> Dictionary:
        """The prior `history` knows the calendar, and the answers of the saved NYT games.

        For a review it stands `as_of` the day of the first one, and ignores a saved game of the
        `own_word`, so that saving a game never changes its grade.
        """
        if not self.has(settings) and settings.words in LIST_NAMES:
            raise WordListError(
                f"The prior {quoted(settings.prior)} is not loaded", setting="prior"
            )
        is_default, own = self._is_default(settings), self.default.dictionary
        found = own if is_default else Dictionary.builtin(settings.words, settings.length)
        if settings.prior == COMMON and not is_default:
            return with_common(found)
        if settings.prior != HISTORY:
            return found
        if is_stale(calendar := self.calendar):
            notify(Kind.STALE_CALENDAR, day=calendar.latest)
        saved = ((game.answers[0], game.day) for game in self.archive.reported_games())
        until = as_of or date.max
        used = tuple((word, day) for word, day in saved if word != own_word and day < until)
        return _with_history(found, found.lexicon.history, used, calendar, min(until, self.today))

    def _is_default(self, settings: Settings) -> bool:
        own = Settings.of(self.default)
        return replace(settings, mode=own.mode, variant=own.variant) == own


def pay_for_reading(sources: Iterable[FilePath | BinaryIO], per_byte: int, limits: Limits) -> None:
    """Spend what uploads will take to read. That also rewinds them, for a second try."""
    from scoredle.files.bundles import unpacked_size  # slow to load

    uploads = (source for source in sources if isinstance(source, BytesIO))
    limits.budget.spend(per_byte * sum(map(unpacked_size, uploads)))


@lru_cache(maxsize=64)
def _with_history(
    dictionary: Dictionary,
    history: object,  # equal dictionaries may differ in it
    used: tuple[tuple[str, date], ...],
    calendar: Calendar,
    today: date,
) -> Dictionary:
    known = [pair for pair in used if pair[0] in dictionary]
    return dictionary.with_history(known, calendar=calendar, day=today if calendar else None)
