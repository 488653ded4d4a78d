"""What every reader yields."""

from datetime import UTC, date, datetime
from typing import NamedTuple

MAX_LINE = 100_000  # characters; what is longer is read in pieces


class Sender(NamedTuple):
    """`key` is the app's id, if it has one. It outlasts a change of name."""

    name: str
    key: str | None = None


class Message(NamedTuple):
    """`time` is in seconds since 1970. Without it, messages count in the order of their files."""

    sender: Sender
    text: str
    time: float | None = None
    is_forwarded: bool = False


class Score(NamedTuple):
    """A result that comes without a share, from a summary or a table. None is a lost game."""

    sender: Sender
    puzzle: int
    guesses: int | None
    time: float | None = None


class Unreadable(NamedTuple):
    reason: str


class NextFile:
    """What follows may be of another time than what came before."""


Entry = Message | Score | Unreadable | NextFile


def seconds(stamp: object) -> float | None:
    """Of a number of seconds, or of a time in ISO form."""
    try:
        time = float(str(stamp))
    except ValueError:
        try:
            when = datetime.fromisoformat(str(stamp))
        except ValueError:
            return None
        time = when.replace(tzinfo=when.tzinfo or UTC).timestamp()
    return time if 0 <= time < 1e10 else None


def day_of(time: float) -> date:
    return datetime.fromtimestamp(time, UTC).date()
