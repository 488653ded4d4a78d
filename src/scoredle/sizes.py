"""Amounts of memory, as people write them."""

import re

from scoredle.errors import ScoredleError
from scoredle.phrases import quoted

_UNITS = {"GB": 1 << 30, "MB": 1 << 20, "KB": 1 << 10, "B": 1}
DEFAULT_MEMORY = 2 * _UNITS["GB"]


def read_size(text: str | int) -> int:
    """The bytes in "2GB", "1.5g" or "500 MB". A bare number counts megabytes."""
    if isinstance(text, int):
        return text
    found = re.fullmatch(r"(\d{1,12}(?:\.\d+)?) *(?:([KMG])I?B?|(B))?", text.strip().upper())
    if not found:
        raise ScoredleError(f"{quoted(text)} is not an amount of memory: write 500MB or 2GB")
    number, prefix, plain_bytes = found.groups()
    return int(float(number) * _UNITS[plain_bytes or f"{prefix or 'M'}B"])


def show_size(size: int) -> str:
    unit = next((unit for unit, value in _UNITS.items() if size >= value), "B")
    return f"{size / _UNITS[unit]:.4g} {unit}"
