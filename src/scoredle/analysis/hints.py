"""The best next guesses."""

from dataclasses import dataclass

from scoredle.bots.greedy import Suggestion
from scoredle.bots.strategies import suggest
from scoredle.errors import ScoredleError
from scoredle.game.position import Position, check_unfinished


@dataclass(frozen=True)
class Hint:
    """`widened`: no likely word fits, so the suggestions plan for the valid ones."""

    valid: int
    likely: int
    widened: bool
    strategy: str
    suggestions: tuple[Suggestion, ...]


def hint(
    position: Position | None = None,
    strategy: str = "entropy",
    *,
    top: int = 5,
    threads: int | None = None,
) -> Hint:
    """The `top` legal guesses, best first. Raises GameOverError if no guess is left to make."""
    position = position or Position()
    check_unfinished(position.clues, position.max_guesses)
    if top < 1:
        raise ScoredleError(f"Ask for at least 1 suggestion, not {top}")
    suggestions = tuple(suggest(position, strategy, top, threads))
    return Hint(len(position.valid), len(position.likely), position.widened, strategy, suggestions)
