"""One game with a hidden answer."""

from scoredle.errors import ScoredleError, expect
from scoredle.game.match import Match
from scoredle.game.position import Position
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.rules.letters import PLAIN, word_length
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import LetterStatus, score
from scoredle.words.dictionary import Dictionary, or_default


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
