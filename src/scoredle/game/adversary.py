"""The adversary, as in Absurdle: it fixes no answer, and keeps as many as it can."""

from functools import lru_cache

from scoredle.game.match import Match
from scoredle.game.position import Position
from scoredle.game.state import NO_LIMIT
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import BY_BRIGHTNESS, CORRECT, MISPLACED, partition
from scoredle.words.dictionary import Dictionary


class Adversary(Match):
    """A game with no guess limit, in which each guess gets its `worst_pattern`."""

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
    """The pattern that keeps the most answers.

    Ties go to the fewest greens, then the fewest yellows, then the dimmest tile from the left.
    """
    groups = partition(guess, answers)

    def help_given(pattern: str) -> tuple[int, int, int, list[int]]:
        brightness = [BY_BRIGHTNESS.index(tile) for tile in pattern]
        return -len(groups[pattern]), pattern.count(CORRECT), pattern.count(MISPLACED), brightness

    return min(groups, key=help_given)
