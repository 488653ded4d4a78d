"""Reviewing a game, whichever way the player gives it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import BinaryIO

from scoredle.actions.outcomes import action
from scoredle.actions.player import Player, Settings
from scoredle.errors import ScoredleError, ShareError
from scoredle.files import FilePath
from scoredle.game.record import GameRecord
from scoredle.game.state import DEFAULT_MAX_GUESSES
from scoredle.game.variants import CLASSIC
from scoredle.importers.shares import read_share
from scoredle.reviews.answers import calendar_answer
from scoredle.reviews.counting import Review, review_record
from scoredle.reviews.exploring import Exploration, explore
from scoredle.reviews.grades import GradedReview
from scoredle.reviews.grading import grade_within
from scoredle.reviews.grids import review_grid
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import is_win, read_pattern
from scoredle.solver.limits import Effort, Limits, budget_for
from scoredle.storage.records import NYT, PLAYING, SavedGame
from scoredle.words.dictionary import Dictionary
from scoredle.words.puzzle_numbers import puzzle_number


@action
def read_picture(
    player: Player, settings: Settings, source: FilePath | bytes | BinaryIO
) -> tuple[Clue, ...]:
    return player.read(_read_picture, source, player.words(settings), player.default.max_guesses)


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
    confirmed: Collection[str] = (),
) -> Review:
    """Count the words left. What was `typed` holds over a `share`, and over the rows `seen`.

    A game of today may be refused with a question, whose `setting` can then be `confirmed`.
    """
    grid = GameRecord() if share is None else read_share(share, settings.length)
    if seen:
        rows = tuple(Clue(guess, read_pattern(shown, settings.length)) for guess, shown in seen)
        if grid.rows and grid.patterns != GameRecord(rows).patterns:
            raise ShareError("The picture and the share show different games")
        grid = replace(grid, rows=rows)
    is_undated = typed.puzzle is None and grid.puzzle is None
    if is_undated and undated_is_today:
        typed, is_undated = replace(typed, puzzle=puzzle_number(player.today)), False
    puzzle = grid.puzzle if typed.puzzle is None else typed.puzzle
    if puzzle == puzzle_number(player.today) and typed.answer is None:
        _ask_about_today(player, player.words(settings), typed, grid, confirmed)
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


def _read_picture(
    source: FilePath | bytes | BinaryIO, words: Dictionary, rows: int, limits: Limits
) -> tuple[Clue, ...]:
    from scoredle.importers.screenshots.reading import read_board  # slow to load

    return read_board(source, words, rows, partial(limits.need, Effort.ANY))


def _ask_about_today(
    player: Player,
    words: Dictionary,
    typed: GameRecord,
    grid: GameRecord,
    confirmed: Collection[str],
) -> None:
    """Is the game yesterday's? And may today's answer be shown, if its own words do not?"""
    today, yesterday = (
        calendar_answer(words, player.today - timedelta(ago), player.calendar) for ago in (0, 1)
    )
    rows, played = grid.rows or typed.rows, typed.guesses or grid.guesses
    last_word = words._spelling.normalise(played[-1]) if rows and len(played) == len(rows) else None
    colours = rows[-1].pattern if rows else ""
    is_won = bool(colours) and is_win(colours)
    may_be_yesterdays = last_word == yesterday != today and (is_won or not colours)
    if last_word and may_be_yesterdays and "date" not in confirmed:
        raise ScoredleError("This was yesterday's answer", setting="date")
    is_hidden = today not in (None, last_word) and not (is_won and last_word)
    would_show = is_hidden and (is_won or len(rows) >= DEFAULT_MAX_GUESSES)
    if would_show and "spoil" not in confirmed:
        own = (game for game in player.archive.nyt_games() if game.day == player.today)
        if all(game.status == PLAYING for game in own):
            raise ScoredleError("This review would show today's answer", setting="spoil")
