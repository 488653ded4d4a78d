"""Kernels: Python functions that run as machine code, and how they are called.

Nothing here needs Numba. `compiler/` turns a kernel into machine code once, for this processor or
for WebAssembly, and after that it is only loaded. A kernel takes integers, arrays and named tuples
of arrays. It releases the GIL and never allocates.
"""

import ctypes
import sys
from array import array
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from scoredle.engine.registry import COMPILED, Specialisation
from scoredle.forks import without_forks

Function = TypeVar("Function", bound=Callable[..., Any])

# A compiled kernel takes one pointer to 8-byte slots: its result, its error, and its arguments.
Entry = Callable[[int], int]
ENTRY_TYPE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)
WASM_LIBRARY = Path(__file__).with_name("libkernels.so")  # only the site has it

_RETURNED = (0, -2)  # Numba's statuses for a value, and for None
_listed: ContextVar[list[Specialisation] | None] = ContextVar("variants", default=None)


class Packed:
    """An argument as a kernel takes it. One that is passed often is worth keeping in this form.

    Its `kind` is int, an array's element type and dimensions, or a tuple's class and its parts.
    """

    def __init__(self, value: Any) -> None:
        self._value = value  # so that the arrays outlive their addresses
        self.kind: Hashable
        if isinstance(value, np.ndarray):
            assert value.flags.c_contiguous
            self.kind = value.dtype, value.ndim
            header = 0, 0, value.size, value.itemsize, value.ctypes.data
            self.slots = array("q", [*header, *value.shape, *value.strides])
        elif isinstance(value, tuple):
            parts = list(map(Packed, value))
            self.kind = type(value), tuple(part.kind for part in parts)
            self.slots = sum((part.slots for part in parts), array("q"))
        else:
            self.kind, self.slots = int, array("q", [int(value)])


def helper(function: Function) -> Function:
    """Mark a function that kernels call. For everyone else it stays plain Python."""
    COMPILED.add(function)
    return function


def kernel(function: Function) -> Function:
    """Mark a function that Python calls, and that runs compiled."""

    @wraps(helper(function))
    def call(*arguments: Any) -> int:
        packed = [one if isinstance(one, Packed) else Packed(one) for one in arguments]
        slots = sum((one.slots for one in packed), array("q", [0, 0]))
        variant = Specialisation(function, tuple(one.kind for one in packed))
        if (listed := _listed.get()) is not None:
            listed.append(variant)
        elif load(variant)(slots.buffer_info()[0]) not in _RETURNED:
            raise IndexError(f"{function.__name__} went out of bounds")
        return slots[0]

    return cast(Function, call)


@contextmanager
def only_listing() -> Iterator[list[Specialisation]]:
    """On this thread, kernels do nothing but note which of their variants was called."""
    variants: list[Specialisation] = []
    token = _listed.set(variants)
    try:
        yield variants
    finally:
        _listed.reset(token)


@cache
def load(variant: Specialisation) -> Entry:
    if sys.platform == "emscripten":
        return ENTRY_TYPE((variant.name, ctypes.CDLL(str(WASM_LIBRARY))))
    with without_forks():
        from scoredle.engine.native import native_address

        return ENTRY_TYPE(native_address(variant))
