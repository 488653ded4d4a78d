"""What a route has to work with: the server's services, and the visitor who is asking."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Header, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from scoredle.actions.player import Player
from scoredle.errors import PostponedError
from scoredle.files import data_folder
from scoredle.notices import Notice, collecting
from scoredle.progress import Stop
from scoredle.solver.limits import Effort
from scoredle.storage.devices import Devices
from scoredle.storage.queries import OWNER
from scoredle.web.calls import Call, Use, as_reply
from scoredle.web.hosting import Hosting
from scoredle.web.lanes import Lane
from scoredle.web.quotas import Quotas, rate_limit_key
from scoredle.web.updater import Updater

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


@dataclass(frozen=True)
class Visit:
    services: Services
    request: Request
    player_id: str
    today: date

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
        def work(lane: Lane, stop: Stop | None = None) -> Any:
            with collecting() as notices:
                result = call.function(self._player(lane, stop), **arguments)
            return as_reply(result, filter(self._may_see, notices))

        def timed(lane: Lane, stop: Stop) -> Any:
            if lane.limits.effort is Effort.ANY:
                return work(lane, stop)
            try:
                with self.services.quotas.timing(self.player_id, self.address):
                    return work(lane, stop)
            except PostponedError:
                if lane.limits.effort is Effort.BRIEF:  # it held a place there in vain
                    self.services.quotas.use_up_time(self.player_id)
                raise

        if (use := call.use(**arguments) if callable(call.use) else call.use) is None:
            return await run_in_threadpool(work, self.services.lanes[0])
        self.spend(use)
        visitor = (self.player_id, self.address) if self.player_id else None
        *quick, last = self._lanes_for(use)
        for lane in quick:
            with suppress(PostponedError):
                return await lane.queue.run(self.request, partial(timed, lane), visitor)
        return await last.queue.run(self.request, partial(timed, last), visitor)

    def _lanes_for(self, use: Use) -> list[Lane]:
        """A visitor who has had their share of the brief searches waits with the long ones."""
        first, *_, last = lanes = self.services.lanes
        if not self.services.hosting.is_public:
            return [last if use in (Use.COACHING, Use.IMPORT) else first]
        if use is Use.COACHING:
            return [last]
        has_time = self.services.quotas.has_time(self.player_id, self.address)
        return lanes if has_time else [first, last]

    def _player(self, lane: Lane, stop: Stop | None) -> Player:
        owner = self.services.owner
        return replace(
            owner,
            archive=owner.archive.of(self.player_id),
            today=self.today,
            limits=replace(lane.limits, stop=stop),
            processes=lane.processes,
            storing=self._storing if self.services.hosting.is_public else owner.storing,
        )

    @contextmanager
    def _storing(self, games: int, rows: int) -> Iterator[None]:
        """Around storing new `games` of up to so many `rows`. The first makes a new player."""
        quotas = self.services.quotas
        stored = self.services.owner.archive.of(self.player_id).size if games else 0
        quotas.check_room(stored + games, rows)
        if is_new := bool(games) and not stored:
            quotas.check(Use.NEW_PLAYER, self.player_id, self.address)
        yield
        if is_new:
            with suppress(HTTPException):  # others came at the same moment, but the game is stored
                self.spend(Use.NEW_PLAYER)

    def _may_see(self, notice: Notice) -> bool:
        """Trouble with a public server's own files is for its operator."""
        if is_internal := self.services.hosting.is_public and str(data_folder()) in str(notice):
            logging.getLogger("scoredle").warning("%s", notice)
        return not is_internal


async def _visit(request: Request, scoredle_day: Annotated[date | None, Header()] = None) -> Visit:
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
    visit = Visit(services, request, player_id, today)
    if not request.scope["path"].endswith("/guesses"):  # they need a game, which was counted
        visit.spend(Use.REQUEST)
    return visit


Visitor = Annotated[Visit, Depends(_visit)]
