"""An Excel workbook as text, so that every reader of tables can read it."""

import csv
import io
import re
import warnings
from datetime import datetime
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.xml.constants import MAX_ROW

from scoredle.errors import ScoredleError
from scoredle.files.dates import is_period
from scoredle.files.tables import MAX_COLUMNS
from scoredle.files.zips import members_of, open_member
from scoredle.notices import Kind, notice, notify
from scoredle.phrases import listing, quoted

_MOST_UNPACKED = 50_000_000  # bytes, which take about half a minute
_ROW_BYTES = 12  # that a row counts for, even if the file skips its number
_DAYS = re.compile(r"\d{4}-\d\d-\d\d|(^|\t)(date|puzzle)\b", re.IGNORECASE | re.MULTILINE)


class _Parts(io.BytesIO):
    """A workbook's parts as a zip without compression, which can be read only a few times over.

    Any number of sheets could otherwise name the same large part.
    """

    def __init__(self, packed: ZipFile) -> None:
        with ZipFile(self, "w") as archive:
            for member in members_of(packed):
                with open_member(packed, member) as stream:
                    part = stream.read()
                # XML's own abbreviations unpack further, and no spreadsheet writes them.
                has_entities = b"<!ENTITY" in part.replace(b"\0", b"")
                archive.writestr(member.filename, b"" if has_entities else part)
        self._left = 4 * self.tell()

    def read(self, size: int | None = -1) -> bytes:
        self._left -= len(data := super().read(size))
        if self._left < 0:
            raise ValueError
        return data


def sheet_text(data: bytes, name: str, refusal: type[ScoredleError], limit: int) -> str:
    """The cells of its main sheet, between tabs. A notice names any other filled sheets."""
    most = min(limit, _MOST_UNPACKED)
    try:
        with ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.filelist) > most:
                raise refusal(f"{name} unpacks to over {most / 1e6:.2g} MB: save it as CSV")
            texts = _sheets(_Parts(archive), most)
    except ScoredleError:
        raise
    except Exception:  # openpyxl has no error of its own, and lets those of its parsers through
        raise refusal(f"{name} is damaged, or too large: save it as CSV") from None
    chosen = max(texts, key=lambda title: _weight(texts[title]), default="")
    header = texts.get(chosen, "").partition("\n")[0] + "\n"
    pieces = [texts.pop(chosen, "")]
    for title in list(texts) if is_period(chosen) else ():  # a sheet for each month, say
        if is_period(title) and texts[title].startswith(header):
            pieces.append(texts.pop(title).removeprefix(header))
    if others := [quoted(title) for title in texts]:
        remark = notice(
            Kind.LISTS_CHOSEN,
            chosen=f"the sheet {quoted(chosen)}",
            ignored=listing(others[:9], "or"),
        )
        notify(Kind.REMARKS, file=name, remarks=[remark])
    return "".join(pieces)


def _weight(text: str) -> tuple[bool, int]:
    """A sheet of days comes before a larger one, which is likely to be worked out from it."""
    top = "\n".join(text[:10_000].split("\n")[:10])
    return bool(_DAYS.search(top)), text.count("\t")


def _sheets(parts: _Parts, most: int) -> dict[str, str]:
    texts = {}
    for sheet in load_workbook(parts, read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs state a wrong size
        writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
        written = 0
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            most -= _ROW_BYTES
            if row:
                cells = [_as_shown(value) for value in row[:MAX_COLUMNS]]
                # A long text is stored once, however many cells have it.
                most -= len(row) + sum(map(len, cells))
            if most < 0 or number > MAX_ROW:
                raise ValueError
            if row and any(cells):
                text.write("\n" * (number - written - 1))  # so that messages name the right line
                writer.writerow(cells)
                written = number
        if text.getvalue().strip():
            texts[sheet.title] = text.getvalue()
    return texts


def _as_shown(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
