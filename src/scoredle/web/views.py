"""The library's results, in the shapes that the page draws."""

from datetime import date
from itertools import islice
from typing import Any, cast

from scoredle.errors import ContradictionError, ScoredleError
from scoredle.game.boards import AnyPosition, open_boards
from scoredle.game.catalogue import Catalogue
from scoredle.game.corrections import Correction
from scoredle.game.position import Position
from scoredle.game.state import NO_LIMIT
from scoredle.game.variants import CLASSIC
from scoredle.results import plain
from scoredle.reviews.counting import Review
from scoredle.reviews.grades import GradedReview
from scoredle.reviews.hints import Hint, lead
from scoredle.rules.clues import best_colours
from scoredle.rules.keyboards import keyboard_rows
from scoredle.shares.writing import LAYOUTS, share_text
from scoredle.storage.records import SavedGame, replay
from scoredle.web import models
from scoredle.words.calendar import Calendar, is_stale
from scoredle.words.dictionary import Dictionary, spelling_of

_MOST_WORDS = 200
_MOST_FIXES = 4


def config(catalogue: Catalogue) -> models.Config:
    own = catalogue.default
    language = spelling_of(own.dictionary).language
    return models.Config(defaults=settings_of(own), lists=catalogue.offers, language=language)


def calendar_state(calendar: Calendar) -> models.CalendarState:
    stale = is_stale(calendar, date.today())
    return models.CalendarState(known=len(calendar), latest=calendar.latest, stale=stale)


def settings_of(position: AnyPosition, variant: str = CLASSIC) -> models.Settings:
    dictionary = position.dictionary
    return models.Settings(
        words=dictionary.name,
        length=dictionary.length,
        mode=position.mode,
        prior=dictionary.prior.name,
        variant=variant,
    )


def board(position: Position) -> models.Board:
    start, *later = position.history
    rows = [
        models.Row(**clue._asdict(), valid=after.valid_count, likely=after.likely_count)
        for clue, after in zip(position.clues, later, strict=True)
    ]
    return models.Board(
        valid=start.valid_count,
        likely=start.likely_count,
        rows=rows,
        won=position.won,
        keys=best_colours(position.clues),
    )


def game_state(saved: SavedGame, dictionary: Dictionary) -> models.GameState:
    game = replay(saved, dictionary)
    position = game.position
    return models.GameState(
        id=saved.id,
        day=saved.day,
        kind=saved.kind,
        settings=settings_of(position, saved.variant),
        max_guesses=None if game.max_guesses == NO_LIMIT else game.max_guesses,
        keyboard=keyboard_rows(dictionary.alphabet),
        boards=list(map(board, position.boards)),
        won=game.won,
        over=game.over,
        answers=list(saved.answers) if game.over else None,
    )


def review_state(
    counted: Review, graded: GradedReview | None, high_contrast: bool
) -> models.ReviewState:
    tiles = "high-contrast" if high_contrast else "normal"
    bare, with_grade = (
        {layout: share_text(result, layout, tiles=tiles) for layout in LAYOUTS}
        for result in (counted, graded or counted)
    )
    again = models.ReviewRequest(
        settings=settings_of(counted.position),
        guesses=[clue.guess if counted.answer else str(clue) for clue in counted.position.clues],
        answer=counted.answer,
        paste=None if counted.has_words else bare["plain"],
        puzzle=counted.puzzle,
        max_guesses=counted.max_guesses,
    )
    figures = plain(graded or counted)
    return models.ReviewState(review=figures, shares=bare, graded_shares=with_grade, game=again)


def advice(position: AnyPosition, hint: Hint | None) -> models.Advice:
    prior = position.dictionary.prior
    return models.Advice(
        boards=list(map(board, position.boards)),
        probabilities=[
            dict(islice(one.probabilities.items(), _MOST_WORDS)) for one in position.boards
        ],
        suggestions=cast(Any, list(hint.suggestions)) if hint else [],
        lead=cast(Any, lead(hint)) if hint else None,
        widened=any(one.widened for one in open_boards(position)),
        won=position.won,
        over=position.over,
        prior_note=prior.note if prior.weights else None,
    )


def conflict(error: ScoredleError, fixes: list[Correction[AnyPosition]]) -> models.Advice:
    rows = list(error.rows) if isinstance(error, ContradictionError) else []
    offers = [
        models.Fix(board=fix.board, row=fix.row, tile=fix.tile, colour=fix.colour)
        for fix in fixes[:_MOST_FIXES]
    ]
    rows = rows or sorted({offer.row for offer in offers})
    return models.Advice(conflict=models.Conflict(message=str(error), rows=rows, fixes=offers))
