"""Chats as JSON, a record for each message: Telegram, Slack, GroupMe, Messenger and Instagram."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from scoredle.importers.chats.messages import Json, Message, Sender, as_quote, by_name
from scoredle.importers.chats.times import seconds

_META_KEYS = ("sender_name", "senderName"), ("content", "text")


def telegram(record: Json) -> Iterator[Message]:
    if record.get("type") != "message":
        return
    text = record.get("text") or ""
    if isinstance(text, list):
        text = "".join(map(_entity, text))
    key, name = record.get("from_id"), record.get("from")
    sender = (
        Sender(str(name or f"Deleted account {key}"), f"telegram {key}") if key else by_name(name)
    )
    time, is_forwarded = (
        seconds(record.get("date_unixtime")),
        record.get("forwarded_from", name) != name,
    )
    yield Message(sender, str(text), time, is_forwarded, str(record["date"])[:40])


def _entity(part: Any) -> str:
    if not isinstance(part, dict):
        return str(part)
    text, kind = str(part.get("text", "")), str(part.get("type"))
    return f"||{text}||" if kind == "spoiler" else as_quote(text) if "blockquote" in kind else text


def slack(record: Json, names: Mapping[str, str]) -> Iterator[Message]:
    """`names` are those of the export's users.json. Messages have their own, but not all do."""
    if (user := record.get("user")) and record.get("subtype") != "bot_message":
        name = names.get(user) or slack_name(record.get("user_profile") or {})
        sender = Sender(name or "", f"slack {user}")
        yield Message(sender, str(record.get("text") or ""), seconds(record["ts"]))


def slack_name(user: Json) -> str | None:
    profile = {**user, **(user.get("profile") or {})}
    names = (profile.get(key) for key in ("display_name", "real_name", "name"))
    return next(map(str, filter(None, names)), None)


def groupme(record: Json) -> Iterator[Message]:
    if not record.get("system") and record.get("sender_type") != "bot":
        key = record.get("user_id") or record.get("sender_id")
        sender = Sender(str(record.get("name") or ""), key and f"groupme {key}")
        yield Message(sender, str(record.get("text") or ""), seconds(record["created_at"]))


def meta(record: Json) -> Iterator[Message]:
    """Messenger and Instagram. An encrypted chat's export has keys of its own."""
    name, text = (_mended(record.get(one) or record.get(other) or "") for one, other in _META_KEYS)
    stamp = record.get("timestamp_ms") or record["timestamp"]
    yield Message(by_name(name), text, seconds(float(stamp) / 1000))


def _mended(text: str) -> str:
    """Meta writes each byte of UTF-8 as a character of its own."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text
