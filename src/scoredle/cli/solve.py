"""scoredle solve"""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

import scoredle
from scoredle.cli.options import (
    AgainstAdversary,
    Clues,
    Json,
    Machine,
    Opening,
    Setup,
    last_of,
    opening_words,
)
from scoredle.cli.terminal import ctrl_c, note, print_json, progress_bar
from scoredle.cli.tiles import prior_line
from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.game.variants import Variant
from scoredle.phrases import percent, plural
from scoredle.trees.writer import check_tree_path, is_sheet


def solve(
    setup: Setup,
    machine: Machine,
    clues: Clues = None,
    guesses: Annotated[
        list[str] | None, Option("--guess", metavar="WORD", help="Force the next guess.")
    ] = None,
    opening: Opening = None,
    tree: Annotated[
        str | None,
        Option(metavar="FILE", help="Write the strategy: .txt, .csv, .json, .dot or .html."),
    ] = None,
    certificate: Annotated[
        str | None, Option(metavar="FILE", help="Write it with a proof that `verify` can check.")
    ] = None,
    time: Annotated[
        float | None, Option(metavar="SECONDS", help="Stop then, with the best so far.")
    ] = None,
    adversary: AgainstAdversary = False,
    json: Json = False,
) -> None:
    """Find the best play, and prove it.

    The best strategy loses the fewest games, then makes the fewest guesses.
    Ctrl-C prints the best one so far.

    Examples:
      scoredle solve crane=NNYNG
      scoredle solve --guess tarse --hard --tree tarse.txt
      scoredle solve --opening crane,spilt --tree sheet.html
      scoredle solve --guess crane --certificate crane.cert
      scoredle solve --adversary
    """
    guess, words = last_of(guesses, "--guess"), opening_words(opening)
    if adversary and (tree is not None or certificate is not None or words):
        raise ScoredleError(
            "Against the adversary there is one line: drop --tree, --certificate and --opening"
        )
    if tree and certificate and Path(tree).resolve() == Path(certificate).resolve():
        raise ScoredleError("--tree would overwrite the certificate: name another file")
    if tree is not None:
        check_tree_path(tree)
    (position,) = setup.state(Variant(adversary=adversary), clues).boards
    with ctrl_c() as stop:
        with progress_bar() as progress:
            limits: Any = {"seconds": time, "stop": stop, "progress": progress}
            result = (
                scoredle.solve_adversary(position, guess, threads=machine.threads, **limits)
                if adversary
                else scoredle.solve(
                    position,
                    guess,
                    opening=words,
                    tree=bool(tree),
                    familiar_ties=is_sheet(tree or ""),
                    certificate=certificate,
                    **limits,
                    **vars(machine),
                )
            )
        if isinstance(result, scoredle.Solution) and tree and result.tree:
            scoredle.write_tree(tree, result.tree, position)  # first, in case the pipe is closed
            note(f"Wrote the strategy to {tree}")
        if isinstance(result, scoredle.Solution) and certificate is not None:
            unfinished = "Wrote no certificate, as the proof was cut short"
            note(f"Wrote the certificate to {certificate}" if result.certified else unfinished)
        if json:
            print_json(result, leave_out=("tree",))
        elif isinstance(result, scoredle.Solution):
            print(_describe(result, position, words or [guess or ""] * bool(guess)))
        else:
            _show_line(result, position, forced=guess is not None)


def _show_line(result: "scoredle.ShortestWin", position: Position, forced: bool) -> None:
    verdict = "Proven shortest win" if result.proven else "Shortest win so far, not proven"
    opener = f" with {position.dictionary.capitals(result.line[0])}" * forced
    print(f"{verdict}{opener}: {plural(result.guesses, 'guess', 'guesses')}")
    for word, pattern in zip(result.line, result.patterns, strict=True):
        position = position.after(word, pattern)
        left = "" if position.won else f"  {len(position.candidates):,} likely"
        print(f"{position.dictionary.capitals(word)}  {pattern}{left}")


def _describe(result: "scoredle.Solution", position: Position, forced: list[str]) -> str:
    word = ", ".join(map(position.dictionary.capitals, forced or [result.best]))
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
