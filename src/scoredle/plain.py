"""Results as plain data, ready for JSON."""

from dataclasses import is_dataclass
from typing import Any


def plain(value: Any) -> Any:
    """Dataclasses as dictionaries of their public fields, and tuples as lists, at any depth."""
    if is_dataclass(value):
        return {key: plain(item) for key, item in vars(value).items() if not key.startswith("_")}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value
