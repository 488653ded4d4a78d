"""From a file's bytes to its text, whatever saved it."""

import codecs
import os
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from scoredle.errors import ScoredleError, WordListError
from scoredle.files import FilePath

MAX_FILE_BYTES = 100_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(
    source: FilePath | BinaryIO,
    refusal: type[ScoredleError] = WordListError,
    limit: int = MAX_FILE_BYTES,
) -> bytes:
    """All of a file or stream, unless it is longer than `limit`."""
    try:
        if isinstance(source, str | PathLike):
            with Path(source).open("rb") as file:
                too_large = os.fstat(file.fileno()).st_size > limit
                data = b"" if too_large else file.read(limit + 1)
        else:
            too_large, data = False, source.read(limit + 1)
    except (OSError, ValueError) as error:
        raise refusal(f"Cannot read {_name(source)}: {getattr(error, 'strerror', error)}") from None
    if too_large or len(data) > limit:
        raise refusal(f"Cannot read {_name(source)}: it is over {limit // 1_000_000} MB")
    return data


def read_text(
    source: FilePath | BinaryIO,
    refusal: type[ScoredleError] = WordListError,
    limit: int = MAX_FILE_BYTES,
) -> str:
    """A text in any form of Unicode."""
    data = read_bytes(source, refusal, limit)
    try:
        return data.decode(unicode_form(data))
    except UnicodeDecodeError:
        raise refusal(f"Cannot read {_name(source)}: save it as UTF-8 text") from None


def unicode_form(data: bytes) -> str:
    """The encoding that a byte-order mark names, or that zero bytes betray; else UTF-8."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    is_regular = max(even, odd) > max(4 * min(even, odd), len(data[:4096]) / 40)
    if is_regular and len(data) % 2 == 0:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _name(source: FilePath | BinaryIO) -> str:
    return str(source) if isinstance(source, str | PathLike) else "the input"
