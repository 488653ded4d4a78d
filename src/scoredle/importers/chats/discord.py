"""DiscordChatExporter's JSON and CSV, with the daily summaries of Discord's Wordle app."""

import re
from collections.abc import Iterator
from datetime import date, datetime
from statistics import mode
from typing import NamedTuple

from scoredle.importers.chats.messages import Entry, Json, Message, Post, Sender, seconds
from scoredle.importers.shares import score_record
from scoredle.words.puzzle_numbers import FIRST_PUZZLE

SUMMARY = re.compile(r"yesterday['’]s results", re.IGNORECASE)
_RESULTS = re.compile(r"([1-6X])/6\*?:(.*)")
_MENTION = re.compile(r"<@!?(\d+)>|(?<!\S)@((?:(?!\s<?@).)+)")


class _Summary(NamedTuple):
    posted: date
    streak: int  # 0 if it names none
    time: float
    scores: list[tuple[Sender, int | None]]


class Discord:
    """Summaries are dated together, once the whole export has been read."""

    def __init__(self) -> None:
        self._summaries: list[_Summary] = []

    def read(self, record: Json) -> Iterator[Entry]:
        text, time = str(record.get("content") or ""), seconds(record["timestamp"])
        if not record["author"].get("isBot"):
            yield Message(_sender(record["author"]), text, time)
        elif SUMMARY.search(text) and time is None:
            yield Post(skipped="no day")
        elif SUMMARY.search(text) and time is not None:
            streak = re.search(r"(\d{1,5}) day streak", text)
            posted = datetime.fromisoformat(record["timestamp"]).date()
            scores = list(_scores(text, record.get("mentions") or []))
            self._summaries.append(_Summary(posted, int(streak[1]) if streak else 0, time, scores))

    def scores(self) -> Iterator[Post]:
        """A summary is for the day before, but in a time zone that the export does not know.

        The streak that it names goes up by one a day, which puts right one that came near midnight.
        """
        starts = [one.posted.toordinal() - one.streak for one in self._summaries]
        for place, summary in enumerate(self._summaries):
            near = [s for s in starts[max(place - 7, 0) : place + 8] if abs(s - starts[place]) <= 1]
            shift = mode([starts[place], *near]) - starts[place] if summary.streak else 0
            puzzle = (summary.posted - FIRST_PUZZLE).days - 1 + shift
            for sender, score in summary.scores:
                yield Post(sender, score_record(puzzle, score), summary.time)


def record_of_row(row: Json) -> Json:
    """A row of the CSV export, as the JSON export would have it."""
    name = row["Author"].removesuffix("#0000")
    author = {"id": row["AuthorID"], "name": name, "isBot": name.partition("#")[0] == "Wordle"}
    return {"author": author, "content": row["Content"], "timestamp": row["Date"]}


def _sender(user: Json) -> Sender:
    return Sender(str(user.get("nickname") or user.get("name") or ""), f"discord {user['id']}")


def _scores(text: str, users: list[Json]) -> Iterator[tuple[Sender, int | None]]:
    """Each player that a summary mentions, with their score or None for a loss."""
    known = {str(u.get(key)): _sender(u) for key in ("name", "nickname", "id") for u in users}
    for score, players in _RESULTS.findall(text):
        for key, mention in _MENTION.findall(players):
            name = mention.strip().replace("\\", "")
            sender = known.get(key or name) or Sender(name, f"discord {key}" if key else None)
            yield sender, None if score == "X" else int(score)
