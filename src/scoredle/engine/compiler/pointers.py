"""Teaching Numba the functions of `engine/pointers.py`."""

from typing import Any
from zlib import crc32

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
)

from scoredle.engine.pointers import atomic_load, atomic_swap, by_reference, call_back

type_callable(atomic_swap)(lambda context: lambda array, index, value: types.uint8)
type_callable(atomic_load)(lambda context: lambda array, index: types.uint8)
type_callable(call_back)(lambda context: lambda address: types.int32)
type_callable(by_reference)(lambda context: lambda fields: _Reference(fields))


def _byte_at(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.gep(array.data, [values[1]])


def _swap(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    value = context.cast(builder, values[2], signature.args[2], types.uint8)
    address = _byte_at(context, builder, signature, values)
    return builder.atomic_rmw("xchg", address, value, "acq_rel")


def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load_atomic(_byte_at(context, builder, signature, values), "monotonic", 1)


def _call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    function = ir.FunctionType(ir.IntType(32), []).as_pointer()
    return builder.call(builder.inttoptr(values[0], function), [])


class _Reference(types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(name=f"Reference({target})")

    @property
    def mangling_args(self) -> tuple[str, tuple[int]]:
        """Keeps symbol names short."""
        return "Reference", (crc32(self.name.encode()),)


@register_model(_Reference)
class _ReferenceModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, reference: _Reference) -> None:
        pointer = manager.lookup(reference.target).get_value_type().as_pointer()
        super().__init__(manager, reference, pointer)


@infer_getattr
class _ReferenceFields(AttributeTemplate):  # type: ignore[misc]
    key = _Reference

    def generic_resolve(self, reference: _Reference, name: str) -> Any:
        return reference.target.types[reference.target.fields.index(name)]


def _read_field(context: Any, builder: Any, reference: _Reference, pointer: Any, name: str) -> Any:
    field = reference.target.fields.index(name)
    return _load_constant(builder, cgutils.gep_inbounds(builder, pointer, 0, field))


def _load_constant(builder: Any, pointer: Any) -> Any:
    """Unless told that a tuple never changes, LLVM reads it again after each write to an array."""
    kind = pointer.type.pointee
    if isinstance(kind, ir.Aggregate):
        value = ir.Constant(kind, None)
        for index in range(len(kind.elements)):
            part = _load_constant(builder, cgutils.gep_inbounds(builder, pointer, 0, index))
            value = builder.insert_value(value, part, index)
        return value
    value = builder.load(pointer)
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def _refer(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """The pointer passes through an empty instruction, so no read can move ahead of the copy."""
    pointer = cgutils.alloca_once_value(builder, values[0])
    kind = ir.FunctionType(pointer.type, [pointer.type])
    return builder.asm(kind, "", "=r,0,~{memory}", [pointer], side_effect=True)


lower_builtin(atomic_swap, types.Array, types.Integer, types.Integer)(_swap)
lower_builtin(atomic_load, types.Array, types.Integer)(_load)
lower_builtin(call_back, types.Integer)(_call)
lower_builtin(by_reference, types.BaseNamedTuple)(_refer)
lower_getattr_generic(_Reference)(_read_field)
