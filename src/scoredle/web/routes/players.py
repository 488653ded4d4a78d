"""A player's saved games and, on a public server, their devices."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

import scoredle
from scoredle.game.variants import CLASSIC
from scoredle.notices import collecting
from scoredle.progress import Stop
from scoredle.solver.limits import Limits
from scoredle.storage.archive import import_games, record_finished
from scoredle.storage.devices import new_token
from scoredle.storage.exchange import games_text, read_games
from scoredle.web import models, views
from scoredle.web.quotas import Use
from scoredle.web.routes.reviews import counted
from scoredle.web.uploads import upload
from scoredle.web.visits import App, GameId

_IMPORTED_AT_ONCE = 200  # so that others' moves get their turn
_LEAGUE_SECONDS, _LEAGUE_BYTES = 30, 100_000_000

api, public_api = APIRouter(), APIRouter()


@api.get("/history")
def history(
    app: App, variant: models.Text = CLASSIC, most: Annotated[int, Query(ge=1)] = 10
) -> models.History:
    return views.history(app.archive, app.catalogue, variant, most)


@api.post("/saved")
def save(wish: models.SaveRequest, app: App) -> models.Saved:
    game = counted(wish.game, app)
    with app.storing():
        return models.Saved(id=record_finished(app.archive, game, wish.overwrite, wish.replaces))


@api.delete("/games/{game_id}")
def delete(game_id: GameId, app: App) -> models.Saved:
    return models.Saved(id=app.archive.delete(game_id).id)


@api.post("/coach")
async def coach(wish: models.CoachRequest, app: App) -> scoredle.Coaching:
    def work(stop: Stop) -> scoredle.Coaching:
        dictionary = app.catalogue.dictionary(wish.settings)
        return scoredle.coach(app.archive, dictionary, most=wish.most, **app.limits(stop))

    return await app.search(work, Use.COACHING if wish.most else Use.SEARCH)


@api.get("/export")
def export(app: App) -> Response:
    return Response(games_text(app.archive.games(), ".json"), media_type="application/json")


@api.post("/import")
async def import_file(app: App, request: Request, name: models.Text = "") -> models.Imported:
    file = upload(name, await request.body())

    def work(_: Stop) -> models.Imported:
        with collecting() as notes:
            games = read_games(file, "normal", app.catalogue.calendar)
        with app.storing(len(games), max((len(game.guesses) for game in games), default=0)):
            added, known = import_games(app.archive, games, _IMPORTED_AT_ONCE)
        return models.Imported(added=added, known=known, notes=list(map(str, notes)))

    return await app.search(work, Use.IMPORT)


@api.post("/league")
async def league(app: App, request: Request, name: models.Text = "") -> models.LeagueState:
    file = upload(name, await request.body())

    def work(stop: Stop) -> models.LeagueState:
        limits = Limits(seconds=_LEAGUE_SECONDS, stop=stop)
        options: dict[str, Any] = app.limits(limits.should_stop) | {"max_bytes": _LEAGUE_BYTES}
        with collecting():
            return views.league(scoredle.league(file, calendar=app.catalogue.calendar, **options))

    return await app.search(work, Use.IMPORT)


@public_api.post("/devices/link")
def link(app: App, request: Request) -> models.Link:
    app.spend(Use.LINK)
    site = app.services.site
    page = f"{site.origin(request.headers['host'])}{site.path}/"
    return views.link(f"{page}#join?code={app.services.devices.invite(app.player)}")


@public_api.post("/devices")
def join(wish: models.JoinRequest, app: App, request: Request) -> None:
    app.spend(Use.LINK)
    request.state.token = app.services.devices.join(wish.code, app.player)


@public_api.delete("/player")
def forget(app: App, request: Request) -> None:
    app.services.devices.forget(app.player)
    request.state.token = new_token()
