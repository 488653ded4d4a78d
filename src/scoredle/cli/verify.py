"""scoredle verify"""

from typing import Annotated

from typer import Argument, Exit, Option

import scoredle
from scoredle.cli.options import Clues, Json, Machine, Setup
from scoredle.cli.terminal import columns, console, print_json, progress_bar
from scoredle.cli.tiles import histogram, prior_line
from scoredle.phrases import plural
from scoredle.trees.verification import verified


def verify(
    setup: Setup,
    machine: Machine,
    file: Annotated[str, Argument(metavar="FILE", help="The strategy tree.")],
    clues: Clues = None,
    grade: Annotated[bool, Option("--grade", help="Prove what each decision costs.")] = False,
    json: Json = False,
) -> None:
    """Check a strategy tree against the rules.

    Give the same clues and options as for solving. A JSON tree knows its own.

    Examples:
      scoredle verify tarse.txt --hard
      scoredle verify salet.tree --words original --grade
    """
    rules = setup.given_mode, setup.guess_limit
    result, tree, position = verified(file, setup.given_dictionary, clues or None, *rules)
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
