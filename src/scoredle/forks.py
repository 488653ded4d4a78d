"""A fork waits until no thread is compiling, as the child would inherit locks that nobody frees."""

# Their own hooks take locks too. Later hooks run first, so ours waits before those are taken.
import concurrent.futures.thread  # noqa: F401
import logging  # noqa: F401
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from operator import attrgetter
from threading import RLock

_LIBRARY_LOCKS = {  # in the order in which a compilation takes them
    "numba.core.compiler_lock": attrgetter("global_compiler_lock"),
    "llvmlite.binding.ffi": attrgetter("lib._lock"),
}
_forking, _loading, _held = RLock(), RLock(), ExitStack()


@contextmanager
def without_forks() -> Iterator[None]:
    """For importing or running the compiler, which one thread does at a time."""
    with _loading:
        yield
    with _forking:  # a fork that has waited goes first, before this thread takes other locks
        pass


def _take_locks() -> None:
    _held.enter_context(_forking)
    _held.enter_context(_loading)
    for module, lock_of in _LIBRARY_LOCKS.items():
        with suppress(KeyError, AttributeError):  # it is not loaded
            _held.enter_context(lock_of(sys.modules[module]))


def _free_locks() -> None:
    _held.pop_all().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_take_locks, after_in_parent=_free_locks, after_in_child=_free_locks)
