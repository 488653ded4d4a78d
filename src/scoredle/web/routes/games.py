"""Playing."""

from dataclasses import replace

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool

from scoredle.game.variants import Variant
from scoredle.progress import Stop
from scoredle.reviews.hints import all_nudges
from scoredle.storage.records import replay
from scoredle.web import models, views
from scoredle.web.visits import App, GameId

api = APIRouter()


@api.post("/games")
def new_game(wish: models.NewGame, app: App) -> models.GameState:
    variant, today = Variant.named(wish.settings.variant), app.catalogue.today
    start = app.catalogue.start(wish.settings, variant)
    game = variant.new_game(start, daily=wish.daily, today=today)
    return views.game_state(
        app.archive.start(game, wish.daily, today), start.dictionary, app.archive
    )


@api.get("/games/{game_id}")
def saved_game(game_id: GameId, app: App) -> models.GameState:
    saved = app.archive.load(game_id)
    return views.game_state(saved, app.catalogue.dictionary(saved), app.archive)


@api.post("/games/{game_id}/guesses")
async def guess(game_id: GameId, move: models.Move, app: App) -> models.GameState:
    def work() -> models.GameState:
        saved = app.archive.load(game_id)
        if not saved.guesses:
            saved = replace(saved, mode=move.mode or saved.mode)
        dictionary = app.catalogue.dictionary(saved)
        with app.storing(not saved.guesses, len(saved.guesses) + 1):
            moved = app.archive.play(saved, move.word, dictionary, move.turn)
        return views.game_state(moved, dictionary, app.archive, move)

    return await run_in_threadpool(work)  # a plain route would change threads twice


@api.post("/games/{game_id}/nudges")
async def nudges(game_id: GameId, app: App) -> list[str]:
    def work(stop: Stop) -> list[str]:
        saved = app.archive.load(game_id)
        return app.compute(all_nudges, replay(saved, app.catalogue.dictionary(saved)), stop=stop)

    return await app.search(work)
