"""What can be asked about a position. Each answer is a list of values, the best first."""

from dataclasses import dataclass

from scoredle.game.position import Position
from scoredle.rules.modes import Mode

_SHORTLIST_WORK = 500_000_000  # no grade rests on the best of some words, so nobody should wait
# Proving an opener in hard mode takes seconds or minutes, and this much gives a close estimate.
_HARD_OPENER_WORK = 1_000_000_000


@dataclass(frozen=True)
class Best:
    """The `top` guesses: of all, or `among` some words, of which none may be of use."""

    position: Position
    top: int = 1
    among: frozenset[str] | None = None

    @property
    def facts(self) -> tuple[object, ...]:
        """With the position, all that the answer depends on."""
        return self.top, None if self.among is None else sorted(self.among)

    def work(self, usual: int) -> int:
        return usual if self.among is None else min(usual, _SHORTLIST_WORK)


@dataclass(frozen=True)
class Played:
    """The value of one guess, which the mode or the guess list may forbid."""

    position: Position
    guess: str

    @property
    def facts(self) -> tuple[object, ...]:
        return (self.guess,)

    def work(self, usual: int) -> int:
        is_hard_opener = not self.position.clues and self.position.mode is not Mode.NORMAL
        return min(usual, _HARD_OPENER_WORK) if is_hard_opener else usual


Question = Best | Played
