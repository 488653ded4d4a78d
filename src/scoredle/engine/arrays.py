"""The arrays that kernels take."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.unsignedinteger[Any]]  # letters, patterns or labels, in the narrowest type
Ints = NDArray[np.int64]
Numbers = NDArray[np.int32]  # of words, features or columns
Bytes = NDArray[np.uint8]
Records = NDArray[Any]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


def aligned(count: int, dtype: np.dtype[Any], alignment: int = 128) -> NDArray[Any]:
    """Zeros that start on a cache line. The system hands out their memory only once it is used."""
    size = count * dtype.itemsize
    memory = np.zeros(size + alignment, np.uint8)
    return memory[-memory.ctypes.data % alignment :][:size].view(dtype)
