"""The best play from a position: fewest lost games, then fewest guesses."""

from collections.abc import Callable
from dataclasses import dataclass, field

from scoredle.bots.crew import Crew
from scoredle.bots.games import PlayedGame, weigh
from scoredle.bots.planner import Planner
from scoredle.engine.search.costs import LOSS
from scoredle.game.position import Position
from scoredle.game.state import check_unfinished
from scoredle.progress import Reporter, stopping
from scoredle.sizes import DEFAULT_MEMORY


@dataclass(frozen=True)
class Solution:
    """A strategy's first guess and its value. No strategy does better than the `bound_` values.

    `proven` says that the two meet. `mean` and `win_chance` are weighted by the prior, while
    `total` and `losses` count each answer once. `tree` is the strategy, if it was asked for.
    """

    best: str
    likely: int
    widened: bool
    total: int
    losses: int
    mean: float
    win_chance: float
    proven: bool
    bound_mean: float  # among strategies with the highest win chance
    bound_win_chance: float
    prior: str
    prior_note: str
    nodes: int = field(compare=False)
    tree: tuple[PlayedGame, ...] | None = field(repr=False)


def solve(
    position: Position | None = None,
    guess: str | None = None,
    *,
    tree: bool = False,
    budget: int | None = None,
    seconds: float | None = None,
    stop: Callable[[], bool] | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> Solution:
    """Search for the best play, or the best that starts with `guess`, and prove it.

    The search ends early, with the best strategy so far, after `seconds`, when `stop()` is true,
    or when `budget` units of work are spent (a billion take under a second). With a budget alone,
    the result is the same on every machine and for any number of threads.
    """
    position = position or Position()
    check_unfinished(position.clues, position.max_guesses)
    should_stop = stopping(seconds, stop)
    forced = None if guess is None else position.check_guess(guess)
    crew = Crew(position, memory=memory, threads=threads, solo=budget is not None)
    planner = Planner(crew, forced)
    planner.search(budget, should_stop, progress)
    return _conclude(planner, tree)


def _conclude(planner: Planner, with_tree: bool) -> Solution:
    position, weight = planner.crew.position, int(planner.crew.table.weights.sum())
    nodes = sum(worker.nodes for worker in planner.crew.workers)
    cost = plain = divmod(planner.upper, LOSS)
    games = None
    if with_tree or weight > len(position.candidates):  # weighted costs do not tell plain counts
        games = tuple(planner.games())
        cost = weigh(games, position)
        plain = sum(not game.won for game in games), sum(game.cost for game in games)
    bound = divmod(planner.lower, LOSS)
    return Solution(
        best=planner.crew.word(planner.guess),
        likely=position.likely_count,
        widened=position.widened,
        total=plain[1],
        losses=plain[0],
        mean=cost[1] / weight,
        win_chance=1 - cost[0] / weight,
        proven=cost == bound,
        bound_mean=bound[1] / weight,
        bound_win_chance=1 - bound[0] / weight,
        prior=position.dictionary.prior.name,
        prior_note=position.dictionary.prior.note,
        nodes=nodes,
        tree=games if with_tree else None,
    )
