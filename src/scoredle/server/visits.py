"""What a route has to work with: the server's services, and the visitor who is asking."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from sqlite3 import Connection
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qsl

from fastapi import Depends, Header, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from scoredle.actions.player import Player
from scoredle.errors import Fault
from scoredle.game.saved import SavedGame
from scoredle.notices import Kind, collecting
from scoredle.progress import Stop
from scoredle.questions import Replies
from scoredle.sentences import Template
from scoredle.server.devices import Devices
from scoredle.server.hosting import Hosting
from scoredle.server.lanes import Lane
from scoredle.server.processes import PostponedError
from scoredle.server.quotas import Quotas, check_room, rate_limit_key
from scoredle.server.updater import Updater
from scoredle.storage.autosave import Autosave
from scoredle.storage.repository import OWNER
from scoredle.web.calls import Call, Use, as_reply

Result = TypeVar("Result")

_PRIVATE = {
    *(Fault.GAMES_UNREACHABLE, Fault.GAMES_DAMAGED, Fault.GAMES_TOO_NEW),
    *(Kind.NO_CALENDAR, Kind.NOT_SAVING, Kind.USED_UNKNOWN),
}
_READING = Use.UPLOAD, Use.IMPORT
_KEEPING = re.compile("/api/(games|saved|import|devices|history|drills|groups)")
_NO_COOKIE = (
    "This browser has not kept Scoredle's cookie, which is how your games are found. "
    "Allow cookies for this page, and try again."
)


@dataclass(frozen=True)
class Services:
    """`owner` is the only player of a server that is not public, and the pattern for the others."""

    hosting: Hosting
    owner: Player
    devices: Devices
    lanes: list[Lane]
    updater: Updater
    quotas: Quotas

    def may_show(self, kind: Template | None, message: object) -> bool:
        """Trouble with a public server's own files is for its operator, and goes to the log."""
        if is_private := self.hosting.is_public and kind in _PRIVATE:
            logging.getLogger("scoredle").error("%s", message)
        return not is_private


class _VisitorsGames(Autosave):
    """Each visitor has only so much room, and each address may make only so many players."""

    def __init__(self, visit: "Visit") -> None:
        super().__init__(visit.services.owner.archive, visit.player_id)
        self._visit, self._is_writing = visit, False

    def check_room(self, games: Sequence[SavedGame]) -> None:
        check_room(len(self.ids().union(game.id for game in games)) if games[1:] else 0, games)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with super().transaction() as connection:
            if self._is_writing:
                yield connection
                return
            before, self._is_writing = self._size(), True
            try:
                yield connection
            finally:
                self._is_writing = False
            if (after := self._size()) > before:
                check_room(after)
                if not before:
                    self._visit.spend(Use.NEW_PLAYER)

    def _size(self) -> int:
        """The number of games, or 1 if there is anything else and no game."""
        return self.count() or bool(self.documents_size())


@dataclass(frozen=True, kw_only=True)
class _PlayerInLane(Player):
    """After a job that `is_large`, its helper gives all its memory back."""

    lane: Lane
    is_large: bool

    def search(self, work: Callable[..., Result], *arguments: Any) -> Result:
        return self.lane.search(partial(work, *arguments), self.limits, self.is_large)


@dataclass(frozen=True)
class Visit:
    services: Services
    request: Request
    player_id: str
    today: date
    replies: Replies

    @property
    def address(self) -> str:
        return rate_limit_key(self.request.client.host if self.request.client else "")

    @property
    def token(self) -> str:
        return str(self.request.state.token)

    def spend(self, use: Use) -> None:
        """Raises an HTTPException if a public server's visitor has done this too often."""
        if self.services.hosting.is_public:
            self.services.quotas.spend(use, self.player_id, self.address)

    async def perform(self, call: Call, arguments: dict[str, Any]) -> Any:
        use = call.use(**arguments) if callable(call.use) else call.use
        lanes, quotas = self.services.lanes, self.services.quotas

        def work(lane: Lane, stop: Stop | None = None) -> Any:
            player = self._player(lane, stop, is_large=use in _READING and lane is lanes[-1])
            with collecting() as notices:
                result = call.function(player, **arguments)
            return as_reply(result, (n for n in notices if self.services.may_show(n.kind, n)))

        def timed(lane: Lane, stop: Stop) -> Any:
            try:
                with quotas.timing(self.player_id, self.address):
                    return work(lane, stop)
            except PostponedError:
                if lane is not lanes[0]:  # it held a place among the brief jobs in vain
                    quotas.use_up_time(self.player_id)
                raise

        if use is None:
            return await run_in_threadpool(work, lanes[0])
        self.spend(use)
        visitor = (self.player_id, self.address) if self.player_id else None
        *quick, last = self._lanes_for(use)
        for lane in quick:
            with suppress(PostponedError):
                return await lane.queue.run(self.request, partial(timed, lane), visitor)
        return await last.queue.run(self.request, partial(work, last), visitor)

    def _lanes_for(self, use: Use) -> list[Lane]:
        """A visitor who has had their share of the brief searches waits with the long ones."""
        first, *brief, last = self.services.lanes
        if not self.services.hosting.is_public:
            return [last if use in (Use.COACHING, Use.IMPORT) else first]
        if use is Use.COACHING:
            return [last]
        if not self.services.quotas.has_time(self.player_id, self.address):
            brief = []
        return [*brief, last] if use in _READING else [first, *brief, last]

    def _player(self, lane: Lane, stop: Stop | None, is_large: bool) -> Player:
        owner, limits = self.services.owner, replace(lane.limits, stop=stop)
        archive = _VisitorsGames(self) if self.services.hosting.is_public else owner.archive
        return _PlayerInLane(
            owner.default, archive, self.today, limits, self.replies, lane=lane, is_large=is_large
        )


async def _visit(
    request: Request, scoredle_day: Annotated[date | None, Header()] = None, replies: str = ""
) -> Visit:
    services: Services = request.app.state.services
    player_id, devices, today = OWNER, services.devices, scoredle_day or date.today()
    if services.hosting.is_public:
        token = request.state.token
        # The page has asked for its settings first, and got a cookie then.
        if scoredle_day and request.state.is_stranger and _KEEPING.search(request.scope["path"]):
            raise HTTPException(403, _NO_COOKIE)
        player_id = devices.recall(token) or await run_in_threadpool(devices.player_of, token)
        # Time zones are up to 26 hours apart.
        today = min(max(today, date.today() - timedelta(2)), date.today() + timedelta(2))
    visit = Visit(services, request, player_id, today, dict(parse_qsl(replies)))
    if not request.scope["path"].endswith("/guesses"):  # they need a game, which was counted
        visit.spend(Use.REQUEST)
    return visit


Visitor = Annotated[Visit, Depends(_visit)]
