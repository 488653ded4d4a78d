"""scoredle solve"""

from typing import TYPE_CHECKING, Annotated

from typer import Option

import scoredle
from scoredle.cli.options import AgainstAdversary, Clues, Json, Memory, Setup, Threads, with_setup
from scoredle.cli.terminal import ctrl_c, note, print_json, progress_bar
from scoredle.cli.tiles import prior_line
from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.game.variants import Variant
from scoredle.phrases import percent, plural
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.trees.writing import check_tree_path

if TYPE_CHECKING:
    from scoredle.solver.solutions import Solution


@with_setup
def solve(
    setup: Setup,
    clues: Clues = None,
    guess: Annotated[str | None, Option(metavar="WORD", help="Force the next guess.")] = None,
    tree: Annotated[
        str | None, Option(metavar="FILE", help="Write the strategy: .txt, .csv, .json or .dot.")
    ] = None,
    time: Annotated[
        float | None, Option(metavar="SECONDS", help="Stop then, with the best so far.")
    ] = None,
    adversary: AgainstAdversary = False,
    memory: Memory = DEFAULT_MEMORY,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Find the best play, and prove it.

    The best strategy loses the fewest games, then makes the fewest guesses.
    Ctrl-C prints the best one so far.

    Examples:
      scoredle solve crane=NNYNG
      scoredle solve --guess tarse --hard --tree tarse.txt
      scoredle solve --adversary
    """
    if adversary:
        if tree is not None:
            raise ScoredleError("Against the adversary there is one line and no tree: drop --tree")
        (board,) = setup.state(Variant(adversary=True), clues).boards
        _solve_adversary(board, guess, time, threads, json)
        return
    position = setup.position(clues)
    if tree is not None:
        check_tree_path(tree)
    with ctrl_c() as was_pressed, progress_bar() as progress:
        result = scoredle.solve(
            position,
            guess,
            tree=tree is not None,
            seconds=time,
            stop=was_pressed,
            memory=memory,
            threads=threads,
            progress=progress,
        )
        interrupted = was_pressed()
    if json:
        print_json(result, leave_out=("tree",))
    else:
        print(_describe(result, position, forced=guess is not None))
    if tree is not None and result.tree:
        scoredle.write_tree(tree, result.tree, position)
        note(f"Wrote the strategy to {tree}")
    if interrupted:
        raise KeyboardInterrupt


def _solve_adversary(
    position: Position, guess: str | None, time: float | None, threads: int | None, json: bool
) -> None:
    with ctrl_c() as was_pressed, progress_bar() as progress:
        result = scoredle.solve_adversary(
            position, guess, seconds=time, stop=was_pressed, threads=threads, progress=progress
        )
        interrupted = was_pressed()
    if json:
        print_json(result)
    else:
        verdict = "Proven shortest win" if result.proven else "Shortest win so far, not proven"
        forced = "" if guess is None else f" with {position.dictionary.capitals(result.line[0])}"
        print(f"{verdict}{forced}: {plural(result.guesses, 'guess', 'guesses')}")
        for word, pattern in zip(result.line, result.patterns, strict=True):
            position = position.after(word, pattern)
            left = "" if position.won else f"  {len(position.candidates):,} likely"
            print(f"{position.dictionary.capitals(word)}  {pattern}{left}")
    if interrupted:
        raise KeyboardInterrupt


def _describe(result: "Solution", position: Position, forced: bool) -> str:
    word = position.dictionary.capitals(result.best)
    if result.proven:
        verdict = f"Proven best play with {word}" if forced else f"Proven best: {word}"
    else:
        verdict = f"Best so far, not proven: {word}"
    mean = "weighted mean" if position.dictionary.prior.weights else "mean"
    kind = "valid word" if result.widened else "likely word"
    lines = [
        prior_line(position.dictionary) + verdict,
        f"{plural(len(position.candidates), kind)}: total {result.total:,}, "
        f"{mean} {result.mean:.4f} guesses, {result.losses:,} lost",
    ]
    if not result.proven:
        lines.append(
            f"Lower bound: {mean} {result.bound_mean:.4f} guesses, "
            f"with at most {percent(result.bound_win_chance)} won"
        )
    return "\n".join(lines)
