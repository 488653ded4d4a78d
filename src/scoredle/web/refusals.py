"""Errors as the page shows them: in plain words, with no pattern code and no path of the server."""

import json
import logging

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError

from scoredle.errors import (
    CutShortError,
    ScoredleError,
    StorageError,
    UnknownGameError,
    UpdateError,
)
from scoredle.files import data_folder
from scoredle.web.views import in_plain_words

_STATUSES = {UnknownGameError: 404, StorageError: 409, UpdateError: 424, CutShortError: 503}
_WAYS_OUT: dict[str | None, str] = {  # by the setting at fault, where the page has one
    "boards": ". Choose the game in Settings.",
    "prior": ". Choose the likely answers in Settings.",
    "words": ". Choose the word list in Settings.",
}


async def refusal(request: Request, error: ScoredleError) -> Response:
    services = request.app.state.services
    if services.hosting.is_public and str(data_folder()) in str(error):
        logging.getLogger("scoredle").error("%s", error)
        return _problem(503, "The server cannot reach its saved games just now")
    message = in_plain_words(error) + _WAYS_OUT.get(error.setting, "")
    return _problem(_STATUSES.get(type(error), 400), message, error.setting)


async def malformed(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    return _problem(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")


def _problem(status: int, message: str, setting: str | None = None) -> Response:
    # As ASCII, since a message may quote text that is not valid Unicode.
    text = json.dumps({"detail": message, "setting": setting})
    retry = {"Retry-After": "2"} if status == 503 else None
    return Response(text, status, retry, media_type="application/json")
