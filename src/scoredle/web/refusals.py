"""Errors as the page shows them: in plain words, with no pattern code and no path of the server."""

import json
import logging

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError

from scoredle.errors import ScoredleError
from scoredle.files import data_folder
from scoredle.web.views import problem


async def refusal(request: Request, error: ScoredleError) -> Response:
    services = request.app.state.services
    if services.hosting.is_public and str(data_folder()) in str(error):
        logging.getLogger("scoredle").error("%s", error)
        return _problem(503, "The server cannot reach its saved games just now.")
    status, found = problem(error)
    return _problem(status, **vars(found))


async def malformed(request: Request, error: RequestValidationError) -> Response:
    is_too_much = error.errors()[0]["type"].endswith("too_long")
    cause = "That is too long" if is_too_much else "That could not be understood"
    return _problem(422, f"{cause}. Check what you typed, or reload the page.")


def _problem(status: int, detail: str, **more: object) -> Response:
    # As ASCII, since a message may quote text that is not valid Unicode.
    text = json.dumps({"detail": detail, "setting": None, **more})
    retry = {"Retry-After": "2"} if status == 503 else None
    return Response(text, status, retry, media_type="application/json")
