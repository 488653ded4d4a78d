"""scoredle review"""

from typing import Annotated

from rich.console import Console
from rich.padding import Padding
from rich.text import Text
from typer import Argument, Option

import scoredle
from scoredle.analysis.reviews import Review, Turn
from scoredle.cli.options import HighContrast, Json, Setup, with_setup
from scoredle.cli.terminal import columns, console, print_json
from scoredle.cli.tiles import Tiles
from scoredle.phrases import plural
from scoredle.rules.clues import Clue
from scoredle.rules.letters import capitals
from scoredle.rules.patterns import is_win


@with_setup
def review(
    setup: Setup,
    guesses: Annotated[
        list[str] | None, Argument(metavar="GUESS", help="The words played, in order.")
    ] = None,
    answer: Annotated[
        str | None, Option(metavar="WORD", help="The answer, if it is not the last guess.")
    ] = None,
    high_contrast: HighContrast = False,
    json: Json = False,
) -> None:
    """Go through a game row by row.

    Examples:
      scoredle review slant chore sushi
      scoredle review idols brose store --answer shore
    """
    result = scoredle.review(
        guesses or (), answer, setup.dictionary, mode=setup.mode, max_guesses=setup.max_guesses
    )
    if json:
        print_json(result)
    else:
        out = console()
        show_review(out, Tiles(out, high_contrast), result)


def show_review(out: Console, tiles: Tiles, result: Review) -> None:
    rows: list[list[str | Text]] = [["", f"{result.valid:,}", f"{result.likely:,}"]]
    for turn in result.turns:
        left = ["", ""] if is_win(turn.pattern) else [f"{turn.valid:,}", f"{turn.likely:,}"]
        rows.append([tiles.row(Clue(turn.guess, turn.pattern)), *left])
    heading, start, *lines = columns(["", "Words left", "Likely"], *rows, right=(1, 2)).split()
    out.print(f"{_outcome(result)}\n")
    out.print(heading, start, sep="\n")
    for line, turn in zip(lines, result.turns, strict=True):
        out.print(line)
        for remark in _remarks(turn):
            out.print(Padding.indent(Text(remark, style="dim"), 4))
    for remark in result.remarks:
        out.print(f"\n{remark}")


def _outcome(result: Review) -> str:
    guesses = plural(len(result.turns), "guess", "guesses")
    if result.won:
        return f"{capitals(result.answer)}: won in {guesses}, {result.mode} mode"
    if result.over:
        return f"{capitals(result.answer)}: lost after {guesses}, {result.mode} mode"
    return f"Unfinished after {guesses}, {result.mode} mode"


def _remarks(turn: Turn) -> list[str]:
    remarks = [f"Illegal: {turn.illegal}"] if turn.illegal else []
    if turn.likely_words and not is_win(turn.pattern):
        others = [word for word in turn.valid_words or () if word not in turn.likely_words]
        also = f" (also valid: {' '.join(others)})" if others else ""
        remarks.append(f"Left: {' '.join(turn.likely_words)}{also}")
    return remarks
