"""The application: routes, static files, guards and refusals."""

import json
import logging
import mimetypes
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from scoredle import __version__, web
from scoredle.actions.player import Player
from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.hints.hints import hint
from scoredle.results import plain
from scoredle.server import routes
from scoredle.server.devices import Devices
from scoredle.server.guards import Cookies, Guards
from scoredle.server.hosting import Hosting
from scoredle.server.lanes import Lane, fitting_memory, private_lanes, public_lanes
from scoredle.server.memory import machine_memory
from scoredle.server.processes import CutShortError, PostponedError
from scoredle.server.quotas import Quotas
from scoredle.server.updater import Updater
from scoredle.server.visits import Services
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.limits import Limits, table_work
from scoredle.storage.autosave import Autosave
from scoredle.web import models
from scoredle.web.views import problem
from scoredle.words.dictionary import Dictionary

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 60.0  # seconds between tries to start the helpers


async def _refusal(request: Request, error: ScoredleError) -> Response:
    if isinstance(error, CutShortError):
        return _problem(503, f"{error}.")
    if not request.app.state.services.may_show(error.kind, error):
        return _problem(503, "The server cannot reach its saved games just now.")
    status, found = problem(error)
    return _problem(status, **plain(found))


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    is_too_much = error.errors()[0]["type"].endswith("too_long")
    cause = "That is too long" if is_too_much else "That could not be understood"
    return _problem(422, f"{cause}. Check what you typed, or reload the page.")


def create_app(
    default: Position,
    hosting: Hosting,
    memory: int | None = None,
    threads: int | None = None,
    update_daily: bool = False,
) -> FastAPI:
    """`default` has the word list and the rules that the page starts with."""
    if memory is None:
        memory = fitting_memory(machine_memory(), threads) if hosting.is_public else DEFAULT_MEMORY

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with Autosave() as archive:
            if hosting.is_public:
                archive.database.prepare_for_many()
            limits = Limits(memory=memory, threads=threads)
            lanes = public_lanes(limits) if hosting.is_public else private_lanes(limits)
            owner, updater = Player(default, archive), Updater(update_daily)
            devices = Devices(archive.database)
            app.state.services = Services(hosting, owner, devices, lanes, updater, Quotas())
            closing = threading.Event()
            app.state.kernels = lanes[0].queue.in_background(
                partial(_warm_up, default.dictionary, lanes, closing)
            )
            try:
                yield
            finally:  # also after a second Ctrl-C
                closing.set()
                for lane in lanes:
                    lane.close()
                updater.close()

    app = FastAPI(
        title="Scoredle",
        version=__version__,
        description="Private to Scoredle's page, and free to change.",
        lifespan=lifespan,
        docs_url=None,  # these pages would load scripts from elsewhere
        redoc_url=None,
        exception_handlers={
            ScoredleError: _refusal,
            RequestValidationError: _malformed,
        },
    )
    problems: dict[int | str, dict[str, Any]] = {
        code: {"model": models.Problem} for code in ("4XX", 422, 503)
    }
    app.include_router(routes.api, prefix="/api", responses=problems)
    if hosting.is_public:
        app.include_router(routes.public_api, prefix="/api", responses=problems)
        app.add_middleware(Cookies, hosting=hosting)
    app.include_router(routes.pages)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and modules then fail
    mimetypes.add_type("application/manifest+json", ".webmanifest")
    app.mount("/", StaticFiles(directory=Path(web.__file__).with_name("static"), html=True))
    app.add_middleware(Guards, hosting=hosting)
    return app


def _warm_up(dictionary: Dictionary, lanes: list[Lane], closing: threading.Event) -> None:
    """Start a helper of each lane. The first that may search compiles the kernels for all."""
    few_words = Position(Dictionary(dictionary.words[:3]))
    pause = _FIRST_PAUSE
    while not closing.is_set():
        try:
            for lane in lanes:
                with suppress(PostponedError):
                    lane.search(partial(_load, few_words), lane.limits)
        except CutShortError:
            if not closing.wait(pause):
                logging.getLogger("scoredle").error("A helper died while starting: trying again")
            pause = min(2 * pause, _LONGEST_PAUSE)
        else:
            return


def _load(position: Position, limits: Limits) -> None:
    limits.budget.spend(table_work(position))
    from scoredle.solver.workers import warm_up

    warm_up(position.dictionary)
    hint(position, "entropy")


def _problem(status: int, detail: str, **more: object) -> Response:
    # As ASCII, since a message may quote text that is not valid Unicode.
    text = json.dumps({"detail": detail, "setting": None, **more})
    retry = {"Retry-After": "2"} if status == 503 else None
    return Response(text, status, retry, media_type="application/json")
