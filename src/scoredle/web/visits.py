"""What a route has to work with: the server's services, and the player who is asking."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Header, HTTPException, Path, Request
from fastapi.concurrency import run_in_threadpool

from scoredle.game.catalogue import Catalogue
from scoredle.game.position import Position
from scoredle.progress import Stop
from scoredle.storage.autosave import Autosave
from scoredle.storage.devices import Devices
from scoredle.storage.queries import OWNER
from scoredle.web.processes import Processes
from scoredle.web.quotas import Quotas, Use, household
from scoredle.web.searches import Searches
from scoredle.web.site import Site
from scoredle.web.updater import Updater

Result = TypeVar("Result")


@dataclass(frozen=True)
class Services:
    """`default` has the word list and the rules that the page starts with."""

    site: Site
    default: Position
    archive: Autosave
    devices: Devices
    searches: Searches
    chores: Searches  # long work, which must never keep a search waiting
    processes: Processes | None  # on a public site
    updater: Updater
    quotas: Quotas
    memory: int
    threads: int | None


@dataclass(frozen=True)
class Visit:
    """`archive` and `catalogue` know only this player's games."""

    services: Services
    request: Request
    player: str
    archive: Autosave
    catalogue: Catalogue

    def limits(self, stop: Stop | None) -> dict[str, Any]:
        return {"stop": stop, "memory": self.services.memory, "threads": self.services.threads}

    def compute(self, work: Callable[..., Result], *arguments: Any, stop: Stop) -> Result:
        """Call a library function that searches. In another process it cannot hear `stop`."""
        if self.services.processes:
            return self.services.processes.run(work, *arguments, **self.limits(None))
        return work(*arguments, **self.limits(stop))

    @property
    def address(self) -> str:
        return household(self.request.client.host if self.request.client else "")

    def spend(self, use: Use) -> None:
        """Raises an HTTPException if a public server's visitor has done this too often."""
        if self.services.site.is_public:
            self.services.quotas.spend(use, self.player, self.address)

    @contextmanager
    def storing(self, games: int = 1, rows: int = 0) -> Iterator[None]:
        """Around storing new `games` of up to so many `rows`. The first makes a new player."""
        quotas, is_new = self.services.quotas, False
        if self.services.site.is_public:
            stored = self.archive.size if games else 0
            quotas.check_room(stored + games, rows)
            if is_new := bool(games) and not stored:
                quotas.check(Use.NEW_PLAYER, self.player, self.address)
        yield
        if is_new:
            with suppress(HTTPException):  # others came at the same moment, but the game is stored
                self.spend(Use.NEW_PLAYER)

    async def search(self, work: Callable[[Stop], Result], use: Use = Use.SEARCH) -> Result:
        self.spend(use)
        lane = self.services.chores if use in (Use.COACHING, Use.IMPORT) else self.services.searches
        return await lane.run(
            self.request, work, (self.player, self.address) if self.player else None
        )


async def _visit(request: Request, scoredle_day: Annotated[date | None, Header()] = None) -> Visit:
    services: Services = request.app.state.services
    player, devices = OWNER, services.devices
    if services.site.is_public:
        token = request.state.token
        player = devices.recall(token) or await run_in_threadpool(devices.player_of, token)
    archive = services.archive.of(player)
    today = scoredle_day or date.today()
    if services.site.is_public:  # time zones are up to 26 hours apart
        today = min(max(today, date.today() - timedelta(2)), date.today() + timedelta(2))
    catalogue = Catalogue(services.default, archive.used_answers, today)
    visit = Visit(services, request, player, archive, catalogue)
    if not request.scope["path"].endswith("/guesses"):  # they need a game, which was counted
        visit.spend(Use.REQUEST)
    return visit


App = Annotated[Visit, Depends(_visit)]
GameId = Annotated[str, Path(pattern=r"^[\w-]{1,64}$")]
