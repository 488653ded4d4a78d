"""The application: routes, static files, guards, and errors as plain messages."""

import json
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from scoredle import __version__
from scoredle.errors import ScoredleError, StorageError, UnknownGameError, UpdateError
from scoredle.game.catalogue import Catalogue
from scoredle.game.position import Position
from scoredle.reviews.hints import hint
from scoredle.sizes import DEFAULT_MEMORY
from scoredle.storage.autosave import Autosave
from scoredle.web.guards import Guards
from scoredle.web.routes import Services, router
from scoredle.web.searches import Searches
from scoredle.web.updater import Updater
from scoredle.words.dictionary import Dictionary

_STATUSES = {UnknownGameError: 404, StorageError: 409, UpdateError: 424}
_WAYS_OUT: dict[str | None, str] = {  # by the setting at fault, where the page has one
    "answer": ". Fill in the field for the answer.",
    "boards": ". Choose the game in Settings.",
    "prior": ". Choose the likely answers in Settings.",
    "words": ". Choose the word list in Settings.",
}


def create_app(
    default: Position,
    host: str,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    update_daily: bool = False,
) -> FastAPI:
    """`default` has the word list and the rules that the page starts with."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with Autosave() as archive:
            searches, updater = Searches(), Updater(update_daily)
            app.state.services = Services(
                Catalogue(default, archive.used_answers),
                archive,
                searches,
                updater,
                memory,
                threads,
            )
            few_words = Dictionary(default.dictionary.words[:3])
            searches.in_background(
                lambda: hint(Position(few_words))
            )  # loads or compiles the kernels
            yield
            searches.close()
            updater.close()

    app = FastAPI(
        title="Scoredle",
        version=__version__,
        description="Private to Scoredle's page, and free to change.",
        lifespan=lifespan,
        docs_url=None,  # these pages would load scripts from elsewhere
        redoc_url=None,
        exception_handlers={ScoredleError: _refusal, RequestValidationError: _malformed},
    )
    app.include_router(router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and modules then fail
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    app.add_middleware(Guards, host=host)
    return app


async def _refusal(request: Request, error: ScoredleError) -> Response:
    return _problem(_STATUSES.get(type(error), 400), f"{error}{_WAYS_OUT.get(error.setting, '')}")


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    return _problem(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")


def _problem(status: int, message: str) -> Response:
    # As ASCII, since a message may quote text that is not valid Unicode.
    return Response(json.dumps({"detail": message}), status, media_type="application/json")
