"""The server itself: its settings, its calendar and its health."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse, RedirectResponse

from scoredle.web import models, views
from scoredle.web.visits import App

api, pages = APIRouter(), APIRouter()


@api.get("/config")
def config(app: App) -> models.Config:
    return views.config(app.catalogue, app.services.site.is_public, app.archive.trouble)


@api.get("/calendar")
def calendar(app: App) -> models.CalendarState:
    return views.calendar_state(app.catalogue.calendar)


@api.post("/calendar")
def update_calendar(app: App) -> models.CalendarState:
    if app.services.site.is_public:
        raise HTTPException(403, "Only the server's operator can update its calendar")
    app.services.updater.update()
    return calendar(app)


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
