"""How kernels are compiled and cached."""

import hashlib
import logging
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import register_jitable

from scoredle.errors import ScoredleError

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate. That lets them run without reference counts, which are atomic and
# would make threads fight over every shared array.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CANNOT_CACHE = "Compiling on every run: set NUMBA_CACHE_DIR to a writable folder to stop it."
_log = logging.getLogger("scoredle")

if numba.config.DISABLE_JIT:
    raise ScoredleError("The bots cannot run without being compiled: unset NUMBA_DISABLE_JIT")


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """Code that only ever runs as part of a kernel, and is optimised there.

    Numba would also optimise each helper by itself and make machine code for it, which took two
    thirds of the compilation. If these private names change, it just does that again.
    """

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


class _PartCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _Part(self.state.targetctx.codegen(), "part")


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    folder = _cache_folder()
    previous = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = folder or previous
    try:
        compiled = numba.njit(cache=folder is not None, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = previous
    _guard_cache(compiled)
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call. It is cached as part of them."""
    compiled = numba.njit(no_cpython_wrapper=True, pipeline_class=_PartCompiler, **_OPTIONS)(
        function
    )
    # Numba would compile a helper again for each constant that it is called with.
    specialise = compiled.get_call_template
    compiled.get_call_template = lambda kinds, named: specialise(
        tuple(map(numba.types.unliteral, kinds)), named
    )
    return cast(Function, compiled)


def formula(function: Function) -> Function:
    """Let kernels call a small function that stays plain Python for everyone else."""
    return cast(
        Function,
        register_jitable(_nrt=False, error_model="numpy", pipeline_class=_PartCompiler)(function),
    )


def _guard_cache(compiled: Any) -> None:
    """Make the cache quick to read, and harmless if it is torn or cannot be written.

    Before reading it, Numba loads its whole compiler: a third of our start-up time, and kernels
    that never allocate need none of it. If Numba's private names change, its own ways apply.
    """
    with suppress(AttributeError):
        store = compiled._cache
        load, save = store._load_overload, store.save_overload

        def load_or_discard(*arguments: Any) -> Any:
            try:
                return load(*arguments)
            except Exception:  # unpickling a damaged file can raise anything
                with suppress(OSError):
                    store.flush()
                return None

        def save_if_possible(*arguments: Any) -> None:
            try:
                save(*arguments)
            except Exception:
                _log.warning(_CANNOT_CACHE)

        store.load_overload, store.save_overload = load_or_discard, save_if_possible


@cache
def _cache_folder() -> str | None:
    """A writable folder named after all kernel sources, or None.

    Numba notices changes to a kernel's own file only, not to helpers in other files.
    """
    digest = hashlib.sha256(f"boundscheck={numba.config.BOUNDSCHECK}".encode())
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("scoredle")
    folder = Path(base, f"kernels-{digest.hexdigest()[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


@cache
def _announce_compilation() -> None:
    if _cache_folder():
        _log.info(
            "Compiling for this processor. This takes some seconds and happens only once.",
            extra={"compiling": True},
        )
    else:
        _log.warning(_CANNOT_CACHE, extra={"compiling": True})


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, started: Any) -> None:
        module = getattr(started.data["dispatcher"].py_func, "__module__", None)
        if str(module).startswith(__package__):
            _announce_compilation()

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
