"""From a file's bytes to its text, whatever saved it."""

import re
from pathlib import Path
from typing import BinaryIO

from scoredle.errors import ScoredleError, WordListError
from scoredle.files import FilePath, name_of, read_bytes
from scoredle.notices import Kind, notify

MAX_FILE_BYTES = 100_000_000
WORKBOOK = "xl/workbook.xml"  # a zip with this file is an XLSX

_DOCUMENTS = b"%PDF", b"{\\rtf"
_MARKED = "utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be".split()
_UNMARKED = "ascii utf-8 cp1250 cp1251 cp1252 cp1253 cp1254 iso8859-2 koi8-r".split()


def read_text(
    source: FilePath | BinaryIO,
    refusal: type[ScoredleError] = WordListError,
    limit: int = MAX_FILE_BYTES,
    encoding: str | None = None,
) -> str:
    """All of a file or stream, with plain line ends. `encoding` is for a file that has no mark.

    An Excel workbook is given as the text of a sheet.
    """
    name, data = name_of(source), read_bytes(source, refusal, limit)
    if data.startswith(b"PK") and WORKBOOK.encode() in data:
        from scoredle.files.workbooks import sheet_text  # slow to load

        return sheet_text(data, Path(name).name, refusal, limit)
    import chardet  # slow to load, and most runs read no file

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_MARKED + _UNMARKED, compat_names=False
    )["encoding"]
    form = found if found in _MARKED else encoding or found
    if not form or (b"\0" in data and not re.search("16|32", form)) or data.startswith(_DOCUMENTS):
        raise refusal(f"{name} is not plain text: unpack it, or save it as text or CSV")
    if not encoding and not form.startswith(("ascii", "utf")):
        notify(Kind.ENCODING, file=Path(name).name, encoding=form)
    try:
        text = data.decode(form, "replace")
    except (LookupError, ValueError):
        raise refusal(f"{name} cannot be read as {form}", setting="encoding") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """With plain spaces and line breaks, and without the signs that nobody sees."""
    text = re.sub("[\x0b\x0c\x85\u2028\u2029]", "\n", text)
    text = re.sub("[\xa0\u2000-\u200a\u202f\u3000]", " ", text)
    return re.sub("[\x1a\xad\u200b\u200e\u200f\u2060\ufeff]", "", text)
