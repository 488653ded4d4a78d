import asyncio
import io
import re
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from unittest.mock import MagicMock

import httpx
import pytest
import segno
import uvicorn
from fastapi import HTTPException
from fastapi.testclient import TestClient

from scoredle import Dictionary, Position, daily_answer
from scoredle.files import data_folder
from scoredle.server import lanes, listener
from scoredle.server.app import create_app
from scoredle.server.hosting import Hosting
from scoredle.server.lock import owners_secret

WORDS = Dictionary(["größe", "grüße", "käfig"], name="mine.txt")
SETTINGS = {"words": "mine.txt"}


@pytest.fixture
def client():
    with TestClient(
        create_app(Position(WORDS), Hosting("127.0.0.1")), "http://127.0.0.1:8455"
    ) as client:
        yield client


def test_the_answer_stays_on_the_server_until_the_end(client):
    answer = daily_answer(WORDS)
    other = next(word for word in WORDS.words if word != answer)
    game = client.post("/api/games", json={"settings": SETTINGS, "daily": True}).json()
    path = f"/api/games/{game['id']}"
    replies = [
        client.post(f"{path}/guesses", json={"word": other.upper().replace("SS", "ß")}),
        client.get(path),
        client.post(f"{path}/review", json={}),
        client.get("/api/history"),
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 400, 200]
    assert not any(answer in reply.text for reply in replies)
    assert client.post(f"{path}/guesses", json={"word": answer}).json()["answers"] == [answer]
    assert client.post("/api/games", json={"settings": SETTINGS, "daily": True}).json()["over"]


@pytest.mark.parametrize(
    ("request_options", "status"),
    [
        ({"headers": {"Host": "evil.example"}}, 400),
        ({"headers": {"Host": "127.0.0.1.evil.example"}}, 400),
        ({"headers": {"Origin": "http://evil.example"}}, 403),
        ({"headers": {"Origin": "http://127.0.0.1:1"}}, 403),
        ({"headers": {"Sec-Fetch-Site": "cross-site"}}, 403),
        ({"content": iter([b"x" * 600_000] * 2)}, 413),
        ({"json": {"settings": {"words": "../../pyproject.toml"}}}, 400),
        ({"json": {"settings": {"prior": "weights.csv"}}}, 400),
        ({"json": {"settings": {"length": "long"}}}, 422),
        (
            {
                "content": b'{"guesses": ["\\ud800"]}',
                "headers": {"Content-Type": "application/json"},
            },
            422,
        ),
        (
            {"content": b'{"paste": "\\ud800"}', "headers": {"Content-Type": "application/json"}},
            400,
        ),
    ],
)
def test_bad_requests_get_a_plain_message(client, request_options, status):
    reply = client.post("/api/review", **request_options)
    assert reply.status_code == status
    assert isinstance(reply.json()["detail"], str)


def test_the_page_has_a_strict_policy(client):
    assert client.get("/").headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert client.get("/api/config").json()["defaults"]["words"] == "mine.txt"


@pytest.mark.parametrize(
    ("hosting", "address"),
    [
        (Hosting("0.0.0.0"), "http://127.0.0.1:8455/"),
        (Hosting("127.0.0.1", url="https://localhost/wordle"), "https://localhost/wordle/"),
    ],
)
def test_a_server_that_others_can_reach_asks_for_its_secret(hosting, address):
    with TestClient(page := create_app(Position(WORDS), hosting), address) as client:
        for path, methods in page.openapi()["paths"].items():
            assert {client.request(one, path[1:]).status_code for one in methods} == {403}
        for path in ("", "?secret=", "?secret=é", f"?secret={'0' * 32}", "api/export?x=/healthz"):
            reply = client.get(path)
            assert (reply.status_code, "Set-Cookie" in reply.headers) == (403, False)
        assert client.get("healthz").status_code != 403
        for path in ("manifest.webmanifest", "icon-192.png"):  # browsers send no cookie for these
            assert client.get(path).status_code == 200
        assert client.post("shared", follow_redirects=False).status_code == 303

        reply = client.get(f"?secret={owners_secret()}")
        assert (reply.status_code, str(reply.url)) == (200, address)
        assert "HttpOnly" in reply.history[0].headers["Set-Cookie"]
        assert client.post("api/games", json={"settings": SETTINGS}).status_code == 200

    def after_a_restart():
        with TestClient(
            create_app(Position(WORDS), hosting), address, cookies=client.cookies
        ) as new:
            return new.get("api/export").status_code

    assert after_a_restart() == 200
    (file := data_folder() / "server-secret").write_text("")
    assert after_a_restart() == 403
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0


def test_the_address_with_the_secret_is_printed_with_its_qr_code(cli, monkeypatch):
    monkeypatch.setattr(listener, "run", lambda *_: None)
    for flags in ("", "--public --url https://localhost/wordle"):
        out = cli(f"serve --no-browser --port 0 {flags}").out
        assert re.fullmatch(r"Scoredle is at http://127.0.0.1:\d+/ \(Ctrl-C stops it\)\n", out)
    assert not (data_folder() / "server-secret").exists()
    out = cli("serve --no-browser --port 0 --url https://localhost/wordle").out
    address = f"https://localhost/wordle/?secret={owners_secret()}"
    segno.make(address).terminal(code := io.StringIO(), compact=True)
    assert f" {address}\n" in out
    assert out.endswith(code.getvalue())


def test_other_devices_are_given_an_address_that_they_can_reach(monkeypatch):
    everywhere, probe = MagicMock(), MagicMock()
    everywhere.getsockname.return_value = "0.0.0.0", 8455
    probe.__enter__().getsockname.return_value = "192.0.2.7", 1
    monkeypatch.setattr(socket, "socket", lambda *_: probe)
    assert listener.address_of(everywhere) == "http://127.0.0.1:8455/"
    assert listener.address_of(everywhere, for_others=True) == "http://192.0.2.7:8455/"
    probe.__enter__().connect.side_effect = OSError
    assert listener.address_of(everywhere, True) == f"http://{socket.gethostname()}:8455/"


def test_a_full_queue_says_when_to_retry(client, monkeypatch):
    release, places = threading.Event(), lanes.RUNNING + lanes.WAITING
    monkeypatch.setattr("scoredle.actions.games.corrections", lambda *_: release.wait() and [])
    wish = {"clues": [["crane", "GGGGY"]]}
    with ThreadPoolExecutor(places + 1) as pool:
        replies = [pool.submit(client.post, "/api/assist", json=wish) for _ in range(places + 1)]
        try:
            refused = next(as_completed(replies, timeout=60)).result()
        finally:
            release.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
    assert sorted(reply.result().status_code for reply in replies) == [200] * places + [503]


def test_a_search_stops_when_its_client_leaves():
    class Leaver:
        async def receive(self):
            await asyncio.to_thread(started.wait)
            return {"type": "http.disconnect"}

    def work(stop):
        started.set()
        try:
            while not stop():
                time.sleep(0.001)
        finally:
            stopped.set()

    started, stopped = threading.Event(), threading.Event()
    with ThreadPoolExecutor(1) as pool, pytest.raises(HTTPException):
        pool.submit(asyncio.run, lanes.JobQueue().run(Leaver(), work)).result()
    assert stopped.wait(60)


def test_stalled_clients_are_hung_up_on(monkeypatch):
    monkeypatch.setattr(listener, "PATIENCE_SECONDS", 0.05)
    config = uvicorn.Config(
        create_app(Position(WORDS), Hosting("127.0.0.1")),
        http=listener._Connection,
        log_level="error",
    )
    running, start = uvicorn.Server(config), b"POST /api/review HTTP/1.1\r\nHost: localhost\r\n"
    with listener.listen("127.0.0.1", 0) as listening, ThreadPoolExecutor(1) as pool:
        pool.submit(running.run, [listening])
        try:
            for sent in (b"", start, start + b"Content-Length: 99\r\n\r\n{"):
                with (
                    socket.create_connection(listening.getsockname(), 60) as client,
                    suppress(ConnectionResetError),
                ):
                    client.sendall(sent)
                    assert client.recv(1) == b""
        finally:
            running.should_exit = True


def test_a_search_that_waits_is_dropped_with_its_client():
    class Client:
        def __init__(self, stays):
            self.stays = stays

        async def receive(self):
            await asyncio.sleep(600 * self.stays)
            return {"type": "http.disconnect"}

    async def crowd():
        queue, release = lanes.JobQueue(), threading.Event()
        busy = asyncio.gather(
            *(queue.run(Client(True), lambda _: release.wait()) for _ in range(2))
        )
        await asyncio.sleep(0.01)
        for _ in range(50):
            with pytest.raises(HTTPException, match=r"^499\b"):
                await queue.run(Client(False), print)
        waiting = queue._pool._work_queue.qsize()
        release.set()
        await busy
        return waiting

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, crowd()).result() == 0


def test_a_busy_port(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = cli(f"serve --no-browser --port {taken.getsockname()[1]}")
    assert status == 2
    assert "is in use" in err


def test_the_terminal_and_the_page_share_the_daily_game(address, cli):
    game = httpx.post(f"{address}api/games", json={"daily": True}, trust_env=False).json()
    cli("play --daily", stdin="tarse\n")
    again = httpx.get(f"{address}api/games/{game['id']}", trust_env=False).json()
    assert [row["guess"] for row in again["boards"][0]["rows"]] == ["tarse"]


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(address, tmp_path):
    program = Path(sys.executable).with_name("schemathesis")
    options = ["--checks", "not_a_server_error", "--max-examples", "40", "--seed", "1"]
    command = [program, "run", f"{address}openapi.json", *options, "--request-timeout", "120"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
