"""The routes: one for each of the page's calls, and those that only a server has."""

import inspect
from collections.abc import Callable
from typing import Any, cast

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from scoredle.notices import collecting
from scoredle.server.devices import LINK_SECONDS, new_token
from scoredle.server.visits import Visit, Visitor
from scoredle.web import models, views
from scoredle.web.calls import CALLS, Call, Use, as_reply
from scoredle.words.calendar import users_calendar

api, public_api, pages = APIRouter(), APIRouter(), APIRouter()


def _endpoint(call: Call) -> Callable[..., Any]:
    """FastAPI sees the call's own parameters, but for the player and a body of bytes."""
    player, *others = inspect.signature(call.function).parameters.values()
    bodies = [one.name for one in others if one.annotation is bytes]

    async def endpoint(visit: Visit, **arguments: Any) -> Response:
        arguments |= {name: await visit.request.body() for name in bodies}
        reply = await visit.perform(call, arguments)
        if isinstance(reply, str):
            return Response(reply, media_type="application/json")
        return JSONResponse(reply)

    visitor = player.replace(name="visit", annotation=Visitor)
    shown = [visitor, *(one for one in others if one.name not in bodies)]
    endpoint.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    return endpoint


for call in CALLS:
    api.add_api_route(
        call.path, _endpoint(call), methods=[call.method], name=call.function.__name__
    )


@api.post("/calendar")
def update_calendar(visit: Visitor) -> models.CalendarState:
    if visit.services.hosting.is_public:
        raise HTTPException(403, "Only the server's operator can update its calendar")
    visit.services.updater.update()
    return views.calendar_state(users_calendar(visit.today))


@public_api.get("/devices")
def devices(visit: Visitor) -> models.DeviceList:
    return models.DeviceList(visit.services.devices.listed(visit.player_id, visit.token))


@public_api.post("/devices/link")
def link(visit: Visitor, wish: models.DeviceRequest | None = None) -> models.Link:
    visit.spend(Use.LINK)
    hosting, name = visit.services.hosting, wish.name if wish else ""
    code = visit.services.devices.invite(visit.player_id, visit.token, name)
    url = f"{hosting.origin(visit.request.headers['host'])}{hosting.path}/#join?code={code}"
    picture = segno.make(url).svg_data_uri(light="white", scale=4)
    return models.Link(url, picture, LINK_SECONDS // 60)


@public_api.post("/devices", response_model=None)
def join(visit: Visitor, wish: models.DeviceRequest) -> models.Joined:
    visit.spend(Use.LINK)
    with collecting() as notices:
        added = visit.services.devices.join(wish.code, visit.player_id, visit.token, wish.name)
    return cast(models.Joined, as_reply(models.Joined(added), notices))


@public_api.delete("/devices")
def remove_device(visit: Visitor, device: models.Text) -> models.DeviceList:
    visit.services.devices.remove(visit.player_id, device, visit.token)
    return devices(visit)


@public_api.delete("/player")
def forget(visit: Visitor) -> None:
    visit.services.devices.forget(visit.player_id)
    visit.request.state.token = new_token()


@pages.api_route("/healthz", methods=["GET", "HEAD"], include_in_schema=False)
async def health(request: Request) -> JSONResponse:
    kernels = request.app.state.kernels
    if kernels.done() and not kernels.exception():
        return JSONResponse({"ready": True})
    return JSONResponse({"ready": False}, 503, {"Retry-After": "5"})


@pages.post("/shared", include_in_schema=False)
async def shared() -> RedirectResponse:
    """A phone's Share reaches the page's service worker. Without that, the page at least opens."""
    return RedirectResponse("./", 303)
