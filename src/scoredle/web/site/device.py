"""What stands in for the server on a player's device. It runs in Pyodide, under `engine.js`."""

import json
import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import is_dataclass
from datetime import date
from importlib import invalidate_caches
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from scoredle.actions.player import Player
from scoredle.errors import ScoredleError
from scoredle.notices import Kind, collecting, notice
from scoredle.results import plain
from scoredle.solver.limits import Limits
from scoredle.storage.autosave import Autosave
from scoredle.web import models, views
from scoredle.web.calls import CALLS, Use, as_reply

DEFAULT_POSITION = Path(__file__).with_name("default.pickle")  # the builder writes it

_ROUTES = {f"{call.method} {call.path}": call for call in CALLS}
_FORGET = "DELETE /player"


class Device:
    def __init__(self) -> None:
        self._default, self._archive = pickle.loads(DEFAULT_POSITION.read_bytes()), Autosave()

    def is_quick(self, route: str) -> bool:
        """Whether a call can do without NumPy and the readers, which are loaded later."""
        return route == _FORGET or (_ROUTES[route].use is None and route != "GET /export")

    def only_grades(self, route: str) -> bool:
        """Whether all that a call stores could be worked out again."""
        return route != _FORGET and _ROUTES[route].use not in (None, Use.IMPORT)

    def release_games(self) -> None:
        """Close the file of the saved games, which is about to be replaced."""
        self._archive.database.close()

    def warm_up(self) -> None:
        invalidate_caches()
        from scoredle.solver import searching, workers  # noqa: F401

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

        limits = Limits(stop=stop)
        player = Player(self._default, self._archive, date.fromisoformat(today), limits)
        try:
            with collecting() as notices:
                result = self._call(player, route, json.loads(arguments), content)
            status, reply = 200, as_reply(result, notices)
        except ScoredleError as error:
            status, reply = views.problem(error)
        except CancelledError:
            status, reply = 499, models.Problem("This was stopped.")
        except MemoryError:
            status, reply = 413, models.Problem("This device has too little memory for that.")
        text = reply if isinstance(reply, str) else json.dumps(plain(reply))
        return f'{{"status": {status}, "reply": {text}}}'

    def _call(self, player: Player, route: str, given: dict[str, Any], content: Any) -> Any:
        if route == _FORGET:
            with player.archive._rows(write=True) as rows:
                rows.connection.execute("PRAGMA secure_delete = ON")
                rows.delete()
            return "null"
        function = _ROUTES[route].function
        kinds = get_type_hints(function)
        try:
            arguments = {name: _read(kinds[name], value) for name, value in given.items()}
        except (TypeError, ValueError, AttributeError):  # a link may hold anything
            raise ScoredleError("That could not be understood. Check what you typed") from None
        return function(player, **arguments | ({"content": content.to_bytes()} if content else {}))


def _read(kind: Any, value: Any) -> Any:
    """A value of JSON as the type that a call or a model declares. Unknown keys are dropped."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return None if value is None and NoneType in parts else _read(parts[0], value)
    if origin in (list, tuple):
        return origin(_read(parts[0], item) for item in value)
    if is_dataclass(kind):
        kinds = get_type_hints(kind)
        return kind(**{key: _read(kinds[key], value[key]) for key in value.keys() & kinds})  # type: ignore[operator]
    if not isinstance(value, str if kind is date or issubclass(kind, str) else kind):
        raise TypeError(value)
    return date.fromisoformat(value) if kind is date else kind(value)
