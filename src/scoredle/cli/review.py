"""scoredle review"""

import sys
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Annotated

from typer import Argument, Option

import scoredle
from scoredle.actions import saved_games
from scoredle.actions.player import Player
from scoredle.actions.reviews import count, count_from, grade
from scoredle.cli.options import (
    BoardCount,
    Day,
    HighContrast,
    Json,
    Machine,
    Picture,
    Puzzle,
    Setup,
)
from scoredle.cli.questions import asking, has_person
from scoredle.cli.review_table import counts_meanwhile, show_review
from scoredle.cli.terminal import note, print_json, progress_bar
from scoredle.cli.tiles import share_tiles
from scoredle.errors import ScoredleError, ShareError
from scoredle.files.text import read_text
from scoredle.game.record import GameRecord, typed_rows
from scoredle.game.variants import Variant
from scoredle.importers.shares import MAX_SHARE_BYTES
from scoredle.questions import UNKNOWN, Doubt
from scoredle.reviews.counts import Review, shown_number
from scoredle.reviews.share_texts import check_layout
from scoredle.words.languages import LANGUAGES
from scoredle.words.puzzle_numbers import choose_puzzle, puzzle_day


def review(
    setup: Setup,
    machine: Machine,
    guesses: Annotated[
        list[str] | None,
        Argument(metavar="GUESS", help="The words played, in order, or clues such as crane=NNYNG."),
    ] = None,
    answer: Annotated[
        str | None,
        Option(metavar="WORD", help="The answer, if not the last guess; for several, a,b,c."),
    ] = None,
    paste: Annotated[
        str | None, Option(metavar="FILE|-", help="Read a share text from a file or the input.")
    ] = None,
    image: Picture = None,
    puzzle: Puzzle = None,
    date: Day = None,
    save: Annotated[bool, Option("--save", help="Record it as the game of its day.")] = False,
    overwrite: Annotated[
        bool, Option("--overwrite", help="With --save, replace that day's game.")
    ] = False,
    spoil: Annotated[
        bool, Option("--spoil", help="Show today's answer before your own game is over.")
    ] = False,
    counts: Annotated[bool, Option("--counts", help="Only count the words left.")] = False,
    details: Annotated[
        bool, Option("--details", help="Add guesses lost, groups and bits to each row.")
    ] = False,
    exact: Annotated[bool, Option("--exact", help="Prove every figure, however long.")] = False,
    share: Annotated[
        str | None, Option(metavar="LAYOUT", help="Print a share text: plain, discord or reddit.")
    ] = None,
    with_grade: Annotated[
        bool, Option("--with-grade", help="End the share text with the game's skill and luck.")
    ] = False,
    boards: BoardCount = None,
    high_contrast: HighContrast = False,
    json: Json = False,
) -> None:
    """Grade a game against perfect play, row by row.

    Examples:
      scoredle review slant chore sushi
      scoredle review idols brose store --answer shore --counts
      scoredle review slant chore sushi --share discord
      scoredle review --image board.png --date yesterday --save
      scoredle review slant=GNNNN chore=NYNNN
      scoredle review --paste - --answer drink
      scoredle review slant chore sushi drink --answer drink,sushi --counts
    """
    if (variant := Variant.chosen(boards, answer=answer)).boards > 1:
        if exact or save or with_grade or {share, paste, image, puzzle, date} != {None}:
            raise ScoredleError(
                "Several boards are only counted, not graded, shared, dated or saved"
            )
        if answer is None:
            raise ScoredleError("Name each board's answer with --answer, separated by commas")
        counted = count_from(setup.state(variant), guesses or [], answer)
        print_json(counted) if json else show_review(counted, high_contrast)
        return
    if counts and (exact or with_grade):
        raise ScoredleError("--counts skips grading, so it cannot go with --exact or --with-grade")
    if share is not None:
        check_layout(share)
        if json:
            raise ScoredleError("Choose only one of --share and --json")
    if puzzle is not None and setup.words in LANGUAGES:
        raise ScoredleError("Only the NYT's puzzles are known by number", setting="date")
    number, pasted = choose_puzzle(puzzle, date), None if paste is None else _read_paste(paste)
    rules = setup.given_mode, setup.guess_limit
    typed = GameRecord(typed_rows(guesses or [], setup.settings.length), answer, number, *rules)
    with progress_bar() as progress, setup.player(machine.limits(progress)) as player:
        seen = setup.seen(image)
        # A script that gives its own words has played, and one that wants JSON wants all the keys.
        has_played = (json or guesses or image) and not has_person()
        flags = {
            Doubt.SPOILER: "show" if spoil or has_played else None,
            Doubt.LAST_GUESS: None if save else UNKNOWN,
            **dict.fromkeys(
                (Doubt.NOT_WON, Doubt.OTHER_ANSWER, Doubt.UNLISTED_ANSWER),
                None if has_person() else UNKNOWN,
            ),
            Doubt.DAY_TAKEN: "replace" if overwrite else None,
        }
        result = asking(
            player, flags, count, setup.settings, typed, pasted, seen, undated_is_today=save
        )
        if result.has_words and not counts and (share is None or with_grade):
            with nullcontext() if exact else counts_meanwhile(result, high_contrast):
                result = grade(player, result, exact=exact)
    try:
        if save:
            with setup.player() as player:
                _save(player, flags, result)
    finally:  # a game that is not saved is reviewed all the same
        if json:
            print_json(result)
        elif share is not None:
            print(scoredle.share_text(result, share, tiles=share_tiles(high_contrast)))
        else:
            show_review(result, high_contrast, details)


def _save(player: Player, flags: Mapping[Doubt, str | None], result: Review) -> None:
    try:
        asking(player, flags, saved_games.save, result)
    except ScoredleError as error:
        raise ScoredleError(f"Not saved. {error}", setting=error.setting) from None
    is_numbered, day = shown_number(result) is not None, puzzle_day(result.puzzle or 0)
    note(f"Saved as puzzle {result.puzzle:,}." if is_numbered else f"Saved for {day}.")


def _read_paste(source: str) -> str:
    if source == "-" and sys.stdin.isatty():
        note("Paste the share, then press Enter and Ctrl-D (Ctrl-Z and Enter on Windows).")
    return read_text(sys.stdin.buffer if source == "-" else source, ShareError, MAX_SHARE_BYTES)
