"""scoredle simulate"""

from typing import TYPE_CHECKING, Annotated

from rich.console import Console
from typer import Option

import scoredle
from scoredle.cli.boards import show_boards_review
from scoredle.cli.options import (
    BoardCount,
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
from scoredle.game.variants import Variant
from scoredle.phrases import plural
from scoredle.sizes import DEFAULT_MEMORY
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
    games: Annotated[
        int | None, Option(metavar="M", help="Play a random sample. With --boards, 100 by default.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="S", help="The same S, the same sample.")] = None,
    boards: BoardCount = None,
    memory: Memory = DEFAULT_MEMORY,
    threads: Threads = None,
    high_contrast: HighContrast = False,
    json: Json = False,
) -> None:
    """Let a bot play every answer, or those named.

    Examples:
      scoredle simulate --strategy entropy --opener salet
      scoredle simulate --answer sushi
      scoredle simulate --boards 4 --games 1000
    """
    if answer is not None and targets is not None:
        raise ScoredleError("Choose only one of --answer and --targets")
    start = setup.state(Variant.chosen(boards, answer=answer))
    named = None if answer is None else [answer]
    if targets is not None:
        if len(start.boards) > 1:
            raise ScoredleError("--targets is for one board: for several, use --games or --answer")
        named = read_targets(targets, setup.dictionary, setup.reading)
    with progress_bar() as progress:
        result = scoredle.simulate(
            start,
            strategy,
            opener=opener,
            targets=named,
            games=games,
            seed=seed,
            memory=memory,
            threads=threads,
            progress=progress,
        )
    out = console()
    if json:
        print_json(result, leave_out=("played",) if named is None else ())
    elif answer is None:
        out.print(prior_line(setup.dictionary), end="")
        _show_summary(out, result)
    elif len(start.boards) > 1:
        (game,) = result.played
        counted = scoredle.review_boards(
            game.guesses, answer, setup.dictionary, max_guesses=start.max_guesses
        )
        show_boards_review(out, Tiles(out, setup.dictionary, high_contrast), counted)
    else:
        (game,) = result.played
        moves = scoredle.review(
            game.guesses, answer, setup.dictionary, mode=setup.mode, max_guesses=setup.max_guesses
        )
        show_review(out, Tiles(out, setup.dictionary, high_contrast), moves)


def _show_summary(out: Console, result: "Simulation") -> None:
    mean = f"{'weighted ' * result.weighted}mean {result.mean:.4f} guesses"
    if result.standard_error is not None:
        mean += f" (standard error {result.standard_error:.4f})"
    out.print(
        f"{plural(result.games, 'game')}: {mean}, total {result.total:,}, {result.losses:,} lost\n"
    )
    out.print(histogram(result.distribution, result.losses))
    boards = result.hardest[0].count(",") + 1
    out.print(f"\nHardest: {' '.join(result.hardest[: max(len(result.hardest) // boards, 1)])}")
