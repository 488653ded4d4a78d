"""The kernels as one WebAssembly library, which ctypes can load in Pyodide."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import llvmlite.binding as llvm

from scoredle.engine.compiler.pipeline import compile_for
from scoredle.engine.registry import Specialisation

_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"
_LINK = """wasm-ld --experimental-pic -shared --import-memory --unresolved-symbols=import-dynamic
    --export-dynamic --strip-debug -o libkernels.so""".split()


def wasm_library(variants: Iterable[Specialisation]) -> bytes:
    """It needs the package ziglang, which has the linker."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-emscripten")
    machine = target.create_target_machine("", _FEATURES, 3, "pic", "default")
    with TemporaryDirectory() as folder:
        for variant in variants:
            Path(folder, f"{variant.name}.o").write_bytes(compile_for(machine, variant))
        objects = sorted(path.name for path in Path(folder).iterdir())
        subprocess.run([sys.executable, "-m", "ziglang", *_LINK, *objects], cwd=folder, check=True)
        return Path(folder, "libkernels.so").read_bytes()
