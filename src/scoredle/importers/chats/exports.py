"""From a file, a folder or a zip to its messages. Little is held at once."""

import codecs
import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, nullcontext
from functools import partial
from itertools import chain, islice
from os import PathLike
from pathlib import Path, PurePath
from typing import IO, Any, BinaryIO, NamedTuple, cast

import ijson

from scoredle.errors import ChatError, TooLargeError
from scoredle.files import FilePath, name_of
from scoredle.importers.chats import records, transcripts
from scoredle.importers.chats.discord import Discord
from scoredle.importers.chats.markup import read_telegram_page
from scoredle.importers.chats.messages import MAX_LINE, Entry, NextFile, Unreadable
from scoredle.importers.chats.scores import read_scores, table_in
from scoredle.words.reading.structured import of_array
from scoredle.words.reading.text import encoding_of, tidy

MAX_ENTRIES, MAX_UNPACKED, MAX_TABLE = 100_000, 1_000_000_000, 20_000_000

_HEAD = 1 << 18
_TEXTS = (".txt", ".json", ".csv", ".tsv", ".html")
_LISTS = ("messages.item", "chats.list.item.messages.item", "response.messages.item")


class _UnknownFormatError(ValueError):
    """Inside a zip, this is just another attachment."""


class _File(NamedTuple):
    name: str
    size: int
    open: Callable[[], Any]


def read_chats(
    sources: Iterable[FilePath | BinaryIO], limit: int = MAX_UNPACKED
) -> Iterator[Entry]:
    """Raises ChatError for a source without a chat, and TooLargeError past `limit` bytes."""
    with ExitStack() as stack:
        bundles = [(name_of(source), _files_in(source, stack)) for source in sources]
        every = [file for _, files in bundles for file in files]
        if sum(file.size for file in every) > limit:
            raise TooLargeError(f"These chats have over {limit // 1_000_000:,} MB of text")
        names: dict[str, str] = {}
        for file in (file for file in every if _is_user_list(file)):
            yield from _explained(file, _read(file, names))
        for name, files in bundles:
            chats, cause = [file for file in files if not _is_user_list(file)], "it holds no chat"
            unknown = 0
            for file in chats:
                yield NextFile()
                try:
                    yield from _explained(file, _read(file, names))
                except _UnknownFormatError as error:
                    unknown, cause = unknown + 1, cause if files[1:] else str(error)
            if unknown == len(chats) and (chats or not files):
                raise ChatError(f"Cannot read {name}: {cause}")


def _is_user_list(file: _File) -> bool:
    return PurePath(file.name).name == "users.json"


def _files_in(source: FilePath | BinaryIO, stack: ExitStack) -> list[_File]:
    name = name_of(source)
    try:
        if isinstance(source, str | PathLike) and Path(source).is_dir():
            paths = sorted(islice(Path(source).rglob("*"), MAX_ENTRIES + 1))
            files = [
                _File(str(p), p.stat().st_size, partial(p.open, "rb")) for p in paths if p.is_file()
            ]
        elif zipfile.is_zipfile(source):
            archive = stack.enter_context(zipfile.ZipFile(source))
            files = [
                _File(one.filename, one.file_size, partial(archive.open, one))
                for one in archive.filelist
            ]
        elif isinstance(source, str | PathLike):
            return [_File(name, Path(source).stat().st_size, partial(Path(source).open, "rb"))]
        else:
            return [_File(name, source.seek(0, io.SEEK_END), lambda: nullcontext(source))]
    except (OSError, ValueError, zipfile.BadZipFile) as error:
        raise ChatError(
            f"Cannot read {name}: {getattr(error, 'strerror', None) or error}"
        ) from None
    if len(files) > MAX_ENTRIES:
        raise TooLargeError(f"{name} has over {MAX_ENTRIES:,} files")
    texts = [file for file in files if file.name.lower().endswith(_TEXTS)]
    return [file for file in texts if not PurePath(file.name).name.startswith("._")]


def _explained(file: _File, entries: Iterator[Entry]) -> Iterator[Entry]:
    try:
        yield from entries
    except _UnknownFormatError:
        raise
    except ijson.JSONError:  # its message would quote the chat
        raise ChatError(f"Cannot read {file.name}: its JSON is damaged or cut off") from None
    except (
        OSError,
        EOFError,
        ValueError,
        RuntimeError,
        csv.Error,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise ChatError(
            f"Cannot read {file.name}: {getattr(error, 'strerror', None) or error}"
        ) from None


def _read(file: _File, names: dict[str, str]) -> Iterator[Entry]:
    with file.open() as stream:
        stream.seek(0)
        if (start := stream.read(_HEAD)).startswith(b"PK\3\4"):
            raise ValueError("the zip is damaged or cut off")
        encoding = encoding_of(start).replace("ascii", "utf-8")
        head = start.decode(encoding, "replace").lstrip("\ufeff \t\r\n")
        stream.seek(0)
        if re.match(r"\{|\[\s*[{\]]", head):
            yield from _read_records(_items(stream, encoding, head[0] == "["), names)
            return
        text = io.TextIOWrapper(stream, encoding, "replace")
        try:
            yield from _read_text(text, head, file.size)
        finally:
            text.detach()


def _read_text(text: IO[str], head: str, size: int) -> Iterator[Entry]:
    lines = iter(partial(text.readline, MAX_LINE), "")
    if head.startswith("<"):
        if "page_wrap" not in head:
            raise _UnknownFormatError("this kind of page is not read, so export the chat as JSON")
        yield from read_telegram_page(lines)
    elif re.match(r'"?AuthorID"?[,;]', head):
        discord = Discord()
        for row in csv.DictReader(lines, delimiter=head.lstrip('"AuthorID')[0], restval=""):
            yield from discord.read_row(row)
        yield from discord.scores()
    elif transcripts.is_stamped(head):
        yield from transcripts.read_stamped(lines, head)
    elif transcripts.is_groupme(head):
        yield from transcripts.read_groupme(lines)
    elif size > MAX_TABLE:
        raise _UnknownFormatError("it is no chat export that is known, and too large for a table")
    else:
        yield from _scores(partial(table_in, tidy(text.read())))


def _scores(table: Callable[[], Any]) -> Iterator[Entry]:
    try:
        yield from read_scores(table())
    except (ValueError, csv.Error) as error:
        raise _UnknownFormatError(str(error)) from None


def _items(stream: BinaryIO, encoding: str, is_list: bool) -> Iterator[Any]:
    """The records of the first list of messages that the document has."""
    for prefix in ("item",) if is_list else _LISTS:
        stream.seek(0)
        if encoding == "utf-8":
            source = stream
        else:
            reader = codecs.getreader(encoding)(stream, "replace")
            source = cast(BinaryIO, _Recoded(reader))
        items = ijson.items(source, prefix, use_float=True)
        for first in items:
            yield from chain([first], items)
            return
    if not is_list:
        raise _UnknownFormatError("it has no list of messages")


class _Recoded(NamedTuple):
    reader: codecs.StreamReader

    def read(self, size: int) -> bytes:
        return self.reader.read(size, size).encode() if size else b""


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
            yield Unreadable("damaged message")
        is_chat = True
    yield from discord.scores()
    if rows and not is_chat:
        yield from _scores(partial(of_array, rows))
