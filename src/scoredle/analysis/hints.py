"""The best next guesses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from scoredle.bots.analyst import Effort
from scoredle.bots.greedy import Suggestion
from scoredle.bots.optimal import HINT_BUDGET
from scoredle.bots.strategies import OPTIMAL, suggest
from scoredle.errors import ScoredleError
from scoredle.game.position import Position, check_unfinished
from scoredle.phrases import counts, ordinal
from scoredle.rules.clues import best_colours
from scoredle.rules.letters import letters_of
from scoredle.sizes import DEFAULT_MEMORY


@dataclass(frozen=True)
class Hint:
    """`widened`: no likely word fits, so the suggestions plan for the valid ones."""

    valid: int
    likely: int
    widened: bool
    strategy: str
    suggestions: tuple[Suggestion, ...]
    prior: str
    prior_note: str
    probabilities: dict[str, float]


def hint(
    position: Position | None = None,
    strategy: str = OPTIMAL,
    *,
    top: int = 5,
    stop: Callable[[], bool] | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
) -> Hint:
    """The `top` legal guesses, best first. Raises GameOverError if no guess is left to make.

    `optimal` searches for a fixed amount of work, or until `stop()` is true, and marks each
    suggestion as proven or not.
    """
    position = position or Position()
    check_unfinished(position.clues, position.max_guesses)
    if top < 1:
        raise ScoredleError(f"Ask for at least 1 suggestion, not {top}")
    suggestions = tuple(
        suggest(strategy, position, top, Effort(HINT_BUDGET, threads, memory, stop))
    )
    return Hint(
        valid=position.valid_count,
        likely=position.likely_count,
        widened=position.widened,
        strategy=strategy,
        suggestions=suggestions,
        prior=position.dictionary.prior.name,
        prior_note=position.dictionary.prior.note,
        probabilities=position.probabilities,
    )


def nudges(position: Position, **limits: Any) -> Iterator[str]:
    """Ever stronger hints, for those who want no spoiler: the count, a letter, then the word.

    `limits` are those of `hint`: `stop`, `memory` and `threads`.
    """
    check_unfinished(position.clues, position.max_guesses)
    yield counts(position.valid_count, position.likely_count) + "."
    best = letters_of(guess := hint(position, top=1, **limits).suggestions[0].guess)
    tried = best_colours(position.clues)
    letter = next((letter for letter in best if letter not in tried), best[0])
    capitals = position.dictionary.capitals
    yield f"The best guess has {capitals(letter)} as its {ordinal(best.index(letter) + 1)} letter."
    yield f"The best guess is {capitals(guess)}."
