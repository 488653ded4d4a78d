"""The application: routes, static files and guards."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from scoredle import __version__
from scoredle.actions.player import Player
from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.reviews.hints import hint
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.limits import Effort, Limits
from scoredle.storage.autosave import Autosave
from scoredle.storage.devices import Devices
from scoredle.web import models, refusals, routes
from scoredle.web.cookies import Cookies
from scoredle.web.guards import Guards
from scoredle.web.hosting import Hosting
from scoredle.web.lanes import Lane, private_lanes, public_lanes
from scoredle.web.quotas import Quotas
from scoredle.web.updater import Updater
from scoredle.web.visits import Services
from scoredle.words.dictionary import Dictionary


def create_app(
    default: Position,
    hosting: Hosting,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    update_daily: bool = False,
) -> FastAPI:
    """`default` has the word list and the rules that the page starts with."""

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
            app.state.kernels = lanes[0].queue.in_background(partial(_warm_up, owner, lanes))
            yield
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
            ScoredleError: refusals.refusal,
            RequestValidationError: refusals.malformed,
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
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    app.add_middleware(Guards, hosting=hosting)
    return app


def _warm_up(owner: Player, lanes: list[Lane]) -> None:
    """Start a helper of each lane. The first that may search compiles the kernels for all."""
    few_words = Position(Dictionary(owner.default.dictionary.words[:3]))
    for lane in lanes:
        replace(owner, limits=lane.limits, processes=lane.processes).search(_load, few_words)


def _load(position: Position, limits: Limits) -> None:
    if limits.effort > Effort.RECALL:
        from scoredle.solver.workers import warm_up

        warm_up(position.dictionary)
        hint(position, "entropy")
