"""The messages that each app's reader yields, and the games that they report."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, date, datetime, timedelta
from enum import IntEnum
from typing import Any, NamedTuple

from scoredle.errors import ChatError
from scoredle.game.record import GameRecord
from scoredle.importers.chats.times import Stamps, is_early, is_late
from scoredle.importers.shares import Share, shares_in
from scoredle.words.puzzle_numbers import FIRST_PUZZLE

Json = Mapping[str, Any]

_NOBODY = re.compile(r"(?i)deleted (account|user)(#0000)?|(facebook|instagram) user")
_TILE = re.compile(r"[🟩🟨🟧🟦]|_square")
_HAS_SCORE = re.compile(rf"/ ?6|{_TILE.pattern}")
_TITLE = re.compile(r"\W*[^\W\d]+ ")
_QUOTE = re.compile(r"^\s*>|\S [“„«]\s*$")  # the second is a reaction, as in: Loved “Wordle
_FAR_BEHIND, _FAR_AHEAD = 60, 99_999  # puzzles


class UnknownFormatError(ChatError):
    """A file that is neither a chat nor a table of scores."""


class Sender(NamedTuple):
    """`key` is the app's id, if it has one. It outlasts a change of name."""

    name: str
    key: str | None = None


class Message(NamedTuple):
    """`time` is in seconds since 1970. Without it, messages count in the order of their files.

    A `stamp` has the local time instead, as the app wrote it.
    """

    sender: Sender
    text: str
    time: float | None = None
    is_forwarded: bool = False
    stamp: str = ""


class Trust(IntEnum):
    """Of a player's results for one puzzle, one of the first kind counts."""

    CORRECTED = 0  # by the organiser
    USUAL = 1
    DOUBTFUL = 2  # it may be mere talk
    LATE = 3  # posted after its week, so it gives no points


class Post(NamedTuple):
    """A game that somebody reported. It counts if it has a puzzle and is not `skipped`."""

    sender: Sender = Sender("")
    record: GameRecord = GameRecord()
    time: float | None = None
    skipped: str | None = None  # the reason
    trust: Trust = Trust.USUAL
    has_grid: bool = False


Entry = Message | Post


def by_name(name: object) -> Sender:
    """Where there is no id. An app has one name for all who have left it, which names nobody."""
    return Sender("" if not name or _NOBODY.fullmatch(str(name)) else str(name))


def as_quote(text: str) -> str:
    return "\n" + re.sub("(?m)^", "> ", text) + "\n"


def posts_in(entries: Iterable[Entry]) -> Iterator[Post]:
    """The posts of one file, which keep none of its text.

    Other talk gives an empty post, if it ties a name to a sender's id.
    """
    recent, stamps = 0, Stamps()  # the first is the puzzle of the last game
    for entry in entries:
        for post in [entry] if isinstance(entry, Post) else _posts(entry, recent):
            if not post.skipped and (puzzle := post.record.puzzle) is not None:
                day = FIRST_PUZZLE + timedelta(min(puzzle, _FAR_AHEAD))
                stamp = isinstance(entry, Message) and entry.stamp
                post = _in_time(post, day, stamps.sent(stamp, day) if stamp else None)
                recent = recent if post.skipped else puzzle
            yield post


def _posts(message: Message, recent: int) -> Iterator[Post]:
    has_score = _HAS_SCORE.search(message.text)
    shares = list(shares_in(message.text)) if has_score else []
    if has_score and not shares and _TILE.search(message.text):
        yield Post(message.sender, time=message.time, skipped="another game")
    elif message.sender.key and not shares:
        yield Post(message.sender, time=message.time)
    for share in shares:
        skipped = _why_no_game(share, message, recent)
        is_doubtful = not share.has_grid and bool(re.search(r"\w", share.after))
        trust = Trust.DOUBTFUL if is_doubtful else Trust.USUAL
        yield Post(
            message.sender,
            share.record,
            message.time,
            skipped,
            trust,
            share.has_grid and bool(share.record.patterns),
        )


def _why_no_game(share: Share, message: Message, recent: int) -> str | None:
    if share.record.puzzle is None:
        return "another game"
    if _TITLE.fullmatch(share.before) and share.record.puzzle < recent - _FAR_BEHIND:
        return "another game"  # such as "Bible Wordle 12"
    if message.is_forwarded or _QUOTE.search(share.before):
        return "someone else's"
    if not any(message.sender):
        return "no player"
    return "no grid" if not share.has_grid and re.search(r"\w", share.before) else None


def _in_time(post: Post, day: date, sent: datetime | None) -> Post:
    sent = sent if post.time is None else datetime.fromtimestamp(post.time, UTC)
    if day < FIRST_PUZZLE or is_early(datetime.now(UTC), day) or (sent and is_early(sent, day)):
        return post._replace(skipped="no such puzzle yet")
    return post._replace(trust=Trust.LATE) if sent and is_late(sent, day) else post
