"""The page's API. It is private: programs use the library, or the commands' JSON."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Request

import scoredle
from scoredle.errors import ContradictionError, PatternError
from scoredle.game.catalogue import Catalogue
from scoredle.game.variants import CLASSIC, Variant
from scoredle.progress import Stop
from scoredle.reviews.counting import Review
from scoredle.reviews.exploring import Exploration, explore
from scoredle.reviews.grades import GradedReview
from scoredle.reviews.hints import game_nudges
from scoredle.shares.reviewing import Account, review_account
from scoredle.solver.limits import Limits, budget_for
from scoredle.storage.autosave import Autosave, review_saved
from scoredle.storage.records import replay
from scoredle.storage.statistics import summarise
from scoredle.web import models, views
from scoredle.web.searches import Searches
from scoredle.web.updater import Updater
from scoredle.words.calendar import users_calendar

_PAST_GAMES = 200


@dataclass(frozen=True)
class Services:
    catalogue: Catalogue
    archive: Autosave
    searches: Searches
    updater: Updater
    memory: int
    threads: int | None

    def limits(self, stop: Stop) -> dict[str, Any]:
        return {"stop": stop, "memory": self.memory, "threads": self.threads}

    def review(self, game: models.ReviewRequest) -> Review:
        (start,) = self.catalogue.start(game.settings, Variant(), game.max_guesses).boards
        rules = (start.mode, start.max_guesses) if game.paste is None else (None, None)
        account = Account(game.guesses, game.answer, game.paste, game.puzzle, *rules)
        return review_account(account, start.dictionary, users_calendar())

    def grade(self, counted: Review, stop: Stop) -> GradedReview | None:
        return scoredle.grade(counted, **self.limits(stop)) if counted.has_words else None


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


App = Annotated[Services, Depends(_services)]
GameId = Annotated[str, Path(pattern=r"^[\w-]{1,64}$")]

router = APIRouter(
    prefix="/api", responses={code: {"model": models.Problem} for code in ("4XX", 422, 503)}
)


@router.get("/config")
def config(app: App) -> models.Config:
    return views.config(app.catalogue)


@router.get("/calendar")
def calendar() -> models.CalendarState:
    return views.calendar_state(users_calendar())


@router.post("/calendar")
def update_calendar(app: App) -> models.CalendarState:
    app.updater.update()
    return calendar()


@router.post("/games")
def new_game(wish: models.NewGame, app: App) -> models.GameState:
    variant = Variant.named(wish.settings.variant)
    start = app.catalogue.start(wish.settings, variant)
    game = variant.new_game(start, daily=wish.daily)
    return views.game_state(app.archive.start(game, wish.daily), start.dictionary)


@router.get("/games/{game_id}")
def saved_game(game_id: GameId, app: App) -> models.GameState:
    saved = app.archive.load(game_id)
    return views.game_state(saved, app.catalogue.dictionary(saved))


@router.post("/games/{game_id}/guesses")
def guess(game_id: GameId, move: models.Move, app: App) -> models.GameState:
    saved = app.archive.load(game_id)
    dictionary = app.catalogue.dictionary(saved)
    return views.game_state(app.archive.play(saved, move.word, dictionary), dictionary)


@router.post("/games/{game_id}/nudges")
async def nudges(game_id: GameId, app: App, request: Request) -> list[str]:
    def work(stop: Stop) -> list[str]:
        saved = app.archive.load(game_id)
        return list(game_nudges(replay(saved, app.catalogue.dictionary(saved)), **app.limits(stop)))

    return await app.searches.run(request, work)


@router.post("/games/{game_id}/review")
async def review_saved_game(
    game_id: GameId, app: App, request: Request, high_contrast: bool = False
) -> models.ReviewState:
    def work(stop: Stop) -> models.ReviewState:
        saved = app.archive.load(game_id)
        counted = review_saved(saved, app.catalogue.dictionary(saved))
        graded = app.grade(counted, stop)
        if graded:
            app.archive.note_grade(saved, graded)
        return views.review_state(counted, graded, high_contrast)

    return await app.searches.run(request, work)


@router.post("/review")
async def review(game: models.ReviewRequest, app: App, request: Request) -> models.ReviewState:
    def work(stop: Stop) -> models.ReviewState:
        counted = app.review(game)
        return views.review_state(counted, app.grade(counted, stop), game.high_contrast)

    return await app.searches.run(request, work)


@router.post("/counts")
def counts(game: models.ReviewRequest, app: App) -> models.ReviewState:
    return views.review_state(app.review(game), None, game.high_contrast)


@router.post("/explore")
async def explore_row(wish: models.ExploreRequest, app: App, request: Request) -> Exploration:
    def work(stop: Stop) -> Exploration:
        counted = app.review(wish.game)
        limits = Limits(work=budget_for(counted.position), **app.limits(stop))
        return explore(counted, wish.row, wish.guess, limits)

    return await app.searches.run(request, work)


@router.post("/assist")
async def assist(wish: models.AssistRequest, app: App, request: Request) -> models.Advice:
    def work(stop: Stop) -> models.Advice:
        boards = Variant.named(wish.settings.variant).boards
        start = app.catalogue.start(wish.settings, Variant(boards))
        try:
            position = start.with_clues(wish.clues)
        except (ContradictionError, PatternError) as error:
            return views.conflict(error, scoredle.corrections(start, wish.clues))
        hint = None if position.over else scoredle.hint(position, **app.limits(stop))
        return views.advice(position, hint)

    return await app.searches.run(request, work)


@router.post("/coach")
async def coach(wish: models.CoachRequest, app: App, request: Request) -> scoredle.Coaching:
    def work(stop: Stop) -> scoredle.Coaching:
        dictionary = app.catalogue.dictionary(wish.settings)
        return scoredle.coach(app.archive, dictionary, most=wish.most, **app.limits(stop))

    return await app.searches.run(request, work)


@router.get("/history")
def history(app: App, variant: models.Text = CLASSIC) -> models.History:
    finished = app.archive.finished(variant)
    statistics, games = summarise(finished, date.today()), finished[::-1][:_PAST_GAMES]
    return models.History(statistics=statistics, games=games, variants=app.archive.variants())
