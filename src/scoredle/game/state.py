"""What a player knows in any variant: the rules and the clues so far."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from numbers import Integral
from typing import Self, TypeVar

from scoredle.errors import GameOverError, IllegalGuessError, ScoredleError, expect
from scoredle.phrases import plural
from scoredle.results import records_html
from scoredle.rules.clues import Clue, show_clues, split_clue
from scoredle.rules.letters import Spelling
from scoredle.rules.modes import Mode, read_mode, why_illegal
from scoredle.rules.patterns import PatternLike, as_text, is_win
from scoredle.words.dictionary import Dictionary, or_default, with_played

DEFAULT_MAX_GUESSES = 6
NO_LIMIT = 1_000_000  # as `max_guesses`: more than anyone will play

ClueLike = str | tuple[str, str]
AnyState = TypeVar("AnyState", bound="State")


class State(ABC):
    """A game seen without its answers. It never changes: `after` gives the next one."""

    def __init__(
        self, dictionary: Dictionary | None, clues: Iterable[ClueLike], mode: str, max_guesses: int
    ) -> None:
        self.dictionary = or_default(dictionary)
        self.mode = read_mode(mode)
        self.max_guesses = check_max_guesses(max_guesses)
        self.clues: tuple[Clue, ...] = ()
        self._replay(clues)

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} {self.dictionary.name}, {self.mode}: {show_clues(self.clues)}>"
        )

    def _repr_html_(self) -> str:
        return records_html(
            f"{self.dictionary.name}, {self.mode}", [c._asdict() for c in self.clues]
        )

    def __eq__(self, other: object) -> bool:
        return self._identity == other._identity if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity)

    def after(self, guess: str, pattern: PatternLike) -> Self:
        """The position after one more clue, as text, a code of `pattern_table`, or colours."""
        following = copy(self)
        following._add(guess, pattern)
        return following

    def with_clues(self, clues: Iterable[ClueLike]) -> Self:
        """The position with the same words and rules, after other clues."""
        other = copy(self)
        other._replay(clues)
        return other

    @property
    def history(self) -> tuple[Self, ...]:
        """The start, and the position after each clue up to this one."""
        positions = [self.with_clues(())]
        for clue in self.clues:
            positions.append(positions[-1].after(*clue))
        return tuple(positions)

    @property
    def guesses_left(self) -> int:
        return self.max_guesses - len(self.clues)

    @property
    def won(self) -> bool:
        return is_won(self.clues)

    @property
    def over(self) -> bool:
        return self.won or self.guesses_left == 0

    def check_guess(self, guess: str) -> str:
        """`guess` as the dictionary spells it, if it may be played now.

        Raises GameOverError, WordError or IllegalGuessError otherwise.
        """
        check_unfinished(self.clues, self.max_guesses)
        word = self.dictionary.lookup(guess)
        if not self._is_known_legal(word):
            check_legal(word, self.clues, self.mode, self.dictionary.lexicon.spelling)
        return word

    def _is_known_legal(self, word: str) -> bool:
        """A quick test, which spares looking for the clue that a word breaks."""
        return False

    @property
    def _identity(self) -> tuple[object, ...]:
        return type(self), self.dictionary, self.mode, self.max_guesses, self.clues

    def _replay(self, clues: Iterable[ClueLike]) -> None:
        self.clues = ()
        self._clear()
        for clue in [clues] if isinstance(clues, str) else clues:
            self._add(*split_clue(clue))

    def _admit(self, words: Iterable[str]) -> None:
        if (wider := with_played(self.dictionary, words)) is not self.dictionary:
            self.dictionary = wider
            self._replay(self.clues)

    def _add(self, guess: str, pattern: PatternLike) -> None:
        check_unfinished(self.clues, self.max_guesses)
        self._admit([guess])
        word = self.dictionary.lookup(guess)
        text = as_text(pattern, self.dictionary.length)
        self.clues += (Clue(word, self._read_pattern(text)),)
        self._narrow(self.clues[-1])

    @abstractmethod
    def _clear(self) -> None:
        """Forget what the clues have ruled out."""

    @abstractmethod
    def _read_pattern(self, text: str) -> str:
        """A pattern typed for the next guess, in G, Y and N."""

    @abstractmethod
    def _narrow(self, clue: Clue) -> None:
        """Rule out what the latest clue does."""


def admitting(state: AnyState, *words: str) -> AnyState:
    """The same position, in which words that another language's game may allow are playable."""
    other = copy(state)
    other._admit(words)
    return other


def is_won(clues: Sequence[Clue]) -> bool:
    return bool(clues) and is_win(clues[-1].pattern)


def check_max_guesses(max_guesses: int) -> int:
    if not isinstance(max_guesses, Integral):
        expect(max_guesses, int, "max_guesses")
    if max_guesses < 1:
        raise ScoredleError(f"A game needs at least 1 guess, not {max_guesses}")
    if max_guesses > NO_LIMIT:
        raise ScoredleError(f"A game has at most {NO_LIMIT:,} guesses, not {max_guesses:,}")
    return max_guesses


def check_unfinished(clues: Sequence[Clue], max_guesses: int) -> None:
    if is_won(clues):
        raise GameOverError(f"The game is over: row {len(clues)} won it")
    if len(clues) >= max_guesses:
        allowed = plural(max_guesses, "guess", "guesses")
        raise GameOverError(f"The game is over: it allows {allowed}", setting="max_guesses")


def check_legal(word: str, clues: Sequence[Clue], mode: Mode, spelling: Spelling) -> None:
    if reason := why_illegal(word, clues, mode, spelling):
        raise IllegalGuessError(reason)
