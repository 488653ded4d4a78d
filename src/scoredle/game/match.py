"""A game being played: against one answer, on several boards, or against the adversary."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache

from scoredle.errors import ScoredleError, expect
from scoredle.game.boards import AnyPosition, Boards, after_patterns
from scoredle.game.position import Position
from scoredle.game.state import (
    DEFAULT_MAX_GUESSES,
    NO_LIMIT,
    check_legal,
    check_max_guesses,
    check_unfinished,
    is_won,
)
from scoredle.rules.clues import Clue, show_clues
from scoredle.rules.letters import PLAIN, word_length
from scoredle.rules.modes import Mode, read_mode
from scoredle.rules.patterns import (
    BY_BRIGHTNESS,
    CORRECT,
    MISPLACED,
    LetterStatus,
    partition,
    score,
)
from scoredle.words.dictionary import Dictionary, or_default


class Match(ABC):
    def __init__(self, dictionary: Dictionary | None, mode: str, max_guesses: int) -> None:
        self.dictionary = dictionary
        self.mode = read_mode(mode)
        self.max_guesses = check_max_guesses(max_guesses)
        self.clues: tuple[Clue, ...] = ()

    def __repr__(self) -> str:
        """It does not give the answer away."""
        return f"<{type(self).__name__} {self.mode}: {show_clues(self.clues)}>"

    def guess_and_check_word(self, guess: str) -> str:
        """Play `guess`, and give its pattern as text, such as "GNNYN".

        A refused guess raises a subclass of ScoredleError and costs no turn.
        """
        check_unfinished(self.clues, self.max_guesses)
        word = self._read_guess(guess)
        spelling = PLAIN if self.dictionary is None else self.dictionary.lexicon.spelling
        check_legal(word, self.clues, self.mode, spelling)
        self.clues += (Clue(word, self._reply(word)),)
        return self.clues[-1].pattern

    @property
    def words_guessed(self) -> list[str]:
        return [clue.guess for clue in self.clues]

    @property
    def won(self) -> bool:
        return is_won(self.clues)

    @property
    def over(self) -> bool:
        return self.won or len(self.clues) == self.max_guesses

    @property
    @abstractmethod
    def answers(self) -> tuple[str, ...]:
        """The answer of each board, as far as it is fixed."""

    @property
    @abstractmethod
    def position(self) -> AnyPosition:
        """The game as its player sees it."""

    def _read_guess(self, guess: str) -> str:
        assert self.dictionary is not None
        return self.dictionary.lookup(guess)

    @abstractmethod
    def _reply(self, word: str) -> str:
        """The pattern for a guess that the rules allow."""


class Scoredle(Match):
    """A game of Wordle. Without a dictionary, any letters may be played.

    A refused guess raises a subclass of ScoredleError and costs no turn.
    """

    def __init__(
        self,
        answer: str,
        dictionary: Dictionary | None = None,
        *,
        mode: str = Mode.NORMAL,
        max_guesses: int = DEFAULT_MAX_GUESSES,
    ) -> None:
        read = PLAIN.read_word if dictionary is None else or_default(dictionary).lookup
        self.answer = read(expect(answer, str, "answer"))
        super().__init__(dictionary, mode, max_guesses)

    def test(self, guess: str) -> list[LetterStatus]:
        """Play `guess`, and give the status of each of its letters."""
        return [LetterStatus(sign) for sign in self.guess_and_check_word(guess)]

    @property
    def answers(self) -> tuple[str, ...]:
        return (self.answer,)

    @property
    def position(self) -> Position:
        """The game as its player sees it. Needs a dictionary."""
        if self.dictionary is None:
            raise ScoredleError("This game has no dictionary: pass one to Scoredle() to list words")
        return Position(self.dictionary, self.clues, mode=self.mode, max_guesses=self.max_guesses)

    @property
    def possible_solutions(self) -> list[str]:
        """The dictionary words that fit every clue, sorted. Needs a dictionary."""
        return list(self.position.valid)

    def _read_guess(self, guess: str) -> str:
        if self.dictionary is None:
            return PLAIN.read_word(expect(guess, str, "guess"), word_length(self.answer))
        return super()._read_guess(guess)

    def _reply(self, word: str) -> str:
        return score(word, self.answer)


Game = Scoredle


class MultiGame(Match):
    """A game with a board for each of `answers`: a list, or one text with commas."""

    def __init__(
        self,
        answers: str | Iterable[str],
        dictionary: Dictionary | None = None,
        *,
        max_guesses: int | None = None,
    ) -> None:
        words = answers.split(",") if isinstance(answers, str) else list(answers)
        self._position = start = Boards(len(words), dictionary, max_guesses=max_guesses)
        self._answers = tuple(map(start.dictionary.lookup, words))
        super().__init__(start.dictionary, start.mode, start.max_guesses)

    @property
    def answers(self) -> tuple[str, ...]:
        return self._answers

    @property
    def position(self) -> Boards:
        return self._position

    def _reply(self, word: str) -> str:
        pairs = zip(self._position.boards, self._answers, strict=True)
        patterns = [score(word, answer) for board, answer in pairs if not board.won]
        self._position = after_patterns(self._position, word, patterns)
        return self._position.clues[-1].pattern


class Adversary(Match):
    """As in Absurdle: there is no answer and no limit, and each guess gets its `worst_pattern`."""

    def __init__(self, dictionary: Dictionary | None = None, *, mode: str = Mode.NORMAL) -> None:
        self._position = Position(dictionary, mode=mode, max_guesses=NO_LIMIT)
        super().__init__(self._position.dictionary, mode, NO_LIMIT)

    @property
    def answers(self) -> tuple[str, ...]:
        return (self.clues[-1].guess,) if self.won else ()

    @property
    def position(self) -> Position:
        return self._position

    def _reply(self, word: str) -> str:
        pattern = worst_pattern(word, self._position.candidates)
        self._position = self._position.after(word, pattern)
        return pattern


@lru_cache(maxsize=256)  # a saved game is replayed for each move
def worst_pattern(guess: str, answers: tuple[str, ...]) -> str:
    """The pattern that keeps the most answers."""
    groups = partition(guess, answers)
    most = max(map(len, groups.values()))
    return least_helpful(pattern for pattern, words in groups.items() if len(words) == most)


def least_helpful(patterns: Iterable[str]) -> str:
    """The fewest greens, then the fewest yellows, then the dimmest tile from the left."""

    def help_given(pattern: str) -> tuple[int, int, list[int]]:
        brightness = [BY_BRIGHTNESS.index(tile) for tile in pattern]
        return pattern.count(CORRECT), pattern.count(MISPLACED), brightness

    return min(patterns, key=help_given)
