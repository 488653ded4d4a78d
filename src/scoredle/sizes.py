"""Amounts of memory, as people write them."""

import re
import sys

from scoredle.errors import ScoredleError
from scoredle.phrases import quoted

_UNITS = {"GB": 1 << 30, "MB": 1 << 20, "KB": 1 << 10, "B": 1}
# On the site, enough for the table of `nyt`'s first row, and little enough for a phone.
DEFAULT_MEMORY = 64 * _UNITS["MB"] if sys.platform == "emscripten" else 2 * _UNITS["GB"]


def read_size(text: str | int) -> int:
    """The bytes in "2GB", "1.5g" or "500 MB". A bare number counts megabytes."""
    if isinstance(text, int):
        return text
    from pydantic import ByteSize, TypeAdapter  # slow to load

    # Memory is counted in powers of two.
    binary = re.sub(r"(?i)([kmgt])i?b?$", r"\1iB", re.sub(r"(?<=\d)$", "M", text.strip()))
    try:
        return int(TypeAdapter(ByteSize).validate_python(binary))
    except (ValueError, OverflowError):
        raise ScoredleError(
            f"{quoted(text)} is not an amount of memory: write 500MB or 2GB"
        ) from None


def show_size(size: int) -> str:
    unit = next((unit for unit, value in _UNITS.items() if size >= value), "B")
    return f"{size / _UNITS[unit]:.4g} {unit}"
