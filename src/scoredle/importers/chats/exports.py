"""From a file, a folder or a zip to the games in its messages. Little is held at once."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import PurePath
from typing import Any, BinaryIO, TextIO

import ijson

from scoredle.errors import ChatError, TooLargeError
from scoredle.files import FilePath, name_of, refusing
from scoredle.files.bundles import HEAD, ZIP_ERRORS, File, files_in
from scoredle.files.documents import of_records
from scoredle.files.lines import stream_records
from scoredle.files.text import tidy
from scoredle.importers.chats import records
from scoredle.importers.chats.discord import Discord, record_of_row
from scoredle.importers.chats.markup import read_telegram_page
from scoredle.importers.chats.messages import Entry, Post, UnknownFormatError
from scoredle.importers.chats.posts import posts_in
from scoredle.importers.chats.scores import read_scores
from scoredle.importers.chats.transcripts import read_transcript

MAX_UNPACKED, MAX_TABLE = 1_000_000_000, 20_000_000

_LONGEST_LINE = 100_000  # characters; what is longer is read in pieces
_TEXTS = (".txt", ".json", ".csv", ".tsv", ".html")
_LISTS = ("messages.item", "chats.list.item.messages.item", "response.messages.item")


def read_chats(sources: Iterable[FilePath | BinaryIO], limit: int = MAX_UNPACKED) -> Iterator[Post]:
    """Raises ChatError for a source without a chat, and TooLargeError past `limit` bytes."""
    with ExitStack() as stack:
        bundles = []
        for source in sources:
            with refusing(ChatError, f"Cannot read {name_of(source)}", *ZIP_ERRORS):
                bundles.append((name_of(source), stack.enter_context(files_in(source, _TEXTS))))
        if sum(file.size for _, files in bundles for file in files) > limit:
            raise TooLargeError(f"These chats have over {limit // 1_000_000:,} MB of text")
        names: dict[str, str] = {}
        for file in (file for _, files in bundles for file in files if _is_user_list(file)):
            yield from _read_bundle(file.name, [file], names)
        for name, files in bundles:
            if (chats := [file for file in files if not _is_user_list(file)]) or not files:
                yield from _read_bundle(name, chats, names)


def _is_user_list(file: File) -> bool:
    return PurePath(file.name).name == "users.json"


def _read_bundle(name: str, files: list[File], names: dict[str, str]) -> Iterator[Post]:
    """Beside a chat, a file in no known format is just an attachment."""
    causes = []
    for file in files:
        try:
            with refusing(ChatError, f"Cannot read {file.name}", *ZIP_ERRORS), file.text() as text:
                yield from posts_in(_read(text, file.size, names))
        except ijson.JSONError:  # its message would quote the chat
            raise ChatError(f"Cannot read {file.name}: its JSON is damaged or cut off") from None
        except UnknownFormatError as error:
            causes.append(str(error))
    if len(causes) == len(files):
        cause = causes[0] if len(files) == 1 else "it holds no chat"
        raise ChatError(f"Cannot read {name}: {cause}")


def _read(text: TextIO, size: int, names: dict[str, str]) -> Iterator[Entry]:
    head = text.read(HEAD).lstrip("\ufeff \t\n")
    text.seek(0)
    lines = iter(partial(text.readline, _LONGEST_LINE), "")
    if re.match(r"\{|\[\s*[{\]]", head):
        yield from _read_records(_json_records(text, head[0] == "["), names)
    elif head.startswith("<"):
        if "page_wrap" not in head:
            raise UnknownFormatError("this kind of page is not read, so export the chat as JSON")
        yield from read_telegram_page(lines)
    elif re.match(r'"?AuthorID"?[,;]', head):
        rows = stream_records(lines, head.partition("\n")[0])
        yield from _read_records(map(record_of_row, rows), names)
    elif messages := read_transcript(lines, head):
        yield from messages
    elif size > MAX_TABLE:
        raise UnknownFormatError("it is no chat export that is known, and too large for a table")
    else:
        yield from read_scores(tidy(text.read()))


def _json_records(text: TextIO, is_list: bool) -> Iterator[Any]:
    """The records of the first list of messages that the document has."""
    for prefix in ("item",) if is_list else _LISTS:
        text.seek(0)
        pieces = ijson.from_iter(map(str.encode, iter(partial(text.read, 1 << 14), "")))
        items = ijson.items(pieces, prefix, use_float=True)
        for first in items:
            return chain([first], items)
    if not is_list:
        raise UnknownFormatError("it has no list of messages")
    return iter(())


def _read_records(items: Iterator[Any], names: dict[str, str]) -> Iterator[Entry]:
    discord, rows, is_chat = Discord(), list[Any](), False
    for record in (item for item in items if isinstance(item, dict)):
        try:
            if "author" in record and "timestamp" in record:
                yield from discord.read(record)
            elif "ts" in record:
                yield from records.slack(record, names)
            elif "created_at" in record and "text" in record:
                yield from records.groupme(record)
            elif "date" in record and record.get("type") in ("message", "service"):
                yield from records.telegram(record)
            elif "profile" in record:
                names[record["id"]] = records.slack_name(record) or ""
            else:
                rows += [record] * (not is_chat and len(rows) < MAX_TABLE // 40)
                continue
        except (LookupError, TypeError, AttributeError, ValueError):
            yield Post(skipped="damaged message")
        is_chat = True
    yield from discord.scores()
    if rows and not is_chat:
        yield from read_scores(of_records(rows))
