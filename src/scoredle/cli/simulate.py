"""scoredle simulate"""

from typing import TYPE_CHECKING, Annotated

from rich.console import Console
from typer import Option

import scoredle
from scoredle.cli.options import (
    HighContrast,
    Json,
    Memory,
    Setup,
    StrategyName,
    Threads,
    with_setup,
)
from scoredle.cli.review_table import show_review
from scoredle.cli.terminal import console, print_json, progress_bar
from scoredle.cli.tiles import Tiles, histogram, prior_line
from scoredle.errors import ScoredleError
from scoredle.phrases import plural
from scoredle.sizes import read_size
from scoredle.words.choice import read_targets

if TYPE_CHECKING:
    from scoredle.bots.simulator import Simulation


@with_setup
def simulate(
    setup: Setup,
    strategy: StrategyName = "optimal",
    opener: Annotated[str | None, Option(metavar="WORD", help="Force the first guess.")] = None,
    answer: Annotated[
        str | None, Option(metavar="WORD", help="Play this answer alone, move by move.")
    ] = None,
    targets: Annotated[
        str | None, Option(metavar="FILE", help="Play the answers in this file.")
    ] = None,
    memory: Memory = "2GB",
    threads: Threads = None,
    high_contrast: HighContrast = False,
    json: Json = False,
) -> None:
    """Let a bot play every answer, or those named.

    Examples:
      scoredle simulate --strategy entropy --opener salet
      scoredle simulate --answer sushi
    """
    if answer is not None and targets is not None:
        raise ScoredleError("Choose only one of --answer and --targets")
    named = (
        [answer]
        if answer is not None
        else None
        if targets is None
        else read_targets(targets, setup.dictionary, setup.reading)
    )
    with progress_bar() as progress:
        result = scoredle.simulate(
            setup.position(),
            strategy,
            opener=opener,
            targets=named,
            memory=read_size(memory),
            threads=threads,
            progress=progress,
        )
    out = console()
    if json:
        print_json(result, leave_out=("played",) if named is None else ())
    elif answer is None:
        out.print(prior_line(setup.dictionary), end="")
        _show_summary(out, result, weighted=named is None and bool(setup.dictionary.prior.weights))
    else:
        (game,) = result.played
        moves = scoredle.review(
            game.guesses, answer, setup.dictionary, mode=setup.mode, max_guesses=setup.max_guesses
        )
        show_review(out, Tiles(out, setup.dictionary, high_contrast), moves)


def _show_summary(out: Console, result: "Simulation", weighted: bool) -> None:
    out.print(
        f"{plural(result.games, 'game')}: {'weighted ' * weighted}mean {result.mean:.4f} guesses, "
        f"total {result.total:,}, {result.losses:,} lost\n"
    )
    out.print(histogram(result.distribution, result.losses))
    out.print(f"\nHardest: {' '.join(result.hardest)}")
