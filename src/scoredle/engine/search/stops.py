"""How a search learns that it should end: now and then it asks Python for more work."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from scoredle.engine.kernels import helper
from scoredle.engine.pointers import call_back
from scoredle.engine.search.state import Search

_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int32)


@helper
def should_stop(s: Search) -> bool:
    """Whether no more work is granted. Once true, it stays true."""
    control = s.control[0]
    if control.work >= control.granted and not control.stopped:
        more = call_back(control.ask)
        control.granted, control.stopped = control.work + more, more <= 0
    return bool(control.stopped)


class Callback:
    """A function for kernels to call at `address`. An exception in it stops them."""

    def __init__(self) -> None:
        self._pending = pending = _Pending()
        next(replies := _replies(pending))
        self._function = _CALLBACK(replies.__next__)
        self.address = ctypes.c_size_t.from_address(ctypes.addressof(self._function)).value

    @contextmanager
    def answering(self, grant: Callable[[], int]) -> Iterator[None]:
        """Around a kernel's call. The exception that stopped it, if any, is raised here."""
        pending = self._pending
        pending.grant = grant
        try:
            yield
        finally:
            pending.grant, error, pending.error = None, pending.error, None
        if error:
            raise error


@dataclass
class _Pending:
    grant: Callable[[], int] | None = None
    error: BaseException | None = None


def _replies(pending: _Pending) -> Iterator[int]:
    """Ctrl-C strikes where Python resumes, and only a generator resumes inside its own `try`."""
    while True:
        try:
            while True:
                yield pending.grant() if pending.grant and not pending.error else 0
        except GeneratorExit:
            return
        except BaseException as error:
            pending.error = error
