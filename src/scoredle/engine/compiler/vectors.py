"""Teaching Numba the vectors of `engine/lanes.py`."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from scoredle.engine import lanes
from scoredle.engine.lanes import LANES, REGISTER


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, count: int = LANES) -> None:
        self.dtype = dtype
        self.vector = ir.VectorType(ir.IntType(dtype.bitwidth), count)
        super().__init__(name=f"Lanes({dtype}, {count})")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, kind.vector)


class _VectorCall:
    """One call of a vector operation, while its code is being generated."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder, self.values = context, builder, values
        self.types, self.result = signature.args, signature.return_type

    def vector(self, argument: int, vector: Any) -> Any:
        """An argument as a vector, spreading an integer over all lanes."""
        value, kind = self.values[argument], self.types[argument]
        if isinstance(kind, _LanesType):
            return value
        narrow = types.Integer.from_bitwidth(vector.element.width, signed=False)
        scalar = self.context.cast(self.builder, value, kind, narrow)
        first = self.builder.insert_element(ir.Constant(vector, None), scalar, ir.IntType(32)(0))
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), vector.count), None)
        return self.builder.shuffle_vector(first, first, everywhere)

    def address(self, vector: Any) -> Any:
        """Where the first two arguments, an array and a flat index, point to."""
        array = self.context.make_array(self.types[0])(self.context, self.builder, self.values[0])
        start = self.context.cast(self.builder, self.values[1], self.types[1], types.intp)
        if self.context.enable_boundscheck:
            for index in (start, self.builder.add(start, start.type(vector.count - 1))):
                cgutils.do_boundscheck(self.context, self.builder, index, array.nitems)
        return self.builder.bitcast(self.builder.gep(array.data, [start]), vector.as_pointer())


def _operation(
    function: Any, typer: Callable[..., Any], generate: Callable[[_VectorCall], Any], first: Any
) -> None:
    """`typer` gives the type of a function's result, and `generate` its code."""
    type_callable(function)(lambda context: typer)
    for arity in (1, 2, 3):
        signature = (first, *[types.Any] * (arity - 1))
        lower_builtin(function, *signature)(lambda *call: generate(_VectorCall(*call)))


def _same_lanes(left: Any, right: Any) -> Any:
    fits = left == right or isinstance(right, types.Integer)
    return left if isinstance(left, _LanesType) and fits else None


def _arithmetic(instruction: str) -> Callable[[_VectorCall], Any]:
    return lambda call: getattr(call.builder, instruction)(
        call.values[0], call.vector(1, call.result.vector)
    )


def _comparison(relation: str) -> Callable[[_VectorCall], Any]:
    def generate(call: _VectorCall) -> Any:
        vector = call.result.vector
        truth = call.builder.icmp_unsigned(relation, call.values[0], call.vector(1, vector))
        return call.builder.sext(truth, vector)

    return generate


for _generate, _operators in (
    (_arithmetic("add"), (operator.add, operator.iadd)),
    (_arithmetic("sub"), (operator.sub, operator.isub)),
    (_arithmetic("and_"), (operator.and_, operator.iand)),
    (_arithmetic("or_"), (operator.or_, operator.ior)),
    (_arithmetic("xor"), (operator.xor,)),
    (_arithmetic("shl"), (operator.lshift,)),
    (_arithmetic("lshr"), (operator.rshift,)),
    (_comparison("=="), (operator.eq,)),
    (_comparison("!="), (operator.ne,)),
    (_comparison(">"), (operator.gt,)),
):
    for _operator in _operators:
        _operation(_operator, _same_lanes, _generate, _LanesType)


_operation(
    lanes.spread,
    lambda like, value: _LanesType(like.dtype),
    lambda call: call.vector(1, call.result.vector),
    types.Array,
)


def _loading(function: Any, count: int) -> None:
    _operation(
        function,
        lambda array, start: _LanesType(array.dtype, count),
        lambda call: call.builder.load(call.address(call.result.vector), align=1),
        types.Array,
    )


def _load_wide(array: Any, start: int) -> Any:
    """As `load_short`, for twice as many elements."""


# What kernels see under these names on a processor with AVX-512. Others would run out of registers.
WIDE = {"REGISTER": 2 * REGISTER, "load_short": _load_wide}

_loading(lanes.load, LANES)
_loading(lanes.load_short, REGISTER)
_loading(_load_wide, 2 * REGISTER)


def _store(call: _VectorCall) -> Any:
    call.builder.store(call.values[2], call.address(call.types[2].vector), align=1)
    return call.context.get_dummy_value()


_operation(
    lanes.store,
    lambda array, start, lanes: types.none if array.dtype == lanes.dtype else None,
    _store,
    types.Array,
)


def _any_lane(call: _VectorCall) -> Any:
    mask = call.values[0]
    truth = call.builder.icmp_signed("<", mask, ir.Constant(mask.type, None))
    packed = call.builder.bitcast(truth, ir.IntType(LANES))
    return call.builder.icmp_unsigned("!=", packed, packed.type(0))


_operation(lanes.any_lane, lambda mask: types.boolean, _any_lane, _LanesType)


def _count_bits(call: _VectorCall) -> Any:
    vector = call.result.vector
    name = f"llvm.ctpop.v{LANES}i{vector.element.width}"
    kind = ir.FunctionType(vector, [vector])
    return call.builder.call(
        cgutils.get_or_insert_function(call.builder.module, kind, name), call.values
    )


_operation(lanes.count_bits, lambda lanes: lanes, _count_bits, _LanesType)


def _prefetch(call: _VectorCall) -> Any:
    builder, byte, word = call.builder, ir.IntType(8).as_pointer(), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
    prefetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    array = call.context.make_array(call.types[0])(call.context, builder, call.values[0])
    start = builder.bitcast(builder.gep(array.data, [call.values[1]]), byte)
    for line in range(0, LANES * call.types[0].dtype.bitwidth // 8, 64):
        builder.call(prefetch, [builder.gep(start, [word(line)]), word(0), word(2), word(1)])
    return call.context.get_dummy_value()


_operation(lanes.prefetch, lambda array, start: types.none, _prefetch, types.Array)
