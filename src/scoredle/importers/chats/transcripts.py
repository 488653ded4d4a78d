"""Chats as text: the exports of WhatsApp, Discord and iMessage, and messages that were copied."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scoredle.importers.chats.discord import SUMMARY, is_app
from scoredle.importers.chats.messages import Entry, Message, Post, by_name

_MOST_LINES = 300  # of one message

# A stamp, in whatever locale.
_DATE = r"\d{1,4}[^\d\n:]{1,3}\d{1,2}[^\d\n:]{1,3}\d{1,4}|\d\d?[ -]\w{3,9}\.?[ -]\d{2,4}"
_TIME = r"\d\d?[:.h \xa0\u202f]{1,3}\d\d(?:(?:[:.]|\smin\s)\d\d)?"
_WORDS = r"[^\d\n\[\]]{0,16}?"  # such as "p. m."
_STAMP = rf"(?:(?:{_DATE}){_WORDS}{_TIME}|{_WORDS}{_TIME}{_WORDS}(?:{_DATE})){_WORDS}"
_STAMPED = (
    r"(?=.{11})"  # which rules out a grid's rows at a glance
    rf"[\ufeff\u200e\u200f]*(?:\[{_STAMP}\] ?|{_STAMP}(?: [-–] |(?<=[\dM]): ))"
)
_SHORT_STAMP = r"\[[^\]\n]{0,24}\d[:.]\d\d[^\]\n]{0,24}\]"  # copied messages may have no year
_NEAR_DAY = r"(?i:today|yesterday|heute|gestern|hoy|ayer|aujourd.hui|hier|hoje|ontem|oggi|ieri)"
_DISCORD_STAMP = rf"(?:(?:{_DATE}),? |{_NEAR_DAY} \D{{1,6}} )?\d\d?:\d\d(?:\s(?:[AP]M|Uhr))?"
# The first two are Discord's, and the last is Telegram's.
_FOREIGN = re.compile(r"^(?:\{(?:Forwarded Message|Embed)\}|\[Forwarded from .*\])$", re.MULTILINE)


class _Layout(NamedTuple):
    """The line that starts a message, and the sender's name in what follows."""

    start: str
    name: str


_BEFORE_COLON, _NEXT_LINE = r"(.{1,100}?)(?::\s|：|:$)", r"\s*+(.+)"
_DISCORD = _Layout(_STAMPED, r"(.+)")
_NAMED = _Layout(r'(?=[^\n\t,;:"|]{1,40}:\s+Wordle \d)', _BEFORE_COLON)
_LAYOUTS = (
    _Layout(_STAMPED, _BEFORE_COLON),  # WhatsApp's export
    _Layout(rf"[\ufeff\u200e\u200f]*{_SHORT_STAMP} ?(?=.{{1,100}}?[:：])", _BEFORE_COLON),
    _Layout(
        r"\s*[A-Z][a-z]{2} \d\d?, \d{4} +\d\d?:\d\d:\d\d\s[AP]M(?: \(.*\))?$", _NEXT_LINE
    ),  # iMessage
    _Layout(rf"(?=.{{1,100}}, {_SHORT_STAMP}:?$)", r"(.+), \[.*"),  # copied from Telegram
    _Layout(rf"(?=.{{0,100}} — {_DISCORD_STAMP}$)", r"(.*?) — .*"),  # copied from Discord
    _Layout(r"Avatar[^\S\n]*$", _NEXT_LINE),  # copied from GroupMe
)


def read_transcript(lines: Iterable[str], head: str) -> Iterator[Entry] | None:
    """None if the `head` of the text is not that of a transcript."""
    top = head.splitlines()[:200]
    for layout in [_DISCORD] if re.match(r"={20,}\s+Guild: ", head) else _LAYOUTS:
        if any(map(re.compile(layout.start).match, top)):
            return _messages(lines, layout)
    return None


def read_named_shares(lines: Iterable[str], head: str) -> Iterator[Entry] | None:
    """Shares before which somebody typed a name. None if the `head` of the text has none."""
    return _messages(lines, _NAMED) if re.search(f"(?m)^{_NAMED.start}", head) else None


def _messages(lines: Iterable[str], layout: _Layout) -> Iterator[Entry]:
    """A message without a sender is the app's own notice."""
    for start, text in _between(lines, re.compile(layout.start)):
        if not (found := re.match(layout.name, text)):
            continue
        stamp = start + text[found.end(1) : found.end()]
        name, text = found[1].strip().removesuffix(" (pinned)"), text[found.end() :]
        if (is_app(name) or not name) and SUMMARY.search(text):
            yield Post(skipped="a summary in a text export")
        else:
            own, *others = _FOREIGN.split(text)
            yield Message(sender := by_name("" if is_app(name) else name), own, stamp=stamp[:80])
            yield from (Message(sender, other, is_forwarded=True) for other in others)


def _between(lines: Iterable[str], start: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """Each `start`, with the text up to the next."""
    begun, kept = "", list[str]()
    for line in lines:
        if found := start.match(line):
            yield begun, "".join(kept)
            begun, kept = found[0], [line[found.end() :]]
        elif 0 < len(kept) < _MOST_LINES:
            kept.append(line)
    yield begun, "".join(kept)
