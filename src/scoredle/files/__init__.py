"""Bytes to text, tables and dates: no other package settles an encoding or a separator.

This module reads files within a limit, and writes them without risk to what is there.
"""

import csv
import io
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import platformdirs

from scoredle.errors import ScoredleError

FilePath = str | PathLike[str]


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
    errors: tuple[type[Exception], ...] = (OSError, ValueError, csv.Error, *others)
    try:
        yield
    except RecursionError:
        raise refusal(f"{opening}: it is nested too deeply") from None
    except errors as error:
        raise refusal(f"{opening}: {getattr(error, 'strerror', None) or error}") from None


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
        with _drafting(draft) as file:
            file.write(text.encode(errors="backslashreplace") if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise refusal(f"Cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _drafting(draft: Path) -> Iterator[BinaryIO]:
    """Where the system allows, a draft has no name until it is whole, so a kill leaves nothing."""
    with ExitStack() as stack:
        try:
            handles = os.open("/proc/self/fd", os.O_RDONLY)
            stack.callback(os.close, handles)
            nameless = os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
        except (AttributeError, OSError):
            yield stack.enter_context(draft.open("xb"))
            return
        yield stack.enter_context(os.fdopen(nameless, "wb"))
        os.link(str(nameless), draft, src_dir_fd=handles)


def check_writable(
    path: FilePath, refusal: type[ScoredleError], inputs: Sequence[FilePath] = ()
) -> None:
    """Refuse before long work, and not after it."""
    target = Path(path).resolve()
    if any(target == Path(source).resolve() for source in inputs):
        raise refusal(f"Cannot write {path}: it is being read")
    if target.is_dir():
        raise refusal(f"Cannot write {path}: it is a folder")
    if not os.access(target.parent, os.W_OK):
        fault = "is read-only" if target.parent.is_dir() else "does not exist"
        raise refusal(f"Cannot write {path}: its folder {fault}")


def csv_text(rows: Sequence[Mapping[str, object]], columns: Sequence[str] = ()) -> str:
    """Rows under a header: `columns`, or else the first row's keys."""
    names, table = list(columns or rows[0]), io.StringIO()
    csv.writer(table).writerows([names, *([_as_cell(row[name]) for name in names] for row in rows)])
    return table.getvalue()


def _as_cell(value: object) -> object:
    """A value for a CSV file. Text that a spreadsheet would run as a formula gets a quote first."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@'\t\r")) else value


def from_cell(cell: str) -> str:
    return cell.removeprefix("'")
