"""The New York Times's past answers, each with its day, and the file that keeps them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path

from scoredle.errors import ArgumentError, ScoredleError, StorageError, expect
from scoredle.files import FilePath, data_folder, write_atomically
from scoredle.notices import Kind, notify
from scoredle.phrases import plural, quoted
from scoredle.words.puzzle_numbers import puzzle_number

FORMAT, VERSION = "scoredle-calendar", 1
ANSWER = re.compile("[a-z]{5}")

MOST_AHEAD = 2  # days. Until the next daily build of a site, no later one begins anywhere.

_MONTH = 31  # days


class Calendar(Mapping[date, str]):
    """An unchanging mapping from days to the NYT's answers, the earliest first.

    Days after `today`, which is by default the local date, are left out.
    """

    def __init__(
        self,
        answers: Mapping[date, str] | Iterable[tuple[date, str]] = (),
        *,
        today: date | None = None,
    ) -> None:
        try:
            given = dict(answers)
        except (TypeError, ValueError):
            raise ArgumentError("A calendar takes pairs of a day and its answer") from None
        for day, word in given.items():
            puzzle_number(as_day(day))
            if not ANSWER.fullmatch(expect(word, str, "answer").lower()):
                raise ScoredleError(f"The answer of {day}, {quoted(word)}, is not five letters")
        days = sorted((as_day(day), given[day].lower()) for day in given)
        self.today = as_day(today or date.today(), "today")
        self._answers = {day: word for day, word in days if day <= self.today}
        self._hash = hash(tuple(self._answers.items()))

    @staticmethod
    def load(path: FilePath | None = None, today: date | None = None) -> "Calendar":
        """The calendar in a file: by default, the one that `update_calendar` keeps.

        It is empty if there is no such file. Raises StorageError if that is damaged or too new.
        """
        path = Path(path or default_path())
        try:
            return _parse(path.read_bytes(), path, today or date.today())
        except (FileNotFoundError, NotADirectoryError):
            return Calendar(today=today)
        except OSError as error:
            raise StorageError(f"Cannot read {path}: {error.strerror}", setting="home") from None

    def __getitem__(self, day: date) -> str:
        return self._answers[day]

    def __iter__(self) -> Iterator[date]:
        return iter(self._answers)

    def __len__(self) -> int:
        return len(self._answers)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        """It gives no answer away."""
        return f"<Calendar: {plural(len(self), 'answer')}{f', to {self.latest}' * bool(self)}>"

    @property
    def latest(self) -> date | None:
        """The last day whose answer is known."""
        return next(reversed(self._answers), None)


def default_path() -> Path:
    return data_folder() / "calendar.json"


def as_day(day: date, name: str = "day") -> date:
    return day.date() if isinstance(day, datetime) else expect(day, date, name)


def as_json(calendar: Calendar) -> str:
    answers = {str(day): word for day, word in calendar.items()}
    return json.dumps({"format": FORMAT, "version": VERSION, "answers": answers}, indent=0)


def save(calendar: Calendar, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}", setting="home") from None
    write_atomically(path, as_json(calendar), StorageError)


def users_calendar(today: date | None = None) -> Calendar:
    """For the commands and the page, which go on without a calendar that cannot be read."""
    try:
        return Calendar.load(today=today)
    except StorageError as error:
        notify(Kind.NO_CALENDAR, cause=str(error))
        return Calendar()


def is_stale(calendar: Calendar) -> bool:
    return calendar.latest is not None and (calendar.today - calendar.latest).days > _MONTH


@lru_cache(maxsize=4)  # the server asks with each request, for each visitor's day
def _parse(content: bytes, path: Path, today: date) -> Calendar:
    try:
        stored = json.loads(content)
        if stored["format"] != FORMAT:
            raise ValueError
        if stored["version"] <= VERSION:
            answers = {date.fromisoformat(day): word for day, word in stored["answers"].items()}
            return Calendar(answers, today=today)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, ScoredleError):
        raise StorageError(f"{path} is damaged and was left alone: delete it, and update") from None
    raise StorageError(f"{path} was saved by a newer Scoredle: upgrade to use it")
