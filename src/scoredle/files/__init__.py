"""Bytes to text, tables and dates: no other package settles an encoding or a separator.

This module reads files within a limit, and writes them without risk to what is there.
"""

import csv
import io
import os
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import platformdirs

from scoredle.errors import ScoredleError

FilePath = str | PathLike[str]

_TRIES, _PAUSE_SECONDS = 60, 0.05
_CELL_START, _FORMULA = r"(?<![^;\t\r\n])", r"(?=[-=+@'\t\r])"


def data_folder() -> Path:
    """Where the saved games and the calendar are kept."""
    return Path(os.environ.get("SCOREDLE_HOME") or platformdirs.user_data_dir("scoredle"))


def name_of(source: FilePath | BinaryIO) -> str:
    if isinstance(source, str | PathLike):
        return str(source)
    return str(getattr(source, "name", "the input")).replace("<stdin>", "the input")


@contextmanager
def refusing(
    refusal: type[ScoredleError], opening: str, *others: type[Exception]
) -> Iterator[None]:
    """Raises `refusal`, with the cause after `opening`, in place of the errors of a bad file."""
    errors: tuple[type[Exception], ...] = (OSError, ValueError, RecursionError, csv.Error, *others)
    try:
        yield
    except errors as error:
        raise refusal(f"{opening}: {cause_of(error)}") from None


def cause_of(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    if "int_max_str_digits" in str(error):  # Python's advice is for programmers
        return "a number in it is too long"
    return str(getattr(error, "strerror", None) or error)


def read_bytes(source: FilePath | BinaryIO, refusal: type[ScoredleError], limit: int) -> bytes:
    """All of a file or stream."""
    with refusing(refusal, f"Cannot read {name_of(source)}"):
        with (
            Path(source).open("rb")
            if isinstance(source, str | PathLike)
            else nullcontext(source) as file
        ):
            data = file.read(limit + 1)
        if len(data) > limit:
            raise ValueError(f"it is over {limit // 1_000_000} MB")
    return data


def write_atomically(path: FilePath, text: str | bytes, refusal: type[ScoredleError]) -> None:
    """Readers see the old file or the whole new one, even after a crash."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("xb") as file:
            file.write(text.encode(errors="backslashreplace") if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        raise refusal(f"Cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while another program has the file open, which a reader has for a moment."""
    for _ in range(_TRIES):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(_PAUSE_SECONDS)
    draft.replace(target)


def check_writable(
    path: FilePath, refusal: type[ScoredleError], inputs: Sequence[FilePath] = ()
) -> None:
    """Refuse before long work, and not after it."""
    target = Path(path).resolve()
    if any(target == Path(source).resolve() for source in inputs):
        raise refusal(f"Cannot write {path}: it is being read")
    with refusing(refusal, f"Cannot write {path}"):  # such as a name that is too long
        is_folder = target.is_dir()
    if is_folder:
        raise refusal(f"Cannot write {path}: it is a folder")
    if not os.access(target.parent, os.W_OK):
        fault = "is read-only" if target.parent.is_dir() else "does not exist"
        raise refusal(f"Cannot write {path}: its folder {fault}")


def csv_text(rows: Sequence[Mapping[str, object]], columns: Sequence[str] = ()) -> str:
    """Rows under a header: `columns`, or else the first row's keys."""
    names, table = list(columns or rows[0]), io.StringIO()
    lines: list[Sequence[object]] = [names, *([_as_cell(r[name]) for name in names] for r in rows)]
    for cells in lines:
        # In many countries a spreadsheet parts cells at a semicolon.
        is_safe = not any(re.search("[;\t]", cell) for cell in cells if isinstance(cell, str))
        csv.writer(table, quoting=csv.QUOTE_MINIMAL if is_safe else csv.QUOTE_NONNUMERIC).writerow(
            cells
        )
    return table.getvalue()


def _as_cell(value: object) -> object:
    """A value for a CSV file. Text that a spreadsheet would run as a formula gets a quote first."""
    return re.sub(f"{_CELL_START}{_FORMULA}", "'", value) if isinstance(value, str) else value


def from_cell(cell: str) -> str:
    return re.sub(f"^'|{_CELL_START}'{_FORMULA}", "", cell)
