"""DiscordChatExporter's JSON and CSV, with the posts of Discord's Wordle app."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from statistics import mode
from typing import NamedTuple

from scoredle.importers.chats.messages import Entry, Json, Message, Post, Sender
from scoredle.importers.chats.times import seconds
from scoredle.importers.shares import score_record
from scoredle.notices import Kind, notify
from scoredle.phrases import listing, printable
from scoredle.words.puzzle_numbers import FIRST_PUZZLE

SUMMARY = re.compile(r"yesterday['’]s results|nobody got yesterday", re.IGNORECASE)
_RESULTS = re.compile(r"([1-6X])/6\*?:(.*)|(?i:nobody got yesterday)(.*?)[🌞\s]*$", re.MULTILINE)
_MENTION = re.compile(r"(?<!\S)(?=<@!?\d+>|@\S)")
_MOST_PARTS = 3  # of a name that has an @ in it

_Users = dict[str, set[str]]  # the ids of those who go by a name


class _Summary(NamedTuple):
    posted: date
    streak: int  # 0 if it names none
    time: float
    lines: list[tuple[str, str, str]]
    mentioned: _Users


class Discord:
    """Summaries are read together, once the whole export has shown who its users are."""

    def __init__(self) -> None:
        self._summaries: list[_Summary] = []
        self._users: _Users = defaultdict(set)
        self._senders: dict[str, Sender] = {}
        self._handles_only = True

    def read(self, record: Json) -> Iterator[Entry]:
        text, time = _text_of(record), seconds(record["timestamp"])
        author, asked = record["author"], record.get("interaction") or {}
        if not author.get("isBot"):
            yield Message(self._meet(author, self._users), text, time)
        elif not SUMMARY.search(text):
            if asked.get("name") == "share" and not text.strip():
                yield Post(skipped="a /share whose text is not in the export")
            elif asked.get("name") == "share" or is_app(str(author.get("name"))):
                sender = self._meet(asked["user"], self._users) if "user" in asked else Sender("")
                yield Message(sender, text, time)
        elif time is None:
            yield Post(skipped="no day")
        else:
            streak, mentioned = (
                re.search(r"(\d{1,5}) day streak", text),
                defaultdict[str, set[str]](set),
            )
            for user in record.get("mentions") or ():
                self._meet(user, mentioned, self._users)
            posted, lines = (
                datetime.fromisoformat(record["timestamp"]).date(),
                _RESULTS.findall(text[:10_000]),
            )
            self._summaries.append(
                _Summary(posted, int(streak[1]) if streak else 0, time, lines, mentioned)
            )

    def scores(self) -> Iterator[Post]:
        """A summary is for the day before, but in a time zone that the export does not know.

        The streak that it names goes up by one a day, which puts right one that came near midnight.
        """
        starts, strangers = [one.posted.toordinal() - one.streak for one in self._summaries], set()
        for place, summary in enumerate(self._summaries):
            near = [s for s in starts[max(place - 7, 0) : place + 8] if abs(s - starts[place]) <= 1]
            shift = mode([starts[place], *near]) - starts[place] if summary.streak else 0
            puzzle = (summary.posted - FIRST_PUZZLE).days - 1 + shift
            scores = [
                (sender, int(score) if score.isdigit() else None)
                for score, winners, losers in summary.lines
                for sender in self._mentions(winners or losers, summary.mentioned)
            ]
            times = Counter(sender for sender, _ in scores)
            for sender, score in scores:
                if times[sender] > 1 or (not sender.key and sender.name.casefold() in self._users):
                    notify(Kind.SHARED_NAME, name=printable(sender.name))
                    yield Post(skipped="a name that two players share")
                else:
                    strangers |= set() if sender.key else {printable(sender.name)}
                    yield Post(sender, score_record(puzzle, score), summary.time)
        if strangers and self._senders and self._handles_only:
            notify(Kind.NICKNAMES, names=listing(sorted(strangers)[:9]))

    def _meet(self, user: Json, *lists: _Users) -> Sender:
        key, names = (
            str(user["id"]),
            [str(user[one]) for one in ("nickname", "name") if user.get(one)],
        )
        self._senders[key] = Sender([*names, ""][0], f"discord {key}")
        self._handles_only &= "nickname" not in user
        for users in lists:
            for name in names:
                users[name.casefold()].add(key)
        return self._senders[key]

    def _mentions(self, text: str, mentioned: _Users) -> Iterator[Sender]:
        """A known name is taken whole, even if a part of it looks like a mention of its own."""
        parts = _MENTION.split(text.replace("\\", ""))[1:]
        while parts:
            names = [
                "".join(parts[:count]).strip()[1:]
                for count in range(min(len(parts), _MOST_PARTS), 0, -1)
            ]
            name = next((one for one in names if one.casefold() in self._users), names[-1])
            del parts[: len(names) - names.index(name)]
            users = mentioned if name.casefold() in mentioned else self._users
            keys = re.findall(r"^@!?(\d+)>", name) or list(users.get(name.casefold(), ()))
            if len(keys) == 1:
                yield self._senders.get(key := min(keys)) or Sender("", f"discord {key}")
            else:
                yield Sender(name)


def _text_of(record: Json) -> str:
    """An app's post may have its text in components, which DiscordChatExporter leaves out."""
    return str(record.get("content") or "\n".join(map(_text_of, record.get("components") or ())))


def is_app(name: str) -> bool:
    return name.partition("#")[0] == "Wordle"


def record_of_row(row: Json) -> Json:
    """A row of the CSV export, as the JSON export would have it."""
    name = row["Author"].removesuffix("#0000")
    author = {"id": row["AuthorID"], "name": name, "isBot": is_app(name)}
    return {"author": author, "content": row["Content"], "timestamp": row["Date"]}
