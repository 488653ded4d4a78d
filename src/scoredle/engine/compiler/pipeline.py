"""Numba turns a kernel into LLVM's IR, which is then optimised once, as a whole, for one target."""

import re
import sys
from collections.abc import Callable
from functools import cache
from types import FunctionType, SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock

from scoredle.engine.compiler import pointers, vectors  # noqa: F401  (both teach Numba)
from scoredle.engine.compiler.indices import ForwardArray
from scoredle.engine.registry import COMPILED, Specialisation
from scoredle.errors import ScoredleError

# Kernels never allocate. That lets them run without reference counts, which are atomic and
# would make threads fight over every shared array.
_OPTIONS = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


class _Unoptimised(JITCodeLibrary):  # type: ignore[misc]
    """Numba would optimise each function by itself, and make machine code for it.

    That takes most of the time, and ties the IR to this machine's size of a pointer.
    """

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda name, environment: None)


class _ToIr(Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _Unoptimised(self.state.targetctx.codegen(), "kernel")


def compile_for(
    machine: Any, variant: Specialisation, checks_bounds: bool = False, is_wide: bool = False
) -> bytes:
    """An object file that has one symbol, the variant's name. `is_wide` suits AVX-512."""
    if numba.config.DISABLE_JIT:
        raise ScoredleError("The bots cannot run without being compiled: unset NUMBA_DISABLE_JIT")
    kinds = tuple(map(_numba_type, variant.kinds))
    with global_compiler_lock:
        dispatcher = _twins(frozenset(COMPILED), checks_bounds, is_wide)[variant.function]
        dispatcher.compile(kinds)
        compiled = dispatcher.overloads[kinds]
        text = compiled.library.get_llvm_str()
    text = re.sub("target datalayout = .*", f'target datalayout = "{machine.target_data}"', text)
    text = re.sub("target triple = .*", f'target triple = "{machine.triple}"', text)
    module = llvm.parse_assembly(text)
    inner = module.get_function(compiled.fndesc.mangled_name)
    module.link_in(llvm.parse_assembly(_entry(variant.name, inner, module)))
    for item in (*module.functions, *module.global_variables):
        if not item.is_declaration and item.name != variant.name:
            item.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


def _entry(name: str, inner: Any, module: Any) -> str:
    """A function that takes the arguments of `inner` from slots. The first two are addresses."""
    kinds = [str(argument.type) for argument in inner.arguments]
    lines = [f"%p{n} = getelementptr i64, ptr %slots, i32 {n}" for n in range(len(kinds))]
    lines += [f"%a{n} = load {kinds[n]}, ptr %p{n}" for n in range(2, len(kinds))]
    values = ", ".join(f"{kind} %{'p' if n < 2 else 'a'}{n}" for n, kind in enumerate(kinds))
    body = "\n".join(lines)
    return f"""
        target datalayout = "{module.data_layout}"
        target triple = "{module.triple}"
        declare i32 @{inner.name}({", ".join(kinds)})
        define i32 @{name}(ptr %slots) {{
            {body}
            %status = call i32 @{inner.name}({values})
            ret i32 %status
        }}"""


def _numba_type(kind: Any) -> Any:
    if kind is int:
        return numba.int64
    what, parts = kind
    if isinstance(what, np.dtype):
        return ForwardArray(numba.from_dtype(what), parts)
    return numba.types.BaseTuple.from_types(list(map(_numba_type, parts)), what)


@cache
def _twins(
    functions: frozenset[Callable[..., Any]], checks_bounds: bool, is_wide: bool
) -> dict[Any, Any]:
    """Numba's twin of each marked function. Twins see one another under the originals' names."""
    namespaces = {one.__module__: dict(vars(sys.modules[one.__module__])) for one in functions}
    twins = {}
    for function in functions:
        copy = FunctionType(function.__code__, namespaces[function.__module__])
        options = _OPTIONS | {"boundscheck": checks_bounds, "error_model": "numpy"}
        twins[function] = _without_literals(numba.njit(pipeline_class=_ToIr, **options)(copy))
    for names in namespaces.values():
        marked = {name: one for name, one in names.items() if isinstance(one, FunctionType)}
        names.update({name: twins[one] for name, one in marked.items() if one in twins})
        names.update(vectors.WIDE if is_wide else {})
    return twins


def _without_literals(dispatcher: Any) -> Any:
    """Numba would compile a helper again for each constant that it is called with."""
    specialise = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, named: specialise(
        tuple(map(numba.types.unliteral, kinds)), named
    )
    return dispatcher
