"""An Excel workbook as text, so that every reader of tables can read it."""

import csv
import io
import re
import warnings
from datetime import datetime
from zipfile import ZipFile

from openpyxl import load_workbook

from scoredle.errors import ScoredleError
from scoredle.files.dates import is_period
from scoredle.files.tables import MAX_COLUMNS
from scoredle.notices import Kind, notice, notify
from scoredle.phrases import listing, quoted

_MOST_UNPACKED = 50_000_000  # bytes, which take about half a minute
_DAYS = re.compile(r"\d{4}-\d\d-\d\d|(^|\t)(date|puzzle)\b", re.IGNORECASE | re.MULTILINE)


def sheet_text(data: bytes, name: str, refusal: type[ScoredleError], limit: int) -> str:
    """The cells of its main sheet, between tabs. A notice names any other filled sheets."""
    most = min(limit, _MOST_UNPACKED)
    try:
        with ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.filelist) > most:
                raise refusal(f"{name} unpacks to over {most // 1_000_000} MB: save it as CSV")
            texts = _sheets(data, most)
    except ScoredleError:
        raise
    except Exception:  # openpyxl has no error of its own, and lets those of its parsers through
        raise refusal(f"{name} is damaged, or too large: save it as CSV") from None
    chosen = max(texts, key=lambda title: _weight(texts[title]), default="")
    header = texts.get(chosen, "").partition("\n")[0] + "\n"
    for title in list(texts) if is_period(chosen) else ():  # a sheet for each month, say
        if title != chosen and is_period(title) and texts[title].startswith(header):
            texts[chosen] += texts.pop(title).removeprefix(header)
    if others := [quoted(title) for title in texts if title != chosen]:
        remark = notice(
            Kind.LISTS_CHOSEN,
            chosen=f"the sheet {quoted(chosen)}",
            ignored=listing(others[:9], "or"),
        )
        notify(Kind.REMARKS, file=name, remarks=[remark])
    return texts.get(chosen, "")


def _weight(text: str) -> tuple[bool, int]:
    """A sheet of days comes before a larger one, which is likely to be worked out from it."""
    top = "\n".join(text[:10_000].split("\n")[:10])
    return bool(_DAYS.search(top)), text.count("\t")


def _sheets(data: bytes, most: int) -> dict[str, str]:
    texts = {}
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs state a wrong size
        writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
        for row in sheet.iter_rows(values_only=True):
            most -= writer.writerow(map(_as_shown, row[:MAX_COLUMNS]))
            if most < 0:  # a long text is stored once, however many cells have it
                raise ValueError
        if text.getvalue().strip():
            texts[sheet.title] = text.getvalue()
    return texts


def _as_shown(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return int(value) if isinstance(value, float) and value.is_integer() else value
