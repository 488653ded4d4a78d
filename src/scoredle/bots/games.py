"""Games that a bot plays. A whole strategy is written down as its game against each answer."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from scoredle.game.position import Position
from scoredle.game.state import State
from scoredle.rules.patterns import is_win

Strategy = Callable[[Any], str]  # from the kind of position that it is for


@dataclass(frozen=True)
class PlayedGame:
    """The answers of several boards are joined by commas; one solved beforehand is empty."""

    answer: str
    guesses: tuple[str, ...]

    @property
    def won(self) -> bool:
        return all(word in self.guesses for word in self.answer.split(",") if word)

    @property
    def cost(self) -> int:
        """The guesses made, and one more for a loss."""
        return len(self.guesses) + (not self.won)


def weigh(games: Sequence[PlayedGame], position: Position) -> tuple[int, int]:
    """The losses and the total of some games, each counting as often as its answer weighs."""
    weights = position.dictionary._weights(game.answer for game in games)
    pairs = list(zip(games, weights, strict=True))
    losses = sum(weight for game, weight in pairs if not game.won)
    return losses, sum(weight * game.cost for game, weight in pairs)


def play_all(
    start: State, choose: Strategy, answers: list[str], opener: str | None = None
) -> Iterator[PlayedGame]:
    """Play all games at once, splitting them only where their patterns differ."""
    pending: list[tuple[State, list[str], tuple[str, ...]]] = [(start, answers, ())]
    while pending:
        position, group, earlier = pending.pop()
        guess = opener if opener and not earlier else position.check_guess(choose(position))
        guesses = (*earlier, guess)
        groups = defaultdict(list)
        for answer in group:
            groups[position._score(guess, answer)].append(answer)
        for pattern, words in groups.items():
            if is_win(pattern) or position.guesses_left == 1:
                yield from (PlayedGame(word, guesses) for word in words)
            else:
                pending.append((position.after(guess, pattern), words, guesses))
