"""The messages that each app's reader yields, and the games that they report."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from scoredle.errors import ChatError
from scoredle.game.record import GameRecord
from scoredle.importers.shares import Share, shares_in
from scoredle.words.puzzle_numbers import FIRST_PUZZLE

Json = Mapping[str, Any]

_NOBODY = re.compile(r"(?i)deleted (account|user)(#0000)?|(facebook|instagram) user")
_TILE = re.compile(r"[🟩🟨🟧🟦]|_square")
_HAS_SCORE = re.compile(rf"/ ?6|{_TILE.pattern}")
_TITLE = re.compile(r"\W*[^\W\d]+ ")
_QUOTE = re.compile(r"^\s*>|\S [“„«]\s*$")  # the second is a reaction, as in: Loved “Wordle
_FAR_BEHIND = 60  # puzzles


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


def posts_in(entries: Iterable[Entry]) -> Iterator[Post]:
    """The posts of one file, which keep none of its text.

    Other talk gives an empty post, if it ties a name to a sender's id.
    """
    recent = 0  # the puzzle of the last game
    for entry in entries:
        for post in [entry] if isinstance(entry, Post) else _posts(entry, recent):
            if not post.skipped and (puzzle := post.record.puzzle) is not None:
                if 0 <= puzzle <= _newest_puzzle(post.time):
                    recent = puzzle
                else:
                    post = post._replace(skipped="no such puzzle yet")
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
        yield Post(message.sender, share.record, message.time, skipped, is_doubtful)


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


def _newest_puzzle(time: float | None) -> int:
    """Somewhere it is tomorrow already, and an export's times may be in any zone."""
    newest = date.today() + timedelta(1)
    if time is not None:
        newest = min(newest, datetime.fromtimestamp(time, UTC).date() + timedelta(2))
    return (newest - FIRST_PUZZLE).days
