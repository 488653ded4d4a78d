"""Machine code for this processor: compiled once, kept in the cache folder, and loaded by LLVM."""

import hashlib
import logging
import os
import platform
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import platformdirs

from scoredle.engine.registry import Specialisation, source_digest
from scoredle.errors import StorageError
from scoredle.files import write_atomically

CHECKS_BOUNDS = os.environ.get("NUMBA_BOUNDSCHECK", "0") != "0"

_COMPILING = "Compiling for this processor. This takes some seconds and happens only once."
_CANNOT_CACHE = "Compiling on every run: set NUMBA_CACHE_DIR to a writable folder to stop it."
_DIGEST_BYTES = 32
_log = logging.getLogger("scoredle")


def native_address(variant: Specialisation) -> int:
    """Only one thread may call this at a time."""
    engine = _engine()
    if not engine.get_function_address(variant.name):
        engine.add_object_file(llvm.ObjectFileRef.from_data(_machine_code(variant)))
        engine.finalize_object()
    return int(engine.get_function_address(variant.name))


def _machine_code(variant: Specialisation) -> bytes:
    path = _cache_folder() / f"{variant.name}.bin"
    with suppress(OSError):
        content = path.read_bytes()
        if _digest(path, code := content[_DIGEST_BYTES:]) == content[:_DIGEST_BYTES]:
            return code
    _announce_compilation()
    from scoredle.engine.compiler.pipeline import compile_for

    code = compile_for(_machine(), variant, CHECKS_BOUNDS, "+avx512bw" in _processor()[2])
    try:
        write_atomically(path, _digest(path, code) + code, StorageError)
    except StorageError:
        _log.warning(_CANNOT_CACHE)
    return code


def _digest(path: Path, code: bytes) -> bytes:
    """A file starts with this, as code that is damaged, or made for another use, must never run."""
    return hashlib.sha256(f"{path.parent.name}/{path.name}\n".encode() + code).digest()


@cache
def _announce_compilation() -> None:
    with suppress(OSError):
        _cache_folder().mkdir(parents=True, exist_ok=True)
    if os.access(_cache_folder(), os.W_OK):
        _log.info(_COMPILING, extra={"compiling": True})
    else:
        _log.warning(_CANNOT_CACHE, extra={"compiling": True})


def _cache_folder() -> Path:
    """Machines with different processors may share a home folder."""
    facts = source_digest(), llvmlite.__version__, CHECKS_BOUNDS, *_processor()
    base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("scoredle")
    return Path(base, f"kernels-{hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}")


@cache
def _processor() -> tuple[str, str, str]:
    features = ""
    with suppress(RuntimeError):  # LLVM cannot list those of every processor
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, name, features = _processor()
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return llvm.Target.from_triple(triple).create_target_machine(
        name, features, 3, "static" if is_x86 else "default", "jitdefault", jit=True
    )


@cache
def _engine() -> Any:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
