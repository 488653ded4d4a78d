"""Letting a strategy play many games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from scoredle.bots.analyst import Effort
from scoredle.bots.games import PlayedGame, Strategy, play_all, weigh
from scoredle.bots.optimal import SIMULATION_BUDGET
from scoredle.bots.strategies import OPTIMAL, named_strategy
from scoredle.errors import ScoredleError
from scoredle.game.position import Position, check_unfinished
from scoredle.progress import Progress, Reporter
from scoredle.sizes import DEFAULT_MEMORY

_HARDEST = 10


@dataclass(frozen=True)
class Simulation:
    """How a strategy did. `distribution` counts the games won with each number of guesses.

    Over all answers, `mean` is weighted by the prior; over named targets it is plain.
    """

    games: int
    total: int
    losses: int
    mean: float
    distribution: dict[int, int]
    hardest: tuple[str, ...]
    prior: str
    prior_note: str
    played: tuple[PlayedGame, ...]


def simulate(
    position: Position | None = None,
    strategy: str | Strategy = OPTIMAL,
    *,
    opener: str | None = None,
    targets: Iterable[str] | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> Simulation:
    """Play from `position` against each of `targets`, by default every likely answer.

    A strategy is a built-in name, or any callable from a Position to a legal guess. It is asked
    once for each position, however many games pass through it. `opener` replaces its first guess.
    `progress` is called as games end.
    """
    position = position or Position()
    check_unfinished(position.clues, position.max_guesses)
    answers = position.candidates if targets is None else _read_targets(position, targets)
    opener = None if opener is None else position.check_guess(opener)
    if isinstance(strategy, str):
        effort = Effort(SIMULATION_BUDGET, threads, memory, progress=progress)
        strategy = named_strategy(strategy, position, opener, effort)
    distinct = list(dict.fromkeys(answers))
    games = {}
    for game in play_all(position, strategy, distinct, opener):
        games[game.answer] = game
        if progress:
            progress(Progress(len(games), len(distinct), "games played"))
    return _summarise([games[answer] for answer in answers], position, weighted=targets is None)


def _summarise(played: list[PlayedGame], position: Position, weighted: bool) -> Simulation:
    total, dictionary = sum(game.cost for game in played), position.dictionary
    mean = total / len(played)
    if weighted:
        mean = weigh(played, position)[1] / sum(dictionary._weights(position.candidates))
    by_difficulty = sorted(set(played), key=lambda game: (-game.cost, game.answer))
    return Simulation(
        games=len(played),
        total=total,
        losses=sum(not game.won for game in played),
        mean=mean,
        distribution=dict(sorted(Counter(game.cost for game in played if game.won).items())),
        hardest=tuple(game.answer for game in by_difficulty[:_HARDEST]),
        prior=dictionary.prior.name,
        prior_note=dictionary.prior.note,
        played=tuple(played),
    )


def _read_targets(position: Position, targets: Iterable[str]) -> tuple[str, ...]:
    words = tuple(map(position.dictionary.lookup, targets))
    if not words:
        raise ScoredleError("There are no targets to play")
    if strays := set(words).difference(position.valid):
        raise ScoredleError(
            f"The target {position.dictionary.capitals(min(strays))} does not fit the clues"
        )
    return words
