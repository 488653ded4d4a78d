"""scoredle review"""

import datetime
import sys
from typing import Annotated

from typer import Argument, Option

import scoredle
from scoredle.analysis.reviews import Review, as_puzzle
from scoredle.analysis.share_reading import MAX_SHARE_BYTES
from scoredle.analysis.share_writing import check_layout
from scoredle.cli.options import HighContrast, Json, Memory, Setup, Threads, with_setup
from scoredle.cli.review_table import show_review
from scoredle.cli.terminal import console, note, print_json, progress_bar
from scoredle.cli.tiles import Tiles, share_tiles
from scoredle.errors import ScoredleError, ShareError
from scoredle.sizes import read_size
from scoredle.storage.archive import Archive
from scoredle.words.decoding import read_text
from scoredle.words.history import puzzle_number


@with_setup
def review(
    setup: Setup,
    guesses: Annotated[
        list[str] | None, Argument(metavar="GUESS", help="The words played, in order.")
    ] = None,
    answer: Annotated[
        str | None, Option(metavar="WORD", help="The answer, if it is not the last guess.")
    ] = None,
    paste: Annotated[
        str | None, Option(metavar="FILE|-", help="Read a share text from a file or the input.")
    ] = None,
    puzzle: Annotated[int | None, Option(metavar="N", help="The NYT puzzle's number.")] = None,
    date: Annotated[str | None, Option(metavar="YYYY-MM-DD", help="Or its date.")] = None,
    save: Annotated[bool, Option("--save", help="Record it as a game played at the NYT.")] = False,
    overwrite: Annotated[
        bool, Option("--overwrite", help="With --save, replace that day's game.")
    ] = False,
    counts: Annotated[bool, Option("--counts", help="Only count the words left.")] = False,
    exact: Annotated[bool, Option("--exact", help="Prove every figure, however long.")] = False,
    share: Annotated[
        str | None, Option(metavar="LAYOUT", help="Print a share text: plain, discord or reddit.")
    ] = None,
    with_grade: Annotated[
        bool, Option("--with-grade", help="End the share text with the game's skill and luck.")
    ] = False,
    memory: Memory = "2GB",
    threads: Threads = None,
    high_contrast: HighContrast = False,
    json: Json = False,
) -> None:
    """Grade a game against perfect play, row by row.

    Examples:
      scoredle review slant chore sushi
      scoredle review idols brose store --answer shore --counts
      scoredle review slant chore sushi --share discord
      scoredle review --paste - --answer drink
    """
    if counts and (exact or with_grade):
        raise ScoredleError("--counts skips grading, so it cannot go with --exact or --with-grade")
    if share is not None:
        check_layout(share)
        if json:
            raise ScoredleError("Choose only one of --share and --json")
    if date is not None and puzzle is not None:
        raise ScoredleError("Choose only one of --date and --puzzle")
    number = puzzle if date is None else puzzle_number(date)
    result = _read_game(setup, guesses or [], answer, paste, number)
    if save and result.puzzle is None:
        result = as_puzzle(result, puzzle_number(datetime.date.today()))
    if result.has_words and not counts and (share is None or with_grade):
        with progress_bar() as progress:
            result = scoredle.grade(
                result, exact=exact, memory=read_size(memory), threads=threads, progress=progress
            )
    if save:
        _save(result, overwrite)
    if json:
        print_json(result)
    elif share is not None:
        print(scoredle.share_text(result, share, tiles=share_tiles(high_contrast)))
    else:
        out = console()
        show_review(out, Tiles(out, setup.dictionary, high_contrast), result)


def _save(result: Review, overwrite: bool) -> None:
    with Archive() as archive:
        if archive.record(result, overwrite=overwrite):
            note(f"Saved as puzzle {result.puzzle:,}.")
        else:
            note(f"Not saved: puzzle {result.puzzle:,} has another game (see --overwrite).")


def _read_game(
    setup: Setup, guesses: list[str], answer: str | None, paste: str | None, puzzle: int | None
) -> Review:
    if paste is None:
        return scoredle.review(
            guesses,
            answer,
            setup.dictionary,
            mode=setup.mode,
            max_guesses=setup.max_guesses,
            puzzle=puzzle,
        )
    if paste == "-" and sys.stdin.isatty():
        note("Paste the share, then press Enter and Ctrl-D (Ctrl-Z and Enter on Windows).")
    text = read_text(sys.stdin.buffer if paste == "-" else paste, ShareError, MAX_SHARE_BYTES)
    return scoredle.review_share(
        text,
        guesses,
        answer,
        setup.dictionary,
        mode=setup.given_mode,
        max_guesses=setup.guess_limit,
        puzzle=puzzle,
    )
