"""Chats as text: WhatsApp's exports, DiscordChatExporter's, and GroupMe's page as it is copied."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from scoredle.importers.chats.discord import SUMMARY
from scoredle.importers.chats.messages import Entry, Message, Sender, Unreadable

_MOST_LINES = 300  # of one message
_SHORTEST_STAMP = 12  # which rules out a grid's rows at a glance

# A puzzle's number gives its day, so a stamp only has to be recognised, in whatever locale.
_DATE = r"\d{1,4}[^\d\n:]{1,3}\d{1,2}[^\d\n:]{1,3}\d{1,4}|\d\d?[ -]\w{3,9}\.?[ -]\d{2,4}"
_TIME = r"\d\d?[:.h ]{1,3}\d\d(?:[:.]\d\d)?"
_WORDS = r"[^\d\n\[\]]{0,16}?"  # such as "p. m."
_STAMP = rf"(?:(?:{_DATE}){_WORDS}{_TIME}|{_WORDS}{_TIME}{_WORDS}(?:{_DATE})){_WORDS}"
_LINE = re.compile(rf"[\ufeff\u200e\u200f]*(?:\[{_STAMP}\] ?|{_STAMP}(?: [-–] |(?<=[\dM]): ))")
_SENDER = re.compile(r"(.{1,100}?)(?::\s|：|:$)")
_DISCORD = re.compile(r"\A={20,}\s+Guild: ")


def is_stamped(head: str) -> bool:
    return any(map(_LINE.match, islice(head.splitlines(), 200)))


def read_stamped(lines: Iterable[str], head: str) -> Iterator[Entry]:
    is_discord = bool(_DISCORD.match(head))
    for message in _between_stamps(lines, has_own_line=is_discord):
        is_summary = is_discord and SUMMARY.search(message.text)
        yield Unreadable("a summary in a text export") if is_summary else message


def _between_stamps(lines: Iterable[str], has_own_line: bool) -> Iterator[Message]:
    """A message runs from one stamp to the next. One without a sender is the app's notice."""
    name, text = None, list[str]()
    for line in lines:
        if len(line) < _SHORTEST_STAMP or not (stamp := _LINE.match(line)):
            if len(text) < _MOST_LINES:
                text.append(line)
            continue
        if name:
            yield Message(Sender(name), "".join(text))
        if has_own_line:
            name, text = line[stamp.end() :].strip().removesuffix(" (pinned)"), []
        elif sender := _SENDER.match(line, stamp.end()):
            name, text = sender[1], [line[sender.end() :]]
        else:
            name, text = None, []
    if name:
        yield Message(Sender(name), "".join(text))


def is_groupme(head: str) -> bool:
    return re.search(r"^Avatar\s*$", head, re.MULTILINE) is not None


def read_groupme(lines: Iterable[str]) -> Iterator[Message]:
    name, text, is_due = None, list[str](), False
    for line in lines:
        if line.strip() == "Avatar":
            if name:
                yield Message(Sender(name), "".join(text))
            name, text, is_due = None, [], True
        elif is_due and line.strip():
            name, is_due = line.strip(), False
        elif len(text) < _MOST_LINES:
            text.append(line)
    if name:
        yield Message(Sender(name), "".join(text))
