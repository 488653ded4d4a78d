"""Arrays whose indices are never negative.

Numba would test every index, to count a negative one from the end. No kernel has one.
"""

import operator
from typing import Any

from numba import types
from numba.extending import lower_builtin, models, register_model


class ForwardArray(types.Array):  # type: ignore[misc]
    def __init__(self, dtype: Any, dimensions: int) -> None:
        super().__init__(dtype, dimensions, "C", name=f"forward({dtype}, {dimensions}d)")


def _with_unsigned_index(operation: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array, index, *rest = signature.args
        is_one = isinstance(index, types.Integer)
        unsigned = types.uintp if is_one else types.UniTuple(types.uintp, len(index))
        plain = signature.return_type(types.Array(array.dtype, array.ndim, "C"), unsigned, *rest)
        cast = context.cast(builder, values[1], index, unsigned)
        return context.get_function(operation, plain)(builder, [values[0], cast, *values[2:]])

    return generate


register_model(ForwardArray)(models.ArrayModel)
for _index in (types.Integer, types.BaseTuple):
    lower_builtin(operator.getitem, ForwardArray, _index)(_with_unsigned_index(operator.getitem))
    lower_builtin(operator.setitem, ForwardArray, _index, types.Any)(
        _with_unsigned_index(operator.setitem)
    )
