"""scoredle verify"""

from contextlib import suppress
from typing import Annotated, NoReturn

from typer import Argument, Exit, Option

import scoredle
from scoredle.cli.options import Clues, Json, Machine, Setup
from scoredle.cli.terminal import columns, console, print_json, progress_bar
from scoredle.cli.tiles import histogram, prior_line
from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.phrases import plural
from scoredle.trees.reader import read_tree
from scoredle.trees.tree import Tree
from scoredle.trees.verification import is_certificate, verified


def verify(
    setup: Setup,
    machine: Machine,
    file: Annotated[str, Argument(metavar="FILE", help="The strategy tree, or the certificate.")],
    clues: Clues = None,
    grade: Annotated[bool, Option("--grade", help="Prove what each decision costs.")] = False,
    json: Json = False,
) -> None:
    """Check a strategy tree against the rules, or a certificate's proof.

    Give the same clues and options as for solving. A JSON tree and a certificate know their own.

    Examples:
      scoredle verify tarse.txt --hard
      scoredle verify salet.tree --words original --grade
      scoredle verify crane.cert
    """
    if is_certificate(file):
        if grade:
            raise ScoredleError("A certificate's decisions are the best ones: drop --grade")
        _verify_certificate(file, clues, setup.without_defaults(), machine, json)
    result, tree, position = _verified(file, clues, setup)
    with progress_bar() as progress:
        is_graded = grade and result.ok
        audit = (
            scoredle.audit(tree, position, progress=progress, **vars(machine))
            if is_graded
            else None
        )
    if json:
        print_json(*filter(None, (result, audit)))
    elif result.ok:
        mean = "weighted mean" if position.dictionary.prior.weights else "mean"
        print(
            f"{prior_line(position.dictionary)}The tree is sound. {plural(result.games, 'game')}: "
            f"total {result.total:,}, {mean} {result.mean:.4f}, "
            f"depth {result.depth}, {result.losses:,} lost\n"
        )
        print(histogram(result.distribution, result.losses))
        if audit:
            _show_audit(audit)
    else:
        print("The tree is faulty.", *result.problems, sep="\n")
    raise Exit(0 if result.ok else 1)


def _verify_certificate(
    file: str, clues: list[str] | None, setup: Setup, machine: Machine, json: bool
) -> NoReturn:
    with progress_bar() as progress:
        result = scoredle.verify(
            file,
            setup.given_dictionary,
            clues or None,
            mode=setup.given_mode,
            max_guesses=setup.guess_limit,
            threads=machine.threads,
            progress=progress,
        )
    if json:
        print_json(result)
    else:
        console().print(result.shown or f"The certificate is refused: {result.problems[0]}.")
    raise Exit(0 if result.ok else 1)


def _verified(
    file: str, clues: list[str] | None, setup: Setup
) -> tuple["scoredle.Verification", Tree, Position]:
    """A JSON tree's own settings hold over the user's defaults. It may still need their lists."""

    def under(chosen: Setup) -> tuple["scoredle.Verification", Tree, Position]:
        rules = chosen.given_mode, chosen.guess_limit
        return verified(file, chosen.given_dictionary, clues or None, *rules)

    if not (setup.from_config and read_tree(file).words):
        return under(setup)
    with suppress(ScoredleError):
        if (found := under(setup.without_defaults()))[0].ok:
            return found
    return under(setup.without_defaults("mode_name", "guess_limit"))


def _show_audit(audit: "scoredle.Audit") -> None:
    if not audit.mistakes:
        print("\nIt is optimal.")
        return
    print(
        f"\nAgainst the best play: {audit.gap:+,} guesses and {audit.gap_losses:+,} lost games, "
        f"from {plural(len(audit.mistakes), 'decision')}.\n"
    )
    rows = (
        [
            f"{one.cost:+,}",
            f"{one.cost_losses:+,}",
            one.guess,
            one.best,
            f"{one.likely:,}",
            " ".join(one.clues),
        ]
        for one in audit.mistakes[:10]
    )
    heading = ["Guesses", "Lost", "Played", "Best", "Likely", "After"]
    console().print(columns(heading, *rows, right=(0, 1, 4)))
