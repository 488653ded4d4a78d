import json

import pytest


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
