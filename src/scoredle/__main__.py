"""The process around the command line: a quick start, and a quiet end."""

import errno
import gc
import io
import os
import sys
from typing import NoReturn

FAILED, INTERRUPTED = 2, 130
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows gives the second


def main() -> NoReturn:
    # Loading NumPy makes many objects and no garbage; nothing here needs BLAS's threads.
    gc.set_threshold(500_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or Typer has it search every package
    os.environ.pop("NUMBA_DISABLE_JIT", None)  # meant for other programs: ours has no plain form
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        from scoredle.cli.app import run

        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        status = INTERRUPTED
    except MemoryError:
        print("Out of memory: try a shorter word list, or fewer --threads", file=sys.stderr)
        status = FAILED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the last flush would fail again
        status = 0 if error.errno in _CLOSED_PIPE else FAILED  # a reader like `head` has had enough
        if status:
            print(f"Cannot go on: {error}", file=sys.stderr)
    gc.freeze()  # spares the interpreter a last pass over all those objects
    sys.exit(status)


if __name__ == "__main__":
    main()
