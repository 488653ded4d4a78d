"""A child that is forked while another thread is in the compiler can still run kernels."""

import os

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")

PROGRAM = """
import os, signal, sys, threading, time
from scoredle.engine.kernels import kernel, load

@kernel
def double(number):
    return 2 * number

def pause(*_):
    if not reached.is_set():
        reached.set()
        time.sleep(0.3)

def in_a_kernel():
    sys.addaudithook(lambda event, values: event == EVENT and WORD in str(values[0]) and pause())
    double(1)

def in_numba():
    from numba.core.compiler_lock import global_compiler_lock
    with global_compiler_lock:
        pause()

def in_llvmlite():
    import llvmlite.binding as llvm
    llvm.ffi.register_lock_callback(pause, lambda: None)
    llvm.get_process_triple()

reached, (work, EVENT, WORD) = threading.Event(), sys.argv[1:]
threading.Thread(target=globals()[work]).start()
assert reached.wait(60)
if not (child := os.fork()):
    signal.alarm(30)
    double(1)
    load.cache_clear()  # another thread must get the locks too
    thread = threading.Thread(target=lambda: print(double(21), flush=True))
    thread.start()
    thread.join()
    os._exit(0)
print(os.waitpid(child, 0)[1], double(2))
"""


@pytest.mark.parametrize(
    "moment",
    [
        "in_a_kernel open .bin.",  # as the compiled code is written
        *(
            pytest.param(moment, marks=[pytest.mark.slow, pytest.mark.ci])
            for moment in (
                "in_a_kernel import llvmlite",
                "in_a_kernel import numba",
                "in_numba - -",
                "in_llvmlite - -",
            )
        ),
    ],
)
def test_a_fork_waits_for_the_compiler(spawn, tmp_path, moment):
    program = "-W", "ignore::DeprecationWarning", "-c", PROGRAM
    out, notes = spawn(moment, program=program, NUMBA_CACHE_DIR=tmp_path).communicate(timeout=120)
    assert (out.split(), notes) == (["42", "0", "4"], "")
