"""A game being played, in any variant."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from scoredle.game.boards import AnyPosition, Boards, after_patterns
from scoredle.game.state import check_legal, check_max_guesses, check_unfinished, is_won
from scoredle.rules.clues import Clue, show_clues
from scoredle.rules.letters import PLAIN
from scoredle.rules.modes import read_mode
from scoredle.rules.patterns import score
from scoredle.words.dictionary import Dictionary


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
