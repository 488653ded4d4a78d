"""Reviewing a game, whichever way the player gave it."""

from dataclasses import replace

from scoredle.errors import ShareError
from scoredle.game.record import GameRecord
from scoredle.importers.shares import read_share
from scoredle.reviews.counting import Review, review_record
from scoredle.reviews.grids import review_grid
from scoredle.rules.clues import Clue
from scoredle.rules.patterns import read_pattern
from scoredle.words.calendar import Calendar
from scoredle.words.dictionary import Dictionary


def review_report(
    typed: GameRecord,
    share: str | None,
    seen: tuple[Clue, ...],
    dictionary: Dictionary,
    calendar: Calendar,
    usual_puzzle: int | None = None,
) -> Review:
    grid = GameRecord() if share is None else read_share(share, dictionary.length)
    if seen:
        rows = tuple(Clue(guess, read_pattern(shown, dictionary.length)) for guess, shown in seen)
        if grid.rows and grid.patterns != GameRecord(rows).patterns:
            raise ShareError("The picture and the share show different games")
        grid = replace(grid, rows=rows)
    if typed.puzzle is None and grid.puzzle is None:
        typed = replace(typed, puzzle=usual_puzzle)
    if not grid.rows:
        return review_record(typed, dictionary, calendar)
    return review_grid(typed, grid, dictionary, calendar, needs_answer=not seen)
