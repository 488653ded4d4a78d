"""One visitor cannot stall a public server."""

import asyncio
import io
import math
import os
import sys
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

import httpx
import pytest
from fastapi import HTTPException
from PIL import Image

from scoredle import TooLargeError
from scoredle.actions import reviews
from scoredle.server import lanes, quotas
from scoredle.server.processes import PostponedError, Processes
from scoredle.solver import searches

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
    monkeypatch.setattr(searches, "best", endless)
    with ThreadPoolExecutor(8) as pool:
        try:
            pool.map(post, [NEW] * 8)
            assert began.acquire(timeout=60) & began.acquire(timeout=60)
            assert post(STORED) == 200
        finally:
            release.set()


def test_a_request_has_a_cap_on_its_work(serve, monkeypatch):
    monkeypatch.setattr(lanes, "_MOST_WORK", 1)
    with client(serve(is_public=True)) as visitor:
        found = visitor.post("review", json={"guesses": ["slant", "chore", "sushi"]}).json()
    assert (found["review"]["proven"], found["review"]["won"]) == (False, True)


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
