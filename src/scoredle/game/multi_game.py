"""A game on several boards."""

from collections.abc import Iterable

from scoredle.game.boards import Boards, after_patterns
from scoredle.game.match import Match
from scoredle.rules.patterns import score
from scoredle.words.dictionary import Dictionary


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
