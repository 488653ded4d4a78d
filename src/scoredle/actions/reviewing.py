"""Reviewing a game, whichever way the player gives it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import BinaryIO

import scoredle
from scoredle.actions.outcomes import action
from scoredle.actions.player import Player, Settings
from scoredle.errors import ScoredleError, ShareError
from scoredle.files import FilePath
from scoredle.game.record import GameRecord
from scoredle.game.variants import CLASSIC
from scoredle.importers.shares import read_share
from scoredle.reviews.counting import Review, review_record
from scoredle.reviews.exploring import Exploration, explore
from scoredle.reviews.grades import GradedReview
from scoredle.reviews.grading import grade_within
from scoredle.reviews.grids import review_grid
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import read_pattern
from scoredle.solver.limits import budget_for
from scoredle.storage.records import NYT, PLAYING, SavedGame
from scoredle.words.puzzle_numbers import puzzle_number


@action
def read_picture(
    player: Player, settings: Settings, source: FilePath | bytes | BinaryIO
) -> tuple[Clue, ...]:
    words, limit = player.words(settings), player.default.max_guesses
    return scoredle.read_screenshot(source, words, max_guesses=limit)


@action
def count(
    player: Player,
    settings: Settings,
    typed: GameRecord,
    share: str | None = None,
    seen: Sequence[Clue] = (),
    *,
    as_of: date | None = None,
    undated_is_today: bool = False,
) -> Review:
    """Count the words left. What was `typed` holds over a `share`, and over the rows `seen`."""
    grid = GameRecord() if share is None else read_share(share, settings.length)
    if seen:
        rows = tuple(Clue(guess, read_pattern(shown, settings.length)) for guess, shown in seen)
        if grid.rows and grid.patterns != GameRecord(rows).patterns:
            raise ShareError("The picture and the share show different games")
        grid = replace(grid, rows=rows)
    is_undated = typed.puzzle is None and grid.puzzle is None
    if is_undated and undated_is_today:
        typed, is_undated = replace(typed, puzzle=puzzle_number(player.today)), False
    last_word = typed.answer or "".join((typed.guesses or grid.guesses)[-1:])
    dictionary = player.dictionary(settings, as_of, last_word.lower() if is_undated else None)
    if not grid.rows:
        return review_record(typed, dictionary, player.calendar)
    return review_grid(typed, grid, dictionary, player.calendar, needs_answer=not seen)


@action
def count_saved(player: Player, saved: SavedGame) -> Review:
    if saved.status == PLAYING:
        raise ScoredleError("A game is reviewed once it is over")
    if saved.variant != CLASSIC:
        raise ScoredleError("Only games on one board, with a fixed answer, are graded")
    rows = tuple(Clue(guess, "") for guess in saved.guesses)
    puzzle = puzzle_number(saved.day) if saved.kind == NYT else None
    record = GameRecord(rows, saved.answers[0], puzzle, saved.mode, saved.max_guesses)
    return review_record(record, player.dictionary(player.settings_for(saved), saved.day), None)


@action
def grade(
    player: Player, review: Review, saved: SavedGame | None = None, exact: bool = False
) -> GradedReview:
    """The statistics learn the grade of a game that is `saved`."""
    graded = player.search(grade_within, review, None if exact else budget_for(review.position))
    if saved and not player.limits.should_stop():
        player.archive.note_grade(saved, graded)
    return graded


@action
def explore_row(player: Player, review: Review, row: int, guess: str | None) -> Exploration:
    limits = replace(player.limits, work=budget_for(review.position))
    return replace(player, limits=limits).search(explore, review, row, guess)
