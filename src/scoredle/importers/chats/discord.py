"""DiscordChatExporter's JSON and CSV, with the daily summaries of Discord's Wordle app."""

import re
from collections.abc import Iterator
from datetime import date, datetime
from statistics import mode
from typing import NamedTuple

from scoredle.importers.chats.messages import Entry, Message, Score, Sender, Unreadable, seconds
from scoredle.importers.chats.records import Record
from scoredle.words.puzzle_numbers import FIRST_PUZZLE

SUMMARY = re.compile(r"yesterday['’]s results", re.IGNORECASE)
_RESULTS = re.compile(r"([1-6X])/6\*?:(.*)")
_MENTION = re.compile(r"<@!?(\d+)>|(?<!\S)@((?:(?!\s<?@).)+)")


class _Summary(NamedTuple):
    posted: date
    streak: int | None
    scores: list[Score]


class Discord:
    """Summaries are dated together, once the whole export has been read."""

    def __init__(self) -> None:
        self._summaries: list[_Summary] = []

    def read(self, record: Record) -> Iterator[Entry]:
        author, text, stamp = (
            record["author"],
            str(record.get("content") or ""),
            record["timestamp"],
        )
        time = seconds(stamp)
        if not author.get("isBot"):
            yield Message(_sender(author), text, time)
        elif SUMMARY.search(text) and time is None:
            yield Unreadable("no day")
        elif SUMMARY.search(text):
            known = [(user, _sender(user)) for user in record.get("mentions") or ()]
            senders = {
                str(u.get(key)): one for key in ("name", "nickname", "id") for u, one in known
            }
            scores = [
                Score(
                    _mentioned(key, name.strip(), senders),
                    0,
                    None if score == "X" else int(score),
                    time,
                )
                for score, players in _RESULTS.findall(text)
                for key, name in _MENTION.findall(players)
            ]
            streak = re.search(r"(\d{1,5}) day streak", text)
            posted = datetime.fromisoformat(stamp).date()
            self._summaries.append(_Summary(posted, int(streak[1]) if streak else None, scores))

    def read_row(self, row: Record) -> Iterator[Entry]:
        name = row["Author"].removesuffix("#0000")
        author = {"id": row["AuthorID"], "name": name, "isBot": name.partition("#")[0] == "Wordle"}
        return self.read({"author": author, "content": row["Content"], "timestamp": row["Date"]})

    def scores(self) -> Iterator[Score]:
        """A summary is for the day before, but in a time zone that the export does not know.

        The streak that it names goes up by one a day, which puts right one that came near midnight.
        """
        starts = [one.posted.toordinal() - (one.streak or 0) for one in self._summaries]
        for place, summary in enumerate(self._summaries):
            near = [s for s in starts[max(place - 7, 0) : place + 8] if abs(s - starts[place]) <= 1]
            shift = mode([starts[place], *near]) - starts[place] if summary.streak else 0
            puzzle = (summary.posted - FIRST_PUZZLE).days - 1 + shift
            yield from (score._replace(puzzle=puzzle) for score in summary.scores)


def _sender(user: Record) -> Sender:
    return Sender(str(user.get("nickname") or user.get("name") or ""), f"discord {user['id']}")


def _mentioned(key: str, name: str, senders: dict[str, Sender]) -> Sender:
    name = name.replace("\\", "")
    return senders.get(key or name) or Sender(name, f"discord {key}" if key else None)
