"""One visitor cannot stall a public server."""

import asyncio
import io
import math
import os
import sys
import threading
import time
import zipfile
from concurrent.futures import CancelledError, ThreadPoolExecutor

import httpx
import psutil
import pytest
from fastapi import HTTPException
from fastapi.testclient import TestClient
from PIL import Image

from scoredle import TooLargeError
from scoredle.actions import reviews
from scoredle.cli.config import config_path
from scoredle.server import app, lanes, listener, processes, quotas
from scoredle.server.memory import machine_memory
from scoredle.server.processes import CutShortError, PostponedError, Processes
from scoredle.solver import nodes

import jobs

pytestmark = pytest.mark.server_only

STORED, NEW = {"guesses": ["tarse", "sushi"]}, {"guesses": ["tarse", "swish"]}


def client(address):
    return httpx.Client(base_url=f"{address}api/", trust_env=False, timeout=60)


def test_what_is_stored_never_waits_behind_searches(serve, monkeypatch):
    address, release, began = serve(is_public=True), threading.Event(), threading.Semaphore(0)

    def endless(*_):
        began.release()
        release.wait()
        raise TooLargeError("ended")

    def post(game):
        with client(address) as visitor:
            return visitor.post("review", json=game).status_code

    assert post(STORED) == 200
    monkeypatch.setattr(nodes, "answer", endless)
    with ThreadPoolExecutor(8) as pool:
        try:
            pool.map(post, [NEW] * 8)
            assert began.acquire(timeout=60) & began.acquire(timeout=60)
            assert post(STORED) == 200
        finally:
            release.set()


def test_a_damaged_zip_is_the_visitors_fault(serve):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("a.txt", "Ann: Wordle 1,234 3/6")
    damaged = file.getvalue()[:40] + b"\xff" * 9 + file.getvalue()[49:]
    with client(serve(is_public=True)) as visitor:
        reply = visitor.post("groups/results?group=family", content=damaged)
    assert (reply.status_code, "Deflate" in reply.text) == (400, True)


def test_a_request_has_a_cap_on_its_work(serve, monkeypatch):
    monkeypatch.setattr(lanes, "_MOST_WORK", 1)
    with client(serve(is_public=True)) as visitor:
        found = visitor.post("review", json={"guesses": ["slant", "chore", "sushi"]}).json()
    assert (found["review"]["proven"], found["review"]["won"]) == (False, True)


@pytest.mark.parametrize("is_public", [False, True])
def test_a_job_keeps_the_limits_that_its_action_sets(serve, monkeypatch, is_public):
    monkeypatch.setattr(reviews, "budget_for", lambda position: 1)
    with client(serve(is_public=is_public)) as visitor:
        found = visitor.post("explore", json={"game": {"guesses": ["mummy", "chore"]}, "row": 1})
    assert found.json()["best"]["proven"] is False


def test_large_pictures_and_greedy_visitors_go_to_the_slow_lane(serve, monkeypatch):
    steps, usual = [], reviews._read_picture
    monkeypatch.setattr(
        reviews,
        "_read_picture",
        lambda *given: steps.append(given[-1].budget._largest_step) or usual(*given),
    )

    def lanes_of(side):
        Image.new("1", (side, side)).save(picture := io.BytesIO(), "PNG")
        steps.clear()
        assert (
            visitor.post("picture?words=nyt&length=5", content=picture.getvalue()).status_code
            == 400
        )
        return steps

    with client(serve(is_public=True)) as visitor:
        assert lanes_of(100) == [lanes._BRIEF_STEP]
        assert lanes_of(3100) == [lanes._BRIEF_STEP, math.inf]
        clock = iter(range(0, 10_000, 10))
        monkeypatch.setattr(quotas, "time", type("Slow", (), {"monotonic": lambda: next(clock)}))
        lanes_of(100)
        assert lanes_of(100) == [math.inf]


def test_a_search_counts_against_its_player_until_it_has_stopped():
    class Leaver:
        async def receive(self):
            await asyncio.to_thread(began.wait)
            return {"type": "http.disconnect"}

    async def leave():
        queue = lanes.JobQueue()
        with pytest.raises(HTTPException):
            await queue.run(Leaver(), lambda _: began.set() or release.wait(), ("ann", "home"))
        await asyncio.sleep(0.05)
        held = queue._wanted["ann"]
        release.set()
        while queue._wanted["ann"]:
            await asyncio.sleep(0.01)
        return held

    began, release = threading.Event(), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, leave()).result(60) == 1


@pytest.mark.slow
@pytest.mark.ci
def test_a_helper_stops_is_postponed_keeps_to_its_memory_and_gives_it_back():
    def run(work, stop=lambda: False, **options):
        return helpers.run(work, stop, **options)

    helpers = Processes(1, 0, 0, seconds=0.3)
    try:
        first = run(jobs.process_id)
        with pytest.raises(CancelledError):
            run(jobs.endless, stop=lambda: True)
        with pytest.raises(PostponedError):
            run(jobs.endless)
        assert run(jobs.process_id, is_large=True) == first != os.getpid()
        assert run(jobs.process_id) != first
        if sys.platform == "linux":
            with pytest.raises(TooLargeError):
                run(jobs.greedy)
    finally:
        helpers.close()


@pytest.fixture
def helpers(monkeypatch):
    """Makes a lane's one helper, and gives it with its process id."""
    monkeypatch.setattr(processes, "_GRACE_SECONDS", 0.2)

    def start(seconds=None):
        made.append(Processes(1, 0, 0, seconds))
        return made[-1], made[-1].run(jobs.process_id, None)

    made = []
    yield start
    for one in made:
        one.close()


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.parametrize("job", [jobs.deaf, jobs.asleep])
def test_a_helper_that_overruns_or_ignores_a_stop_is_ended(helpers, monkeypatch, job):
    def leave():
        raise CancelledError

    if job is jobs.deaf and sys.platform != "win32":  # the processor's time must do it alone
        monkeypatch.setattr(processes, "_SLOWEST", math.inf)
    for seconds, stop, error in (
        (0.1, lambda: False, PostponedError),
        (None, lambda: True, CancelledError),
        (None, leave, CancelledError),
    ):
        lane, first = helpers(seconds)
        with pytest.raises(error):
            lane.run(job, stop)
        assert not psutil.pid_exists(first)
    assert lane.run(jobs.process_id, lambda: False) != first


@pytest.mark.slow
@pytest.mark.ci
def test_only_a_job_that_its_helper_dies_in_is_cut_short(helpers):
    lane, first = helpers()
    with pytest.raises(ZeroDivisionError):
        lane.run(jobs.faulty, lambda: False)
    psutil.Process(first).kill()
    assert lane.run(jobs.process_id, lambda: False) != first
    with pytest.raises(CutShortError):
        lane.run(jobs.dying, lambda: False)


@pytest.mark.slow
@pytest.mark.ci
def test_closing_ends_a_busy_helper(helpers):
    lane, first = helpers()
    with pytest.raises(CutShortError):
        lane.run(jobs.deaf, lane.close)
    assert not psutil.pid_exists(first)


def test_the_server_gets_ready_though_a_helper_dies_while_warming_up(serve, monkeypatch):
    deaths = [CutShortError("killed")]

    def load(*_):
        if deaths:
            raise deaths.pop()

    monkeypatch.setattr(app, "_load", load)
    with httpx.Client(base_url=serve(is_public=True), trust_env=False, timeout=60) as monitor:
        assert any(time.sleep(0.05) or monitor.get("healthz").is_success for _ in range(200))
    assert not deaths


@pytest.mark.parametrize(
    ("gigabytes", "configured", "flags", "megabytes"),
    [
        (7, "", "--public", 256),
        (1, "", "--public", 64),
        (512, "", "--public", 2048),
        (7, "", "--public --memory 2GB", 2048),
        (7, 'memory = "2GB"', "--public", 2048),
        (7, "", "--no-browser", 2048),
    ],
)
def test_public_memory_fits_the_machine_unless_it_is_given(
    cli, monkeypatch, gigabytes, configured, flags, megabytes
):
    def run(page, *_):
        with TestClient(page):
            found.extend(lane.limits.memory for lane in page.state.services.lanes)

    found = []
    config_path().parent.mkdir(exist_ok=True)
    config_path().write_text(configured)
    monkeypatch.setattr(app, "machine_memory", lambda: gigabytes << 30)
    monkeypatch.setattr(app, "_warm_up", lambda *_: None)
    monkeypatch.setattr(listener, "run", run)
    assert cli(f"serve --port 0 --threads 2 {flags}").status == 0
    assert set(found) == {megabytes << 20}


@pytest.mark.parametrize(
    ("groups", "limits"),
    [
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": "5000", "c/memory.max": "1"}),
        ("0::/a", {"a/memory.max": "9000", "a/memory.high": "5000"}),
        ("0::/", {"memory.max": "5000\n"}),
        ("5:cpu:/\n4:memory:/docker/a", {"memory/memory.limit_in_bytes": "5000"}),
    ],
)
def test_a_control_group_limits_the_machines_memory(tmp_path, groups, limits):
    assert machine_memory(tmp_path) > 1 << 28
    files = {f"sys/fs/cgroup/{name}": text for name, text in limits.items()}
    for name, text in (files | {"proc/self/cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert machine_memory(tmp_path) == 5000
