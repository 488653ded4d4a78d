"""The `optimal` strategy: the exact search, on a budget."""

import logging
from dataclasses import dataclass, replace

from scoredle.bots.analyst import Analyst, Effort, Value
from scoredle.bots.games import PlayedGame
from scoredle.bots.greedy import Suggestion, describe_guesses
from scoredle.game.position import Position
from scoredle.rules.patterns import score

# A billion units of work take about 0.7 s on one core.
HINT_BUDGET = 1_500_000_000
SIMULATION_BUDGET = 25_000_000_000

_log = logging.getLogger("scoredle")


@dataclass(frozen=True)
class ValuedSuggestion(Suggestion):
    """`expected` counts this guess and those after it. Unless `proven`, better play may exist."""

    expected: float
    win_chance: float
    proven: bool


def describe_values(position: Position, values: list[Value]) -> list[ValuedSuggestion]:
    splits = describe_guesses(position, [value.guess for value in values])
    return [
        ValuedSuggestion(
            **vars(split), expected=value.expected, win_chance=value.win_chance, proven=value.proven
        )
        for split, value in zip(splits, values, strict=True)
    ]


class OptimalStrategy:
    """Follows one whole strategy, and plans anew only where a game leaves it."""

    def __init__(self, start: Position, opener: str | None, effort: Effort) -> None:
        self._effort = replace(effort, budget=HINT_BUDGET, progress=None)
        self._moves: dict[tuple[tuple[str, str], ...], str] = {}
        games, proven = Analyst(start, effort).strategy(opener)
        self._learn(start, games)
        if not proven:
            _log.warning("This strategy is not proven optimal. To prove one, use `scoredle solve`.")

    def __call__(self, position: Position) -> str:
        if position.clues not in self._moves:
            self._learn(position, Analyst(position, self._effort).strategy()[0])
        return self._moves[position.clues]

    def _learn(self, start: Position, games: list[PlayedGame]) -> None:
        for game in games:
            clues: tuple[tuple[str, str], ...] = start.clues
            for guess in game.guesses:
                self._moves[clues] = guess
                clues += ((guess, score(guess, game.answer)),)
