"""The server's updates of the calendar. They use its own address, never one from a request."""

import logging
from datetime import date
from threading import Event, Lock, Thread

import scoredle
from scoredle.errors import ScoredleError, UpdateError

LOOK_SECONDS = 600.0
_MOST_TRIES = 3  # in a day


class Updater:
    def __init__(self, daily: bool) -> None:
        self._busy, self._closed = Lock(), Event()
        if daily:
            Thread(target=self._update_daily, name="calendar", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def update(self) -> None:
        if not self._busy.acquire(blocking=False):
            raise UpdateError("The calendar is being updated already")
        try:
            scoredle.update_calendar()
        finally:
            self._busy.release()

    def _update_daily(self) -> None:
        day, tries_left = None, 0
        while not self._closed.is_set():
            if day != date.today():
                day, tries_left = date.today(), _MOST_TRIES
            try:
                if tries_left:
                    self.update()
                    tries_left = 0
            except ScoredleError as error:
                logging.getLogger("scoredle").warning("The update of %s failed. %s", day, error)
                tries_left -= 1
            self._closed.wait(LOOK_SECONDS)
