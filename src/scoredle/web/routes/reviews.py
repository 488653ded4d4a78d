"""Reviews, hints, and reading what a player brings."""

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

import scoredle
from scoredle.actions.reviewing import review_report
from scoredle.errors import ContradictionError, ImageError, PatternError
from scoredle.game.record import GameRecord, typed_rows
from scoredle.game.variants import Variant
from scoredle.importers.shares import read_share
from scoredle.progress import Stop
from scoredle.reviews.counting import Review
from scoredle.reviews.exploring import Exploration, explore
from scoredle.rules.clues import Clue
from scoredle.storage.autosave import review_saved
from scoredle.web import models, views
from scoredle.web.quotas import Use
from scoredle.web.visits import App, GameId, Visit

api = APIRouter()


def counted(game: models.ReviewRequest, app: Visit) -> Review:
    own_word = game.answer or next(reversed(game.guesses), None)
    catalogue = app.catalogue.for_review(game.as_of, own_word)
    (start,) = catalogue.start(game.settings, Variant(), game.max_guesses).boards
    rules = (start.mode, start.max_guesses) if game.paste is None else (None, None)
    seen = tuple(Clue(*clue) for clue in game.clues)
    typed = GameRecord(typed_rows(game.guesses, start.dictionary), game.answer, game.puzzle, *rules)
    return review_report(typed, game.paste, seen, start.dictionary, app.catalogue.calendar)


@api.post("/counts")
def counts(game: models.ReviewRequest, app: App) -> models.ReviewState:
    return views.review_state(
        counted(game, app), game.high_contrast, game.as_of or app.catalogue.today
    )


@api.post("/review")
async def review(game: models.ReviewRequest, app: App) -> models.ReviewState:
    def work(stop: Stop) -> models.ReviewState:
        graded = app.compute(scoredle.grade, counted(game, app), stop=stop)
        return views.review_state(graded, game.high_contrast, game.as_of or app.catalogue.today)

    return await app.search(work)


@api.post("/games/{game_id}/review")
async def review_saved_game(
    game_id: GameId, app: App, graded: bool = True, high_contrast: bool = False
) -> models.ReviewState:
    def work(stop: Stop | None) -> models.ReviewState:
        saved = app.archive.load(game_id)
        result = review_saved(saved, app.catalogue.for_review(saved.day).dictionary(saved))
        if stop:
            app.archive.note_grade(saved, result := app.compute(scoredle.grade, result, stop=stop))
        return views.review_state(result, high_contrast, saved.day)

    return await (app.search(work) if graded else run_in_threadpool(work, None))


@api.post("/explore")
async def explore_row(wish: models.ExploreRequest, app: App) -> Exploration:
    def work(stop: Stop) -> Exploration:
        return app.compute(explore, counted(wish.game, app), wish.row, wish.guess, stop=stop)

    return await app.search(work)


@api.post("/assist")
async def assist(wish: models.AssistRequest, app: App) -> models.Advice:
    def work(stop: Stop) -> models.Advice:
        boards = Variant.named(wish.settings.variant).boards
        start = app.catalogue.start(wish.settings, Variant(boards))
        try:
            position = start.with_clues(wish.clues)
        except (ContradictionError, PatternError) as error:
            return views.conflict(error, scoredle.corrections(start, wish.clues))
        if wish.next is not None:
            start.dictionary.lookup(wish.next)
        is_due = not position.over and wish.next is None
        return views.advice(
            position, app.compute(scoredle.hint, position, stop=stop) if is_due else None
        )

    return await app.search(work)


@api.post("/share")
def share(wish: models.ShareRequest, app: App) -> models.ShareState:
    app.spend(Use.SEARCH)
    return views.share_state(read_share(wish.text, wish.settings.length))


@api.post("/picture")
async def picture(
    words: models.Text, length: int, app: App, request: Request
) -> models.PictureState:
    content = await request.body()

    def work(_: Stop) -> models.PictureState:
        dictionary, limit = app.catalogue.words(words, length), app.catalogue.default.max_guesses
        try:
            rows = scoredle.read_screenshot(content, dictionary, max_guesses=limit)
        except ImageError as error:
            if not error.seen:
                raise
            return models.PictureState(rows=error.seen, problem=str(error), marked=error.rows)
        return models.PictureState(rows=rows)

    return await app.search(work, Use.UPLOAD)
