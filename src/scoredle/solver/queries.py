"""What can be asked about a position. Each answer is a list of values, the best first."""

from dataclasses import dataclass

from scoredle.game.position import Position
from scoredle.rules.modes import Mode
from scoredle.solver.book import find_book

_SHORTLIST_WORK = 500_000_000  # no grade rests on the best of some words, so nobody should wait
# Proving an opener in hard mode takes seconds or minutes, and this much gives a close estimate.
_HARD_OPENER_WORK = 1_000_000_000
_FIRST_ROW_FACTOR = 25  # about twice what ZHUZH needs, which leaves over 2,000 likely words


@dataclass(frozen=True)
class Best:
    """The `top` guesses: of all, or `among` some words, of which none may be of use."""

    position: Position
    top: int = 1
    among: frozenset[str] | None = None

    @property
    def facts(self) -> tuple[object, ...]:
        """With the position, all that the answer depends on."""
        return "best", self.among, self.top

    def work(self, usual: int) -> int:
        if self.among is not None:
            return min(usual, _SHORTLIST_WORK)
        ends_first_row = len(self.position.clues) == 1 and self.top == 1
        return _first_row_work(self.position.with_clues(()), usual) if ends_first_row else usual


@dataclass(frozen=True)
class Played:
    """The value of one guess, which the mode or the guess list may forbid."""

    position: Position
    guess: str
    outlooks: bool = False

    @property
    def facts(self) -> tuple[object, ...]:
        return "played", self.guess, self.outlooks

    def work(self, usual: int) -> int:
        if self.position.clues:
            return usual
        if self.position.mode is not Mode.NORMAL:
            return min(usual, _HARD_OPENER_WORK)
        return _first_row_work(self.position, usual)


def _first_row_work(start: Position, usual: int) -> int:
    """Only a book proves par. Without one, more work could not make the first row proven."""
    return usual * _FIRST_ROW_FACTOR if start.mode is Mode.NORMAL and find_book(start) else usual


Query = Best | Played
