"""What gets compiled: the marked functions, their variants, and the digest of their source."""

import hashlib
from collections.abc import Callable, Hashable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

COMPILED: set[Callable[..., Any]] = set()  # every kernel and helper


class Specialisation(NamedTuple):
    """A kernel for arguments of some types. See `kernels.Packed`."""

    function: Callable[..., Any]
    kinds: tuple[Hashable, ...]

    @property
    def name(self) -> str:
        """The same on every machine."""
        digest = hashlib.sha256(_spelled(self.kinds).encode()).hexdigest()[:12]
        return f"{self.function.__name__.strip('_')}_{digest}"


def _spelled(kind: Any) -> str:
    if isinstance(kind, tuple):
        return f"({' '.join(map(_spelled, kind))})"
    return str(kind.descr if isinstance(kind, np.dtype) else getattr(kind, "__name__", kind))


@cache
def source_digest() -> str:
    """Changes with any kernel, and with how they are compiled."""
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
