import json

import pytest

TWO_KERNELS = """
from scoredle.engine.kernels import kernel

@kernel
def double(number):
    return 2 * number

@kernel
def square(number):
    return number * number

print(double(5), square(5))
"""


@pytest.mark.slow
def test_a_cold_run_announces_itself_and_a_warm_run_agrees(spawn, tmp_path):
    """test_faults.py checks the same of the small kernels, which compile quickly."""
    line = "solve slant=GNNNN --threads 1 --json"
    runs = [spawn(line, NUMBA_CACHE_DIR=tmp_path).communicate() for _ in range(2)]
    (cold, cold_notes), (warm, warm_notes) = runs
    assert "Compiling" in cold_notes
    assert warm_notes == ""
    assert json.loads(cold) == json.loads(warm)


def test_kernels_run_without_a_writable_cache(spawn, tmp_path):
    (tmp_path / "file").touch()
    process = spawn("hint crane=NNYNG --strategy entropy --json", NUMBA_CACHE_DIR=tmp_path / "file")
    out, notes = process.communicate()
    assert json.loads(out)["suggestions"]
    assert "NUMBA_CACHE_DIR" in notes


def test_a_kernels_file_under_anothers_name_is_replaced(spawn, tmp_path):
    def run():
        return spawn("", program=("-c", TWO_KERNELS), NUMBA_CACHE_DIR=tmp_path).communicate()[0]

    assert run() == "10 25\n"
    double, square = sorted(tmp_path.glob("kernels-*/*.bin"))
    square.write_bytes(double.read_bytes())
    assert run() == "10 25\n"
    assert square.read_bytes() != double.read_bytes()
