"""The word lists that the page may choose from: the built-in ones, and the server's own."""

from datetime import date
from functools import lru_cache

from scoredle.errors import WordListError
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES, State
from scoredle.game.variants import CLASSIC, Variant
from scoredle.phrases import quoted
from scoredle.storage.archive import Archive
from scoredle.storage.records import SavedGame
from scoredle.web.models import Config, ListChoice, Settings
from scoredle.words.builtin import DEFAULT_LIST, LIST_NAMES, list_lengths
from scoredle.words.dictionary import Dictionary
from scoredle.words.history import HISTORY
from scoredle.words.priors import FLAT


class Catalogue:
    """`default` has the word list and the rules that the server was started with."""

    def __init__(self, default: Position, archive: Archive) -> None:
        self._default, self._archive = default, archive

    @property
    def config(self) -> Config:
        own = self._default.dictionary
        lists = [
            ListChoice(
                name=name,
                lengths=list(list_lengths(name)),
                priors=[FLAT.name, HISTORY] if name == DEFAULT_LIST else [FLAT.name],
            )
            for name in LIST_NAMES
        ]
        if own.name not in LIST_NAMES:
            lists.insert(
                0, ListChoice(name=own.name, lengths=[own.length], priors=[own.prior.name])
            )
        return Config(
            defaults=settings_of(self._default), lists=lists, language=own._spelling.language
        )

    def start(self, settings: Settings, variant: Variant) -> State:
        """The position before the first guess."""
        given = self._default.max_guesses
        limit = None if variant.adversary or given == DEFAULT_MAX_GUESSES else given
        return variant.start(self.dictionary(settings), settings.mode, limit)

    def dictionary(self, choice: Settings | SavedGame) -> Dictionary:
        own = self._default.dictionary
        if (choice.words, choice.length, choice.prior) == (own.name, own.length, own.prior.name):
            found = own
        elif choice.prior in (FLAT.name, HISTORY):
            found = Dictionary.builtin(choice.words, choice.length)
        else:
            raise WordListError(
                f"This server was not started with the prior {quoted(choice.prior)}"
            )
        if choice.prior != HISTORY:
            return found
        return _with_history(found, tuple(self._archive.used_answers()))


def settings_of(position: State, variant: str = CLASSIC) -> Settings:
    dictionary = position.dictionary
    return Settings(
        words=dictionary.name,
        length=dictionary.length,
        mode=position.mode,
        prior=dictionary.prior.name,
        variant=variant,
    )


@lru_cache(maxsize=2)
def _with_history(dictionary: Dictionary, used: tuple[tuple[str, date], ...]) -> Dictionary:
    return dictionary.with_history(pair for pair in used if pair[0] in dictionary)
