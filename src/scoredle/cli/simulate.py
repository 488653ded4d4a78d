"""scoredle simulate"""

from typing import Annotated

from typer import Option

import scoredle
from scoredle.bots.strategies import CROWD
from scoredle.cli.options import (
    BoardCount,
    HighContrast,
    Json,
    Machine,
    Opening,
    Setup,
    last_of,
    opening_words,
)
from scoredle.cli.review_table import show_review
from scoredle.cli.terminal import columns, console, print_json, progress_bar
from scoredle.cli.tiles import histogram, prior_line
from scoredle.errors import ScoredleError
from scoredle.game.variants import Variant
from scoredle.phrases import plural
from scoredle.reviews.boards import count_game
from scoredle.trees.writer import check_tree_path
from scoredle.words.calendar import users_calendar
from scoredle.words.choice import read_targets
from scoredle.words.puzzle_numbers import read_date


def simulate(
    setup: Setup,
    machine: Machine,
    strategy: Annotated[
        str, Option(metavar="NAME", help="optimal, entropy, minimax or crowd.")
    ] = "optimal",
    opener: Annotated[
        list[str] | None, Option(metavar="WORD", help="Force the first guess.")
    ] = None,
    opening: Opening = None,
    tree: Annotated[str | None, Option(metavar="FILE", help="Write the bot's strategy.")] = None,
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
    since: Annotated[
        str | None, Option(metavar="DAY", help="Play the NYT's puzzles from this day on.")
    ] = None,
    until: Annotated[
        str | None, Option(metavar="DAY", help="Up to this day, or yesterday.")
    ] = None,
    boards: BoardCount = None,
    high_contrast: HighContrast = False,
    json: Json = False,
) -> None:
    """Let a bot play every answer, or those named.

    Examples:
      scoredle simulate --strategy entropy --opener salet
      scoredle simulate --answer sushi
      scoredle simulate --prior history --since 2026-01-01
      scoredle simulate --boards 4 --games 1000
      scoredle simulate --strategy crowd --answer sushi --games 500
    """
    if answer is not None and targets is not None:
        raise ScoredleError("Choose only one of --answer and --targets")
    start = setup.state(Variant.chosen(boards, answer=answer))
    if tree is not None:
        check_tree_path(tree)
        if len(start.boards) > 1 or {answer, targets, games, seed, since} != {None}:
            raise ScoredleError("--tree needs every answer to be played, on one board")
        if strategy == CROWD:
            raise ScoredleError("The crowd has no one strategy to write: drop --tree")
    named = None if answer is None else [answer]
    if targets is not None:
        if len(start.boards) > 1:
            raise ScoredleError("--targets is for one board: for several, use --games or --answer")
        named = read_targets(targets, setup.dictionary, setup.reading)
    with progress_bar() as progress:
        result = scoredle.simulate(
            start,
            strategy,
            opener=last_of(opener, "--opener"),
            opening=opening_words(opening),
            targets=named,
            games=games,
            seed=seed,
            since=read_date(since) if since else None,
            until=read_date(until) if until else None,
            calendar=users_calendar() if since else None,
            **vars(machine),
            progress=progress,
        )
    if tree is not None:
        scoredle.write_tree(tree, result.played, start.boards[0])
    if json:
        print_json(result, leave_out=("played",) if named is None and not since else ())
    elif answer is None or result.games > 1:
        estimate = "This is an estimate of how ordinary people play.\n" * (strategy == CROWD)
        _show_summary(result, estimate + ("" if since else prior_line(setup.dictionary)))
    else:
        show_review(count_game(start, result.played[0].guesses, answer), high_contrast)


def _show_summary(result: "scoredle.Simulation", heading: str) -> None:
    out = console()
    out.print(heading, end="")
    mean = f"{'weighted ' * result.weighted}mean {result.mean:.4f} guesses"
    if result.standard_error is not None:
        mean += f" (standard error {result.standard_error:.4f})"
    out.print(
        f"{plural(result.games, 'game')}: {mean}, total {result.total:,}, {result.losses:,} lost\n"
    )
    out.print(histogram(result.distribution, result.losses))
    if result.by_answer:
        means = ([word, f"~{mean:.2f}"] for word, mean in result.by_answer.items())
        out.print("", columns(["Answer", "Guesses"], *means, right=(1,)), sep="\n")
        return
    boards = result.hardest[0].count(",") + 1
    out.print(f"\nHardest: {' '.join(result.hardest[: max(len(result.hardest) // boards, 1)])}")
