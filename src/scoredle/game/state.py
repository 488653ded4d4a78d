"""What a player knows in any variant: the rules and the clues so far."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from typing import TYPE_CHECKING, Self

from scoredle.errors import GameOverError, IllegalGuessError, ScoredleError
from scoredle.phrases import plural
from scoredle.rules.clues import Clue, split_clue
from scoredle.rules.letters import Spelling
from scoredle.rules.modes import Mode, read_mode, why_illegal
from scoredle.rules.patterns import is_win
from scoredle.words.dictionary import Dictionary

if TYPE_CHECKING:
    from scoredle.game.position import Position

DEFAULT_MAX_GUESSES = 6
NO_LIMIT = 1_000_000  # as `max_guesses`: more than anyone will play

ClueLike = str | tuple[str, str]


class State(ABC):
    """A game seen without its answers. It never changes: `after` gives the next one."""

    def __init__(
        self, dictionary: Dictionary | None, clues: Iterable[ClueLike], mode: str, max_guesses: int
    ) -> None:
        self.dictionary = Dictionary.builtin() if dictionary is None else dictionary
        self.mode = read_mode(mode)
        self.max_guesses = check_max_guesses(max_guesses)
        self.clues: tuple[Clue, ...] = ()
        self._replay(clues)

    def __repr__(self) -> str:
        clues = " ".join(map(str, self.clues)) or "start"
        return f"<{type(self).__name__} {self.dictionary.name}, {self.mode}: {clues}>"

    @property
    @abstractmethod
    def boards(self) -> tuple["Position", ...]:
        """Each board on its own. One that is solved has no later clues."""

    def after(self, guess: str, pattern: str) -> Self:
        """The position after one more clue."""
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
        check_legal(word, self.clues, self.mode, self.dictionary._spelling)
        return word

    @property
    def _open_boards(self) -> list["Position"]:
        return [board for board in self.boards if not board.won]

    def _replay(self, clues: Iterable[ClueLike]) -> None:
        self.clues = ()
        self._clear()
        for clue in [clues] if isinstance(clues, str) else clues:
            self._add(*(split_clue(clue) if isinstance(clue, str) else clue))

    def _add(self, guess: str, pattern: str) -> None:
        check_unfinished(self.clues, self.max_guesses)
        word = self.dictionary.lookup(guess)
        self.clues += (Clue(word, self._read_pattern(pattern, self.clues)),)
        self._narrow(self.clues[-1])

    @abstractmethod
    def _clear(self) -> None:
        """Forget what the clues have ruled out."""

    @abstractmethod
    def _read_pattern(self, text: str, earlier: Sequence[Clue]) -> str:
        """A typed pattern in G, Y and N."""

    @abstractmethod
    def _narrow(self, clue: Clue) -> None:
        """Rule out what the latest clue does."""

    @abstractmethod
    def _score(self, guess: str, answer: str) -> str:
        """The pattern that `guess` would show next."""


def is_won(clues: Sequence[Clue]) -> bool:
    return bool(clues) and is_win(clues[-1].pattern)


def check_max_guesses(max_guesses: int) -> int:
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
        raise GameOverError(f"The game is over: it allows {allowed} (see --max-guesses)")


def check_legal(word: str, clues: Sequence[Clue], mode: Mode, spelling: Spelling) -> None:
    if reason := why_illegal(word, clues, mode, spelling):
        raise IllegalGuessError(reason)
