"""From a file, a folder or a zip to the games in its messages. Little is held at once."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from io import TextIOWrapper
from itertools import chain, islice
from pathlib import PurePath
from typing import Any, BinaryIO, TextIO

import ijson

from scoredle.errors import ChatError, TooLargeError
from scoredle.files import FilePath, cause_of, name_of, refusing
from scoredle.files.bundles import HEAD, ZIP_ERRORS, File, files_in
from scoredle.files.lines import stream_records
from scoredle.files.text import read_text, tidy
from scoredle.game.saved import EXPORT_MARK
from scoredle.importers.chats import records
from scoredle.importers.chats.discord import Discord, record_of_row
from scoredle.importers.chats.markup import read_telegram_page
from scoredle.importers.chats.messages import Entry, Post, UnknownFormatError, posts_in
from scoredle.importers.chats.scores import ColumnError, read_scores
from scoredle.importers.chats.transcripts import read_named_shares, read_transcript
from scoredle.importers.shares import shares_in
from scoredle.notices import Kind, notify
from scoredle.phrases import printable
from scoredle.questions import Replies

MAX_UNPACKED, MAX_TABLE = 1_000_000_000, 20_000_000

_LONGEST_LINE = 100_000  # characters; what is longer is read in pieces
_MOST_NAMED = 5  # damaged files
_TEXTS = (".txt", ".json", ".csv", ".tsv", ".xlsx", ".html")
_ABOUT_WORDLE = re.compile("wordle|puzzle|score|guess", re.IGNORECASE)
_TITLE_LENGTH = 300  # characters, in which a table should say what it is about
_LISTS = ("messages.item", "chats.list.item.messages.item", "response.messages.item")

_Table = str | list[Any]  # a text, or JSON's records


def read_chats(
    sources: Iterable[FilePath | BinaryIO], limit: int, replies: Replies
) -> Iterator[Post]:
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
            with suppress(ChatError):  # it is tried again below, in its turn
                yield from _read_bundle(file.name, [file], names, replies)
        for name, files in bundles:
            yield from _read_bundle(name, files, names, replies)


def _is_user_list(file: File) -> bool:
    return PurePath(file.name).name == "users.json"


def _read_bundle(
    name: str, files: list[File], names: dict[str, str], replies: Replies
) -> Iterator[Post]:
    """Beside a chat, a file is just an attachment unless it has messages or Wordle's scores."""
    causes, damaged, doubtful, questions = [], [], {}, []
    for file in files:
        has_begun, tables = False, list[_Table]()
        try:
            with file.text() as text:
                title = PurePath(file.name).name + text.read(_TITLE_LENGTH)
                text.seek(0)
                for post in posts_in(_read(text, file.size, names, tables)):
                    has_begun = True
                    yield post
                table = [entry for one in tables for entry in read_scores(one, replies)]
                if _ABOUT_WORDLE.search(title):
                    yield from posts_in(table)
                elif table:
                    doubtful[printable(file.name)] = table
        except UnknownFormatError as error:
            causes.append(str(error))
        except ColumnError as question:
            questions.append(question)
            damaged.append(
                (printable(file.name), f"{question}. If it has scores, give it by itself")
            )
        except (
            ijson.JSONError,
            OSError,
            ValueError,
            RecursionError,
            csv.Error,
            *ZIP_ERRORS,
        ) as error:
            is_json = isinstance(error, ijson.JSONError)  # its message would quote the chat
            causes.append("its JSON is damaged or cut off" if is_json else cause_of(error))
            if has_begun:
                raise ChatError(f"Cannot read {file.name}: {causes[-1]}") from None
            damaged.append((printable(file.name), causes[-1]))
    if questions and len(causes) + len(questions) + len(doubtful) == len(files):
        raise questions[0]
    if len(causes) == len(files):
        cause = causes[0] if len(files) == 1 else "it holds no chat"
        raise ChatError(f"Cannot read {name}: {cause}")
    for file_name, table in doubtful.items():
        if len(causes) + len(doubtful) < len(files):
            damaged.append(
                (file_name, "it may be an attachment. If it has scores, give it by itself")
            )
        else:
            yield from posts_in(table)
    for file_name, cause in damaged[:_MOST_NAMED]:
        notify(Kind.PASSED_OVER, file=file_name, cause=cause)


def _read(
    text: "TextIOWrapper[BinaryIO]", size: int, names: dict[str, str], tables: list[_Table]
) -> Iterator[Entry]:
    """A chat's entries. What may be a table of scores is added to `tables` instead."""
    head = text.read(HEAD).lstrip("\ufeff \t\n")
    text.seek(0)
    lines = iter(partial(text.readline, _LONGEST_LINE), "")
    is_json = re.match(r"\{|\[\s*[{\]]", head)
    if is_json and (items := _json_records(text, head[0] == "[")):
        yield from _read_records(items, names, tables)
    elif head.startswith("<"):
        if "page_wrap" not in head:
            raise UnknownFormatError("this kind of page is not read, so export the chat as JSON")
        yield from read_telegram_page(lines)
    elif re.match(r'"?AuthorID"?[,;]', head):
        rows = stream_records(lines, head.partition("\n")[0])
        yield from _read_records(map(record_of_row, rows), names, tables)
    elif not is_json and (
        messages := read_transcript(lines, head) or read_named_shares(lines, head)
    ):
        yield from messages
    elif any(not share.before for share in islice(shares_in(head), 1)):
        raise UnknownFormatError(
            "its shares have no senders, so copy several messages at once, "
            "or type a name before each, as in Ann: Wordle 1,234 4/6"
        )
    elif EXPORT_MARK.search(head, 0, 10_000):
        raise UnknownFormatError(
            "it is a backup of Scoredle's, so give it to Import under Statistics, "
            "or import it with the command stats"
        )
    elif size > MAX_TABLE:
        raise UnknownFormatError("it is no chat export that is known, and too large for a table")
    else:
        text.buffer.seek(0)  # a spreadsheet may have saved it, in any encoding
        tables.append(tidy(read_text(text.buffer, UnknownFormatError)))


def _json_records(text: TextIO, is_list: bool) -> Iterator[Any] | None:
    """The records of the first list of messages that the document has."""
    for prefix in ("item",) if is_list else _LISTS:
        text.seek(0)
        pieces = ijson.from_iter(map(str.encode, iter(partial(text.read, 1 << 14), "")))
        items = ijson.items(pieces, prefix, use_float=True)
        for first in items:
            return chain([first], items)
    return iter(()) if is_list else None


def _read_records(
    items: Iterator[Any], names: dict[str, str], tables: list[_Table]
) -> Iterator[Entry]:
    discord, rows, is_chat = Discord(), list[Any](), False
    for record in (item for item in items if isinstance(item, dict)):
        try:
            if "author" in record and "timestamp" in record:
                yield from discord.read(record)
            elif record.keys() & {"sender_name", "senderName"} and "created_at" not in record:
                yield from records.meta(record)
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
        tables.append(rows)
