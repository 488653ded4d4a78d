"""The files in a folder or a zip, each of which can be read a piece at a time."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path, PurePath
from typing import Any, BinaryIO, NamedTuple

from scoredle.errors import ChatError, TooLargeError
from scoredle.files import FilePath, name_of
from scoredle.files.text import MAX_FILE_BYTES, WORKBOOK, read_text
from scoredle.files.zips import members_of, open_member

MAX_FILES, HEAD = 100_000, 1 << 18
ZIP_ERRORS = EOFError, RuntimeError, zipfile.BadZipFile, zlib.error

_BEST_RATIO = 1000  # of Deflate, which a workbook in a zip could otherwise reach twice over


class File(NamedTuple):
    name: str
    size: int
    open: Callable[[], Any]
    workbook_limit: int = MAX_FILE_BYTES

    @contextmanager
    def text(self) -> Iterator["io.TextIOWrapper[BinaryIO]"]:
        """As UTF-8, which chat apps write. A workbook is given as the text of a sheet."""
        with self.open() as stream:
            stream.seek(0)
            is_zip = stream.read(4) == b"PK\3\4"
            if is_zip and not is_workbook(stream):
                raise ValueError("the zip is damaged or cut off")
            stream.seek(0)
            data = stream
            if is_zip:
                data = io.BytesIO(read_text(stream, ChatError, self.workbook_limit).encode())
            text = io.TextIOWrapper(data, "utf-8-sig", "replace")
            try:
                yield text
            finally:
                text.detach()  # or it would close a stream that is the caller's


@contextmanager
def files_in(source: FilePath | BinaryIO, endings: tuple[str, ...]) -> Iterator[list[File]]:
    """Those of a folder or a zip that have one of `endings`, or else the source by itself."""
    if isinstance(source, str | PathLike) and Path(source).is_dir():
        paths = sorted(islice(Path(source).rglob("*"), MAX_FILES + 1))
        yield _chosen([_on_disk(path) for path in paths if path.is_file()], source, endings)
    elif zipfile.is_zipfile(source) and not is_workbook(source):
        with zipfile.ZipFile(source) as archive:
            files = [_in_zip(archive, member) for member in members_of(archive)]
            yield _chosen(files, source, endings)
    elif isinstance(source, str | PathLike):
        yield [_on_disk(source)]
    else:
        yield [File(name_of(source), source.seek(0, io.SEEK_END), lambda: nullcontext(source))]


def unpacked_size(source: FilePath | BinaryIO) -> int:
    """The bytes of a file, or of all that is in a zip. A stream is left at its start."""
    if isinstance(source, str | PathLike):
        with Path(source).open("rb") as stream:
            return unpacked_size(stream)
    size = source.seek(0, io.SEEK_END)
    with suppress(OSError, ValueError, *ZIP_ERRORS), zipfile.ZipFile(source) as archive:
        size = sum(member.file_size for member in archive.filelist)
    source.seek(0)
    return size


def is_workbook(source: FilePath | BinaryIO) -> bool:
    if not zipfile.is_zipfile(source):
        return False
    with zipfile.ZipFile(source) as archive:
        return WORKBOOK in archive.namelist()


def _on_disk(path: FilePath) -> File:
    return File(str(path), Path(path).stat().st_size, partial(Path(path).open, "rb"))


def _in_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> File:
    limit = min(_BEST_RATIO * member.compress_size, MAX_FILE_BYTES)
    return File(member.filename, member.file_size, partial(open_member, archive, member), limit)


def _chosen(files: list[File], source: FilePath | BinaryIO, endings: tuple[str, ...]) -> list[File]:
    if len(files) > MAX_FILES:
        raise TooLargeError(f"{name_of(source)} has over {MAX_FILES:,} files")
    files = [file for file in files if file.name.lower().endswith(endings)]
    return [file for file in files if not PurePath(file.name).name.startswith("._")]  # a Mac's own
