"""What stands in for the server on a player's device. It runs in Pyodide, under `engine.js`."""

import json
import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError
from datetime import date
from importlib import invalidate_caches
from pathlib import Path
from typing import Any, get_type_hints
from urllib.parse import parse_qsl

from scoredle.actions.player import Player
from scoredle.errors import ScoredleError
from scoredle.notices import Kind, collecting, notice
from scoredle.results import from_plain, plain
from scoredle.solver.limits import Limits
from scoredle.storage.autosave import Autosave
from scoredle.web import models, views
from scoredle.web.calls import CALLS, Use, as_reply
from scoredle.words.builtin import NotDownloadedError

DEFAULT_POSITION = Path(__file__).with_name("default.pickle")  # the builder writes it

_ROUTES = {f"{call.method} {call.path}": call for call in CALLS}
_FORGET, _TRY = "DELETE /player", "POST /drills/tries"


class DeviceHost:
    def __init__(self) -> None:
        self._default, self._archive = pickle.loads(DEFAULT_POSITION.read_bytes()), Autosave()

    def is_quick(self, route: str) -> bool:
        """Whether a call can do without NumPy and the readers, which are loaded later."""
        return route == _FORGET or (_ROUTES[route].use is None and route != "GET /export")

    def only_grades(self, route: str) -> bool:
        """Whether all that a call stores could be worked out again."""
        return route not in (_FORGET, _TRY) and _ROUTES[route].use not in (None, Use.IMPORT)

    def release_games(self) -> None:
        """Close the file of the saved games, which is about to be replaced."""
        self._archive.database.close()

    def warm_up(self) -> None:
        invalidate_caches()
        from scoredle.solver import (
            searches,  # noqa: F401
            workers,
        )

        workers.warm_up(self._default.dictionary)

    def not_saving(self, cause: str) -> str:
        return json.dumps(plain(views.notice(notice(Kind.NOT_SAVING, cause=cause))))

    def perform(
        self, route: str, arguments: str, content: Any, today: str, is_wanted: Callable[[], bool]
    ) -> str:
        """The status and the reply, as JSON. `content` is a buffer with the call's file."""

        def stop() -> bool:
            if not is_wanted():
                raise CancelledError
            return False

        given, day = json.loads(arguments), date.fromisoformat(today)
        replies = dict(parse_qsl(given.pop("replies", "")))
        player = Player(self._default, self._archive, day, Limits(stop=stop), replies)
        try:
            with collecting() as notices:
                result = self._call(player, route, given, content)
            status, reply = 200, as_reply(result, notices)
        except ScoredleError as error:
            status, reply = views.problem(error)
        except NotDownloadedError as missing:
            status, reply = 424, {"list": str(missing)}
        except CancelledError:
            status, reply = 499, models.Problem("This was stopped.")
        except MemoryError:
            status, reply = 413, models.Problem("This device has too little memory for that.")
        text = reply if isinstance(reply, str) else json.dumps(plain(reply))
        return f'{{"status": {status}, "reply": {text}}}'

    def _call(self, player: Player, route: str, given: dict[str, Any], content: Any) -> Any:
        if route == _FORGET:
            player.archive.delete_all()
            return "null"
        function = _ROUTES[route].function
        kinds = get_type_hints(function)
        try:
            arguments = {name: from_plain(kinds[name], value) for name, value in given.items()}
        except (TypeError, ValueError):  # a link may hold anything
            raise ScoredleError("That could not be understood. Check what you typed") from None
        files = {"content": content.to_bytes()} if "content" in kinds else {}
        return function(player, **arguments | files)
