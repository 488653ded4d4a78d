"""The application: routes, static files and guards."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from scoredle import __version__
from scoredle.actions.player import Player
from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.parallel.processes import Processes
from scoredle.parallel.threads import thread_count
from scoredle.reviews.hints import hint
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.solver.limits import Limits
from scoredle.storage.autosave import Autosave
from scoredle.storage.devices import Devices
from scoredle.web import models, refusals, routes
from scoredle.web.cookies import Cookies
from scoredle.web.guards import Guards
from scoredle.web.hosting import Hosting
from scoredle.web.queues import RUNNING, JobQueue
from scoredle.web.quotas import Quotas
from scoredle.web.updater import Updater
from scoredle.web.visits import Services
from scoredle.words.dictionary import Dictionary

_PUBLIC_WAITING = 200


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
            limits, processes = Limits(memory=memory, threads=threads), None
            queues = [JobQueue(), JobQueue(1)]
            if hosting.is_public:
                archive.database.prepare_for_many()
                # Searches side by side serve more players than one on all threads.
                running = max(thread_count(threads), RUNNING)
                queues = [JobQueue(count, _PUBLIC_WAITING, False) for count in (running, 1)]
                limits, processes = replace(limits, threads=1), Processes(running)
            owner = Player(default, archive, limits=limits, processes=processes)
            updater = Updater(update_daily)
            devices = Devices(archive.database)
            app.state.services = Services(
                hosting, owner, devices, queues[0], queues[1], updater, Quotas()
            )
            few_words = Position(Dictionary(default.dictionary.words[:3]))
            app.state.kernels = queues[0].in_background(
                lambda: owner.search(_load_kernels, few_words)
            )
            yield
            for service in (*queues, processes, updater):
                if service:
                    service.close()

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


def _load_kernels(position: Position, limits: Limits) -> None:
    from scoredle.solver.workers import warm_up

    warm_up(position.dictionary)
    hint(position, "entropy")
