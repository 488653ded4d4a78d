"""Chats as text: WhatsApp's exports, DiscordChatExporter's, and GroupMe's page as it is copied."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from scoredle.importers.chats.discord import SUMMARY
from scoredle.importers.chats.messages import Entry, Message, Post, Sender

_MOST_LINES = 300  # of one message

# A puzzle's number gives its day, so a stamp only has to be recognised, in whatever locale.
_DATE = r"\d{1,4}[^\d\n:]{1,3}\d{1,2}[^\d\n:]{1,3}\d{1,4}|\d\d?[ -]\w{3,9}\.?[ -]\d{2,4}"
_TIME = r"\d\d?[:.h ]{1,3}\d\d(?:[:.]\d\d)?"
_WORDS = r"[^\d\n\[\]]{0,16}?"  # such as "p. m."
_STAMP = rf"(?:(?:{_DATE}){_WORDS}{_TIME}|{_WORDS}{_TIME}{_WORDS}(?:{_DATE})){_WORDS}"
_STAMPED = re.compile(
    r"(?=.{11})"  # which rules out a grid's rows at a glance
    rf"[\ufeff\u200e\u200f]*(?:\[{_STAMP}\] ?|{_STAMP}(?: [-–] |(?<=[\dM]): ))"
)
_AVATAR = re.compile(r"^Avatar[^\S\n]*$", re.MULTILINE)

# For each app: the line that starts a message, and the sender's name in what follows.
_WHATSAPP = _STAMPED, re.compile(r"(.{1,100}?)(?::\s|：|:$)")
_DISCORD = _STAMPED, re.compile(r"(.+)")
_GROUPME = _AVATAR, re.compile(r"\s*+(.+)")


def read_transcript(lines: Iterable[str], head: str) -> Iterator[Entry] | None:
    """None if the `head` of the text is not that of a transcript."""
    if any(map(_STAMPED.match, islice(head.splitlines(), 200))):
        return _messages(lines, *(_DISCORD if re.match(r"={20,}\s+Guild: ", head) else _WHATSAPP))
    return _messages(lines, *_GROUPME) if _AVATAR.search(head) else None


def _messages(
    lines: Iterable[str], start: re.Pattern[str], name: re.Pattern[str]
) -> Iterator[Entry]:
    """A message without a sender is the app's own notice."""
    for text in _between(lines, start):
        if (start, name) == _DISCORD and SUMMARY.search(text):
            yield Post(skipped="a summary in a text export")
        elif sender := name.match(text):
            yield Message(Sender(sender[1].strip().removesuffix(" (pinned)")), text[sender.end() :])


def _between(lines: Iterable[str], start: re.Pattern[str]) -> Iterator[str]:
    """The text from each `start` to the next."""
    kept: list[str] = []
    for line in lines:
        if found := start.match(line):
            yield "".join(kept)
            kept = [line[found.end() :]]
        elif 0 < len(kept) < _MOST_LINES:
            kept.append(line)
    yield "".join(kept)
