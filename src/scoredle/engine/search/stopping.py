"""How a search learns that it should end: now and then it asks Python for more work."""

import ctypes
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager

from scoredle.engine.jit import helper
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


@contextmanager
def callback(grant: Callable[[], int]) -> Iterator[int]:
    """The address at which a kernel calls `grant`. An exception stops it, and is raised here."""
    errors: list[BaseException] = []

    # Ctrl-C strikes where Python resumes. A function would resume outside its own `try`.
    def replies() -> Generator[int, None, None]:
        try:
            yield 0
            while True:
                yield grant()
        except GeneratorExit:
            raise
        except BaseException as error:
            errors.append(error)
            yield 0

    with closing(replies()) as stream:
        next(stream)
        function = _CALLBACK(stream.__next__)
        yield ctypes.c_size_t.from_address(ctypes.addressof(function)).value
    if errors:
        raise errors.pop()
