"""The record of a game that a bot played. A whole strategy is one for each answer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlayedGame:
    answer: str
    guesses: tuple[str, ...]

    @property
    def won(self) -> bool:
        return self.guesses[-1] == self.answer

    @property
    def cost(self) -> int:
        """The guesses made, and one more for a loss."""
        return len(self.guesses) + (not self.won)
