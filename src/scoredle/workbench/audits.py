"""Where a whole strategy falls short of the best play."""

from collections.abc import Iterator

from scoredle.bots.simulator import simulate
from scoredle.bots.strategies import CROWD
from scoredle.errors import ScoredleError
from scoredle.game.position import Position, bot_guesses, fixable_guesses, unfinished
from scoredle.progress import Progress, Reporter
from scoredle.results import result
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.evaluator import Evaluator
from scoredle.solver.limits import Limits
from scoredle.solver.table_cache import TableCache
from scoredle.trees.games import Strategy
from scoredle.trees.tree import Tree, cost_of
from scoredle.words.dictionary import Dictionary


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
    tree = strategy
    if not isinstance(tree, Tree):
        tree = Tree(simulate(position, tree, memory=memory, threads=threads).played)
    if sorted(game.answer for game in tree) != list(position.candidates):
        raise ScoredleError("The tree is for other answers than this position has")
    played = {guess for game in tree for guess in game.guesses}
    strays = played.difference(bot_guesses(position))
    if must_fit := played.difference(fixable_guesses(position)):
        strays.update(must_fit.intersection(_probes(tree)))
    if strays:
        raise ScoredleError(
            f"The strategy plays {position.dictionary.capitals(min(strays))}, which is not among "
            "the guesses that it is compared with",
            setting="guess_list",
        )
    evaluator, decisions = (
        Evaluator(limits, TableCache(expects_many=True), position),
        list(_decisions(position, tree)),
    )
    mistakes = []
    for done, (before, guess) in enumerate(decisions):
        if progress:
            progress(Progress(done, len(decisions), "decisions proven"))
        (best,) = evaluator.best(before)
        if guess != best.guess and (cost := evaluator.played(before, guess).cost) != best.cost:
            excess = cost.losses - best.cost.losses, cost.total - best.cost.total
            clues = tuple(map(str, before.clues))
            mistakes.append(Mistake(clues, guess, best.guess, *excess, len(before.candidates)))
    own, least = cost_of(tree, position.dictionary), evaluator.best(position)[0].cost
    mistakes.sort(key=lambda mistake: (-mistake.cost_losses, -mistake.cost))
    return Audit(own.losses - least.losses, own.total - least.total, tuple(mistakes))


def _decisions(position: Position, tree: Tree) -> Iterator[tuple[Position, str]]:
    """The later ones first, as their values help the earlier."""
    for pattern, branch in tree.branches.items() if position.guesses_left > 1 else ():
        if not _is_perfect(branch, position.dictionary):
            yield from _decisions(position.after(tree.guess, pattern), branch)
    yield position, tree.guess


def _is_perfect(tree: Tree, dictionary: Dictionary) -> bool:
    """No play beats trying the likeliest word, and winning every other game with the next guess."""
    losses, total, weight = cost_of(tree, dictionary)
    return not losses and total == 2 * weight - max(
        dictionary.weights(game.answer for game in tree)
    )


def _probes(tree: Tree) -> Iterator[str]:
    """The guesses that are played where they cannot win."""
    if not tree.wins:
        yield tree.guess
    for branch in tree.branches.values():
        yield from _probes(branch)
