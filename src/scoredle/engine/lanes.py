"""Explicit vectors for kernels: `LANES` unsigned integers that are worked on at once.

LLVM lowers them to whatever the processor has (AVX2, AVX-512, NEON). Operators act lane by lane
and wrap around; an integer on the right stands for itself in every lane. A comparison gives a
mask, whose true lanes have all bits set: `a & mask` selects, and `count - mask` counts.
Only kernels can call the functions here; `compiler/vectors.py` has their code.
"""

from typing import Protocol

from scoredle.engine.arrays import Codes

LANES = 128
REGISTER = 32  # lanes of a short vector, of which a loop can keep a dozen in registers


class Lanes(Protocol):
    """What the type checker sees of a vector."""

    def __add__(self, other: "Lanes | int") -> "Lanes": ...
    def __sub__(self, other: "Lanes | int") -> "Lanes": ...
    def __and__(self, other: "Lanes | int") -> "Lanes": ...
    def __or__(self, other: "Lanes | int") -> "Lanes": ...
    def __xor__(self, other: "Lanes | int") -> "Lanes": ...
    def __lshift__(self, other: "Lanes | int") -> "Lanes": ...
    def __rshift__(self, other: "Lanes | int") -> "Lanes": ...
    def __eq__(self, other: object) -> "Lanes": ...  # type: ignore[override]
    def __ne__(self, other: object) -> "Lanes": ...  # type: ignore[override]
    def __gt__(self, other: "Lanes | int") -> "Lanes": ...


def padded(count: int) -> int:
    """`count`, rounded up to whole vectors."""
    return -(-count // LANES) * LANES


def spread(like: Codes, value: int) -> Lanes:
    """`value` in every lane, with the element type of the array `like`."""
    raise NotImplementedError("only for kernels")


def load(array: Codes, start: int) -> Lanes:
    """The `LANES` elements of a contiguous array from the flat index `start` on."""
    raise NotImplementedError("only for kernels")


def load_short(array: Codes, start: int) -> Lanes:
    """As `load`, for `REGISTER` elements."""
    raise NotImplementedError("only for kernels")


def store(array: Codes, start: int, lanes: Lanes) -> None:
    """The reverse of `load`."""
    raise NotImplementedError("only for kernels")


def any_lane(mask: Lanes) -> bool:
    """Whether any lane of a mask is true."""
    raise NotImplementedError("only for kernels")


def count_bits(lanes: Lanes) -> Lanes:
    """The number of set bits in each lane."""
    raise NotImplementedError("only for kernels")


def prefetch(array: Codes, start: int) -> None:
    """Ask for a vector to be cached ahead of its `load`. Harmless beyond the array's end."""
    raise NotImplementedError("only for kernels")
