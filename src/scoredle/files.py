"""Writing files without risk to what is there."""

import os
from os import PathLike
from pathlib import Path

FilePath = str | PathLike[str]


def write_atomically(path: FilePath, text: str) -> None:
    """Readers see the old file or the whole new one, even after a crash. Raises OSError."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def why_unwritable(path: FilePath) -> str | None:
    """A reason why writing would fail, to be given before long work and not after it."""
    target = Path(path).resolve()
    if target.is_dir():
        return "it is a folder"
    if not target.parent.is_dir():
        return "its folder does not exist"
    return None if os.access(target.parent, os.W_OK) else "its folder is read-only"


def as_cell(value: object) -> object:
    """A value for a CSV file. Text that a spreadsheet would run as a formula gets a quote first."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@'\t\r")) else value


def from_cell(cell: str) -> str:
    return cell.removeprefix("'")
