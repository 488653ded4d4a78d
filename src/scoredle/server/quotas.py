"""How much each player, and each address, may ask of a public server."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address, ip_network

from fastapi import HTTPException
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scoredle.errors import TooLargeError
from scoredle.game.saved import SavedGame
from scoredle.importers.shares import MAX_ROWS
from scoredle.phrases import duration
from scoredle.web.calls import Use

MAX_GAMES = 20_000  # of one player


# For a player, and for an address, which a club may share.
_RATES = {
    Use.REQUEST: parse_many("600/minute; 3000/minute"),
    Use.SEARCH: parse_many("60/minute; 240/minute"),
    Use.COACHING: parse_many("120/minute; 360/minute"),
    Use.UPLOAD: parse_many("20/minute; 60/minute"),
    Use.IMPORT: parse_many("20/hour; 60/hour"),
    Use.LINK: parse_many("10/hour; 60/hour"),
    Use.NEW_PLAYER: parse_many("30/hour; 60/hour"),
}
# Tenths of a second in the quick queues, after which a visitor's jobs wait in the slow one.
_QUICK_TIME = parse_many("60/minute; 300/minute")


class Quotas:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, use: Use, player: str, address: str) -> None:
        # The player first, so that one who is refused does not use up a neighbour's share.
        for rate, key in zip(_RATES[use], (player, address), strict=True):
            if not self._limiter.hit(rate, use.name, key):
                reset = self._limiter.get_window_stats(rate, use.name, key).reset_time
                wait = max(math.ceil(reset - time.time()), 1)
                message = f"That is enough {use.value} for now: try again in {duration(wait)}"
                raise HTTPException(429, message, {"Retry-After": str(wait)})

    def has_time(self, player: str, address: str) -> bool:
        pairs = zip(_QUICK_TIME, (player, address), strict=True)
        return all(self._limiter.test(rate, "time", key) for rate, key in pairs)

    def use_up_time(self, player: str) -> None:
        self._limiter.hit(_QUICK_TIME[0], "time", player, cost=_QUICK_TIME[0].amount)

    @contextmanager
    def timing(self, player: str, address: str) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            tenths = round(10 * (time.monotonic() - started))
            for rate, key in zip(_QUICK_TIME, (player, address), strict=True):
                self._limiter.hit(rate, "time", key, cost=tenths)


def check_room(count: int, games: Iterable[SavedGame] = ()) -> None:
    """Raise unless a player may keep so many games, and these among them."""
    if count > MAX_GAMES:
        raise TooLargeError(f"A player can keep {MAX_GAMES:,} games here: delete some first")
    if any(len(game.guesses) > MAX_ROWS for game in games):
        raise TooLargeError(f"A game can have {MAX_ROWS} guesses here")


def rate_limit_key(address: str) -> str:
    """One IPv6 connection has a whole network of addresses."""
    try:
        found = ip_address(address)
    except ValueError:
        return address
    if isinstance(found, IPv6Address):
        return str(found.ipv4_mapped or ip_network((found, 64), strict=False))
    return address
