"""Where a whole strategy falls short of the best play."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scoredle.bots.simulator import simulate
from scoredle.bots.strategies import CROWD
from scoredle.engine.arrays import Ints
from scoredle.engine.search.costs import UNLIMITED
from scoredle.engine.search.state import NONE
from scoredle.engine.search.worker import FULL, Path
from scoredle.errors import ScoredleError
from scoredle.game.position import Position, bot_guesses, fixable_guesses, unfinished
from scoredle.progress import Progress, Reporter
from scoredle.results import result
from scoredle.rules.clues import Clue
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.evaluator import Evaluator
from scoredle.solver.limits import Limits
from scoredle.solver.workers import Task, TaskResult, Threads
from scoredle.trees.games import Strategy
from scoredle.trees.tree import Cost, Tree, cost_of


@result
class Mistake:
    """After `clues`, `guess` costs so many more lost games and guesses than `best`.

    Both are followed by the best play, so a later mistake is not counted twice.
    """

    clues: tuple[str, ...]
    guess: str
    best: str
    cost_losses: int
    cost: int
    likely: int


@result
class Audit:
    """`gap_losses` and `gap` are the losses and the total, less those of the best play.

    The costs of the `mistakes`, the dearest first, add up to them. Under a prior, each game counts
    as often as its answer weighs.
    """

    gap_losses: int
    gap: int
    mistakes: tuple[Mistake, ...]


class _Decision(NamedTuple):
    clues: tuple[Clue, ...]
    answers: Ints
    guess: int


def audit(
    strategy: Tree | str | Strategy,
    position: Position | None = None,
    *,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Reporter | None = None,
) -> Audit:
    """Prove what each decision of a tree, a built-in strategy or a callable costs."""
    position = unfinished(position)
    limits = Limits(memory=memory, threads=threads, progress=progress)
    if strategy == CROWD:
        raise ScoredleError("The crowd has no one strategy to audit")
    tree = strategy if isinstance(strategy, Tree) else Tree(simulate(position, strategy).played)
    if sorted(game.answer for game in tree) != list(position.candidates):
        raise ScoredleError("The tree is for other answers than this position has")
    played = {guess for game in tree for guess in game.guesses}
    strays = played.difference(bot_guesses(position))
    strays.update(played.difference(fixable_guesses(position)).intersection(_probes(tree)))
    if strays:
        raise ScoredleError(
            f"The strategy plays {position.dictionary.capitals(min(strays))}, which is not among "
            "the guesses that it is compared with",
            setting="guess_list",
        )
    (root,) = Evaluator(limits).best(position)
    workers = Threads(position, limits, fixed=max(len(game.guesses) for game in tree))
    table, everything = workers.table, np.arange(len(position.candidates))
    decisions = dict(_decisions(workers, tree, (), (), everything))
    least = {(): root.cost} | _least_costs(workers, [path for path in decisions if path], limits)

    mistakes = []
    for path, (clues, answers, guess) in decisions.items():
        losses, total = 0, int(table.weights[answers].sum())
        for group in table.groups(guess, answers):
            weight = int(table.weights[group].sum())
            after = least.get((*path, (guess, int(group[0]))), Cost(weight, weight, weight))
            losses, total = losses + after.losses, total + after.total
        if any(excess := (losses - least[path].losses, total - least[path].total)):
            best = _best_guess(workers, path, answers) if path else root.guess
            texts = tuple(map(str, position.clues + clues))
            mistakes.append(Mistake(texts, table.word(guess), best, *excess, len(answers)))
    own = cost_of(tree, position.dictionary)
    mistakes.sort(key=lambda mistake: (-mistake.cost_losses, -mistake.cost))
    return Audit(own.losses - root.cost.losses, own.total - root.cost.total, tuple(mistakes))


def _decisions(
    workers: Threads, tree: Tree, path: Path, clues: tuple[Clue, ...], answers: Ints
) -> Iterator[tuple[Path, _Decision]]:
    table = workers.table
    yield path, _Decision(clues, answers, guess := int(table.guesses([tree.guess])[0]))
    for group in table.groups(guess, answers) if len(path) + 1 < table.left else ():
        clue = Clue(tree.guess, table.pattern(guess, group[0]))
        further = (*path, (guess, int(group[0])))
        yield from _decisions(workers, tree.branches[clue.pattern], further, (*clues, clue), group)


def _least_costs(workers: Threads, paths: list[Path], limits: Limits) -> dict[Path, Cost]:
    costs = {}

    def record(task: Task, outcome: TaskResult) -> None:
        costs[task.path] = workers.table.unpack(outcome.upper[0])

    def report() -> bool:
        if limits.progress:
            limits.progress(Progress(len(costs), len(paths), "decisions proven"))
        return False

    tasks = (Task(path, np.array([NONE]), np.array([UNLIMITED]), FULL) for path in paths)
    workers.run(tasks, record, report, limits.budget)
    return costs


def _best_guess(workers: Threads, path: Path, answers: Ints) -> str:
    table, worker = workers.table, workers.workers[0]
    worker.begin(FULL)
    guess = worker.best_guess(path) if len(answers) > 2 else NONE
    return table.word(table.guess_of[answers[0]] if guess == NONE else guess)


def _probes(tree: Tree) -> Iterator[str]:
    """The guesses that are played where they cannot win."""
    if not tree.wins:
        yield tree.guess
    for branch in tree.branches.values():
        yield from _probes(branch)
