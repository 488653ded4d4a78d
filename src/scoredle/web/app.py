"""The application: routes, static files and guards."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from scoredle import __version__
from scoredle.errors import ScoredleError
from scoredle.game.position import Position
from scoredle.reviews.hints import hint
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.storage.autosave import Autosave
from scoredle.storage.devices import Devices
from scoredle.threads import thread_count
from scoredle.web import models, refusals
from scoredle.web.cookies import Cookies
from scoredle.web.guards import Guards
from scoredle.web.processes import Processes
from scoredle.web.quotas import Quotas
from scoredle.web.routes import games, players, reviews, server
from scoredle.web.searches import RUNNING, Searches
from scoredle.web.site import Site
from scoredle.web.updater import Updater
from scoredle.web.visits import Services
from scoredle.words.dictionary import Dictionary

_PUBLIC_WAITING = 200


def create_app(
    default: Position,
    site: Site,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    update_daily: bool = False,
) -> FastAPI:
    """`default` has the word list and the rules that the page starts with."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with Autosave() as archive:
            searches, chores, processes, threads_each = Searches(), Searches(1), None, threads
            if site.is_public:  # searches side by side serve more players than one on all threads
                archive.database.prepare_for_many()
                running = max(thread_count(threads), RUNNING)
                searches, chores = (Searches(n, _PUBLIC_WAITING, False) for n in (running, 1))
                processes, threads_each = Processes(running), 1
            updater = Updater(update_daily)
            app.state.services = Services(
                site,
                default,
                archive,
                Devices(archive.database),
                searches,
                chores,
                processes,
                updater,
                Quotas(),
                memory,
                threads_each,
            )
            few_words = Position(Dictionary(default.dictionary.words[:3]))
            load = partial(processes.run, _load_kernels) if processes else _load_kernels
            app.state.kernels = searches.in_background(lambda: load(few_words))
            yield
            for service in (searches, chores, processes, updater):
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
    for router in (server.api, games.api, reviews.api, players.api):
        app.include_router(router, prefix="/api", responses=problems)
    if site.is_public:
        app.include_router(players.public_api, prefix="/api", responses=problems)
        app.add_middleware(Cookies, site=site)
    app.include_router(server.pages)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and modules then fail
    mimetypes.add_type("application/manifest+json", ".webmanifest")
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    app.add_middleware(Guards, site=site)
    return app


def _load_kernels(position: Position) -> None:
    from scoredle.solver.workers import warm_up

    warm_up(position.dictionary)
    hint(position, "entropy")
