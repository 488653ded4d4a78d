"""Asking the New York Times's unofficial puzzle service, or a server that answers like it."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from scoredle import __version__
from scoredle.errors import UpdateError
from scoredle.words.calendar import ANSWER
from scoredle.words.puzzle_numbers import FIRST_PUZZLE

MOST_DAYS = 31  # that one request may cover, and the most puzzles in a reply
TIMEOUT_SECONDS = 15.0
RETRIES = Retry(
    total=4,
    other=0,  # a bad certificate gets no better
    backoff_factor=0.5,
    status_forcelist=(429, 500, 502, 503, 504),
    retry_after_max=60,
    raise_on_status=False,
)

_MOST_BYTES = 5_000_000


class BadReplyError(UpdateError):
    """The server is there, so other requests may fare better."""


class _Puzzle(NamedTuple):
    day: date
    answer: str
    is_the_daily: bool


def _puzzle(reply: Any) -> _Puzzle | None:
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        day = date.fromisoformat(reply["print_date"])
        if ANSWER.fullmatch(answer := reply["solution"].lower()):
            return _Puzzle(day, answer, reply.get("days_since_launch") == (day - FIRST_PUZZLE).days)
    return None


class PuzzleService(requests.Session):
    def __init__(self, address: str) -> None:
        super().__init__()
        self._address = address.rstrip("/")
        self.headers["User-Agent"] = f"scoredle/{__version__}"
        for scheme in ("http://", "https://"):
            self.mount(scheme, HTTPAdapter(max_retries=RETRIES))

    def answers(self, days: Sequence[date]) -> Iterator[tuple[date, str]]:
        """Those that the service has, of up to MOST_DAYS days in a row."""
        puzzles = self._puzzles(f"/svc/games/v1/archive/wordle/{days[0]}/{days[-1]}")
        # A full reply may have been cut off, and an odd entry may be that of any day.
        is_whole = len(puzzles) < MOST_DAYS and all(puzzles)
        of_day = defaultdict(list)
        for puzzle in filter(None, puzzles):
            of_day[puzzle.day].append(puzzle)
        doubtful = []
        for day in days:
            # A special puzzle may share a day with the daily one.
            dailies = [puzzle for puzzle in of_day[day] if puzzle.is_the_daily] or of_day[day]
            if len(words := {puzzle.answer for puzzle in dailies}) == 1:
                yield day, words.pop()
            elif words or not is_whole or day >= date.today():  # New York may be a day behind
                doubtful.append(day)
        found = len(days) - len(doubtful)
        for day in doubtful:
            for puzzle in filter(None, self._puzzles(f"/svc/wordle/v2/{day}.json")):
                if puzzle.day == day:
                    found += 1
                    yield day, puzzle.answer
        if not (found or all(puzzles)) and len(days) > 1:  # neither route is there
            raise BadReplyError(f"{self._address} has no puzzles from {days[0]} to {days[-1]}")

    def download(self, route: str = "") -> bytes | None:
        """None if the server has no such page."""
        address = self._address + route
        try:
            reply = self.get(address, timeout=TIMEOUT_SECONDS, stream=True)
        except (requests.RequestException, ValueError) as error:
            cause = "it is no address" if isinstance(error, ValueError) else "it does not answer"
            if isinstance(error, requests.exceptions.SSLError):
                is_distrusted = "certificate" in str(error).lower()
                cause = (
                    "its certificate is not trusted" if is_distrusted else "its encryption fails"
                )
            raise UpdateError(f"Cannot reach {self._address}: {cause}") from None
        with reply:
            if reply.status_code == requests.codes.not_found:
                return None
            if not reply.ok:
                raise BadReplyError(f"{address} replied {reply.status_code} {reply.reason}")
            content = bytearray()
            try:
                for part in reply.iter_content(1 << 16):
                    if len(content := content + part) > _MOST_BYTES:
                        raise BadReplyError(f"The reply from {address} is over 5 MB")
            except requests.RequestException:
                raise BadReplyError(f"The reply from {address} was cut off") from None
        return bytes(content)

    def _puzzles(self, route: str) -> list[_Puzzle | None]:
        """None stands for an entry that is not understood, or for a missing page."""
        content = self.download(route)
        try:
            found = None if content is None else json.loads(content)
            return list(map(_puzzle, found if isinstance(found, list) else [found]))
        except (ValueError, RecursionError):
            raise BadReplyError(f"The reply from {self._address}{route} holds no puzzles") from None
