"""The best play from a position: fewest lost games, then fewest guesses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field, replace

from scoredle.errors import ScoredleError, StorageError
from scoredle.files import FilePath, check_writable
from scoredle.forks import without_forks
from scoredle.game.position import Position, read_opening, unfinished
from scoredle.progress import Reporter, Stop
from scoredle.results import result
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.limits import Limits
from scoredle.solver.root import BestGuesses, OpeningSearch
from scoredle.solver.workers import Threads
from scoredle.trees.tree import Tree, cost_of
from scoredle.words.dictionary import Dictionary

_POSITIONS = (  # word list, mode, guesses allowed, clues, forced guess
    ("original", "normal", 6, "", "salet"),
    ("nyt", "normal", 6, "raise=NNNNN", None),
    ("nyt", "normal", 4, "house=NNNNY", None),
    ("nyt", "hard", 6, "ghost=YNNNN", "raged"),
    ("nyt", "hard", 6, "house=NNNNG", None),
    ("nyt-2309", "strict", 6, "audio=YNNNN", None),
)


@result
class Solution:
    """A strategy's first guess and its value. No strategy does better than the `bound_` values.

    `proven` says that the two meet. `mean` and `win_chance` are weighted by the prior, while
    `total` and `losses` count each answer once. `tree` is the strategy, if it was asked for.
    `certified` says that a certificate was written, which a stop prevents.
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
    tree: Tree | None
    certified: bool = False


def solve(
    position: Position | None = None,
    guess: str | None = None,
    *,
    opening: Iterable[str] | None = None,
    tree: bool = False,
    familiar_ties: bool = False,
    certificate: FilePath | None = None,
    budget: int | None = None,
    seconds: float | None = None,
    stop: Stop | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> Solution:
    """Search for the best play, or the best that starts with `guess`, and prove it.

    The words of an `opening` are played whatever the colours, until one wins or is illegal.
    With `familiar_ties`, the tree's later moves are familiar words wherever that costs nothing.
    A `certificate` is a file that gets the strategy, with a proof of it that `verify` can check.

    The search ends early, with the best strategy so far, after `seconds`, when `stop()` is true,
    or when `budget` units of work are spent (a billion take under a second). With a budget alone,
    the result is the same on every machine and for any number of threads.
    """
    position = unfinished(position)
    forced = read_opening(position, guess, opening)
    limits = Limits(
        work=budget, seconds=seconds, stop=stop, threads=threads, memory=memory, progress=progress
    )
    if budget is not None:  # threads would share it out differently each time
        limits = replace(limits, threads=1)
    if certificate is not None:
        if forced[1:]:
            raise ScoredleError("A certificate can fix one word, but no opening", setting="opening")
        check_writable(certificate, StorageError)
        with without_forks():
            from scoredle.workbench.certificates import certify, checkers_game  # it loads Numba

        game = checkers_game(position, *forced)
    workers = Threads(position, limits, forced, len(forced))
    found = solve_on(workers, limits, forced, tree or certificate is not None, familiar_ties)
    if certificate is None or found.tree is None:
        return found
    is_written = found.proven and certify(certificate, game, workers, limits, found.tree)
    return replace(found, tree=found.tree if tree else None, certified=is_written)


def solve_on(
    workers: Threads,
    limits: Limits,
    forced: Sequence[str],
    tree: bool = False,
    familiar_ties: bool = False,
) -> Solution:
    position = workers.table.position
    ties = workers.table.players_ties if position.dictionary.lexicon.answers_must_fit else None
    search = (
        OpeningSearch(workers, limits, forced)
        if forced
        else BestGuesses(workers, limits, ties=ties)
    )
    (value,) = search.run()
    bounds, counts, nodes = value.bounds if forced else value.as_best, value.cost, workers.nodes
    games = None
    if tree or counts.weight > len(position.candidates):  # weighted costs do not tell plain counts
        games = search.tree(familiar_ties)
        bounds, counts = replace(bounds, upper=cost_of(games, position.dictionary)), cost_of(games)
    return Solution(
        best=value.guess,
        likely=position.likely_count,
        widened=position.widened,
        total=counts.total,
        losses=counts.losses,
        mean=bounds.upper.mean,
        win_chance=bounds.upper.win_chance,
        proven=bounds.exact,
        bound_mean=bounds.lower.mean,
        bound_win_chance=bounds.lower.win_chance,
        prior=position.dictionary.prior.name,
        prior_note=position.dictionary.prior.note,
        nodes=nodes,
        tree=games if tree else None,
    )


def run_bench() -> Iterator[tuple[Position, Solution]]:
    for words, mode, max_guesses, clues, guess in _POSITIONS:
        dictionary = Dictionary.builtin(words)
        position = Position(dictionary, clues.split(), mode=mode, max_guesses=max_guesses)
        yield position, solve(position, guess, threads=1)
