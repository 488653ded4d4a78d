"""scoredle verify"""

from typing import Annotated

from typer import Argument, Exit

import scoredle
from scoredle.cli.options import Clues, Json, Setup
from scoredle.cli.terminal import print_json
from scoredle.cli.tiles import histogram
from scoredle.phrases import plural


def verify(
    setup: Setup,
    file: Annotated[str, Argument(metavar="FILE", help="The strategy tree.")],
    clues: Clues = None,
    json: Json = False,
) -> None:
    """Check a strategy tree against the rules.

    Give the same clues and options as for solving. A JSON tree knows its own.

    Examples:
      scoredle verify tarse.txt --hard
      scoredle verify salet.tree --words original
    """
    result = scoredle.verify(
        file,
        setup.given_dictionary,
        clues or None,
        mode=setup.given_mode,
        max_guesses=setup.guess_limit,
    )
    if json:
        print_json(result)
    elif result.ok:
        print(
            f"The tree is sound. {plural(result.games, 'game')}: total {result.total:,}, "
            f"depth {result.depth}, {result.losses:,} lost\n"
        )
        print(histogram(result.distribution, result.losses))
    else:
        print("The tree is faulty.", *result.problems, sep="\n")
    raise Exit(0 if result.ok else 1)
