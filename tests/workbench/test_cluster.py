"""Real processes on loopback, killed in mid-run."""

import json
import os
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client

from scoredle import ClusterError, Dictionary, Position, rank_openers
from scoredle.solver.limits import Limits
from scoredle.workbench import cluster

RUN = "openers stare=GNNYN --hard --all --json"


@pytest.fixture
def dask(tmp_path):
    started = []

    def start(*arguments, **environment):
        command = [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        started.append(
            subprocess.Popen(command, cwd=tmp_path, env=os.environ | environment, **quiet)
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def lines_in(path):
    return path.read_text().count("\n") if path.exists() else 0


@pytest.mark.slow
def test_a_lost_worker_another_version_and_a_lost_scheduler(dask, spawn, cli, tmp_path):
    contact, progress = tmp_path / "scheduler.json", tmp_path / "run"
    scheduler = dask("scheduler", "--port", 0, "--scheduler-file", contact)
    worker = ("worker", "--scheduler-file", contact, "--nthreads", 1, "--no-nanny")
    doomed, _ = dask(*worker), dask(*worker)
    expected = cli(RUN).json
    with Client(scheduler_file=contact, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        address = client.scheduler.address
        run = spawn(RUN, "--scheduler", address, "--checkpoint", progress)
        wait_until(lambda: lines_in(progress) > 10 or run.poll() is not None)
        doomed.kill()
        assert lines_in(progress) < len(expected["openers"])
        assert json.loads(run.communicate()[0]) == expected

        pairs = "openers slant=GNNNN --pairs --guess-list answers --top 5 --json"
        assert cli(pairs, "--scheduler", address).json == cli(pairs).json

        release = tmp_path / "other" / "scoredle-0.0.1.dist-info"
        release.mkdir(parents=True)
        (release / "METADATA").write_text("Name: scoredle\nVersion: 0.0.1\n")
        stranger = dask(*worker, PYTHONPATH=str(release.parent))
        client.wait_for_workers(2, timeout=120)
        with pytest.raises(ClusterError, match=r"has Scoredle 0\.0\.1"):
            rank_openers(Position(clues=["slant=GNNNN"]), top=1, scheduler=address)
        stranger.kill()
        wait_until(lambda: len(client.nthreads()) == 1)
        run = spawn("openers --all --scheduler", address, "--checkpoint", tmp_path / "long")
        wait_until(lambda: lines_in(tmp_path / "long") > 1 or run.poll() is not None)
    scheduler.kill()
    notes = run.communicate()[1]
    assert (run.returncode, "Traceback" in notes, "was lost" in notes) == (2, False, True), notes


def test_a_killed_run_resumes(spawn, cli, tmp_path):
    progress = tmp_path / "run"
    run = spawn(RUN, "--checkpoint", progress, "--threads", 1)
    wait_until(lambda: lines_in(progress) > 10)
    run.kill()
    run.wait()
    before = lines_in(progress)
    resumed = cli(RUN, "--checkpoint", progress).json
    assert resumed == cli(RUN).json
    assert before < lines_in(progress) == len(resumed["openers"]) + 1


def test_a_position_reaches_a_worker_with_its_weights():
    position = Position(Dictionary.builtin().with_history(), ["slant=GNNNN"])
    sender = cluster.Cluster(None, position, Limits(memory=1 << 26))
    table, _ = cluster._set_up(*sender._job, "here", 1)
    assert table.position == position
    assert table.weights.tolist() == sender.table.weights.tolist()


def test_no_scheduler(monkeypatch, cli):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        command = f"{RUN} --scheduler 127.0.0.1:{silent.getsockname()[1]}"
        assert "No Dask scheduler answers" in cli(command).err
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "[cluster]" in cli(command).err
