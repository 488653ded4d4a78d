"""One game with a hidden answer."""

from scoredle.errors import ScoredleError
from scoredle.game.position import (
    DEFAULT_MAX_GUESSES,
    Position,
    check_legal,
    check_max_guesses,
    check_unfinished,
    is_won,
)
from scoredle.rules.clues import Clue
from scoredle.rules.letters import PLAIN, word_length
from scoredle.rules.modes import Mode, read_mode
from scoredle.rules.patterns import LetterStatus, score
from scoredle.words.dictionary import Dictionary


class Scoredle:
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
        self.answer = PLAIN.read_word(answer) if dictionary is None else dictionary.lookup(answer)
        self.dictionary = dictionary
        self.mode = read_mode(mode)
        self.max_guesses = check_max_guesses(max_guesses)
        self.clues: tuple[Clue, ...] = ()

    def test(self, guess: str) -> list[LetterStatus]:
        """Play `guess`, and give the status of each of its letters."""
        return [LetterStatus(sign) for sign in self.guess_and_check_word(guess)]

    def guess_and_check_word(self, guess: str) -> str:
        """Play `guess`, and give its pattern as text, such as "GNNYN"."""
        check_unfinished(self.clues, self.max_guesses)
        if self.dictionary is None:
            word, spelling = PLAIN.read_word(guess, word_length(self.answer)), PLAIN
        else:
            word, spelling = self.dictionary.lookup(guess), self.dictionary._spelling
        check_legal(word, self.clues, self.mode, spelling)
        pattern = score(word, self.answer)
        self.clues += (Clue(word, pattern),)
        return pattern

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
    def position(self) -> Position:
        """The game as its player sees it. Needs a dictionary."""
        if self.dictionary is None:
            raise ScoredleError("This game has no dictionary: pass one to Scoredle() to list words")
        return Position(self.dictionary, self.clues, mode=self.mode, max_guesses=self.max_guesses)

    @property
    def possible_solutions(self) -> list[str]:
        """The dictionary words that fit every clue, sorted. Needs a dictionary."""
        return list(self.position.valid)
