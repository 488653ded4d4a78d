"""What the reader of each app yields."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from scoredle.errors import ChatError
from scoredle.game.record import GameRecord

Json = Mapping[str, Any]

_NOBODY = re.compile(r"(?i)deleted (account|user)(#0000)?|(facebook|instagram) user")


class UnknownFormatError(ChatError):
    """A file that is neither a chat nor a table of scores."""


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


class Post(NamedTuple):
    """A game that somebody reported. It counts if it has a puzzle and is not `skipped`."""

    sender: Sender = Sender("")
    record: GameRecord = GameRecord()
    time: float | None = None
    skipped: str | None = None  # the reason
    is_doubtful: bool = False  # it may be mere talk, so any other post of that puzzle comes first


Entry = Message | Post


def by_name(name: object) -> Sender:
    """Where there is no id. An app has one name for all who have left it, which names nobody."""
    return Sender("" if not name or _NOBODY.fullmatch(str(name)) else str(name))


def as_quote(text: str) -> str:
    return "\n" + re.sub("(?m)^", "> ", text) + "\n"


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
