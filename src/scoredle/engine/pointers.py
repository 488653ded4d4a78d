"""What Numba lacks for a threaded search: atomic bytes, callbacks, and tuples by reference.

Only kernels can call these; `compiler/pointers.py` has their code.
"""

from typing import TypeVar

from scoredle.engine.arrays import Bytes

Fields = TypeVar("Fields")


def atomic_swap(array: Bytes, index: int, value: int) -> int:
    """Store a byte and give the old one, in one step that orders all access around it."""
    raise NotImplementedError("only for kernels")


def atomic_load(array: Bytes, index: int) -> int:
    """Read a byte that another thread may change. A plain read may be done only once."""
    raise NotImplementedError("only for kernels")


def call_back(address: int) -> int:
    """Call the C function at this address, which takes nothing and gives a 32-bit integer."""
    raise NotImplementedError("only for kernels")


def by_reference(fields: Fields) -> Fields:
    """A named tuple that is handed to helpers as one pointer, not copied field by field.

    It lives as long as the calling kernel.
    """
    raise NotImplementedError("only for kernels")
