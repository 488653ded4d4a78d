"""A public server: behind real nginx with the shipped file, and under its limits."""

import hashlib
import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from scoredle import Archive, Dictionary, Position, daily_answer
from scoredle.server import quotas
from scoredle.server.app import create_app
from scoredle.server.hosting import Hosting
from scoredle.server.lock import owners_secret
from scoredle.storage.database import default_path

from pages import assert_presentable, graded, play, played, press, review, visit

pytestmark = [pytest.mark.server_only, pytest.mark.slow, pytest.mark.ci]

SHIPPED = Path(__file__).parents[2] / "deploy" / "nginx.conf"
GAME = {"guesses": ["tarse", "sushi"], "puzzle": 1234}


@pytest.fixture
def proxied(serve, tmp_path):
    """The address of nginx, in front of a public server under a sub-path."""
    if not (nginx := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        (pytest.fail if os.environ.get("SCOREDLE_REQUIRE_BROWSER") else pytest.skip)("no nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://localhost:{port}/wordle/"
    behind = serve(is_public=True, processes=True, url=url)
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
    certify += " -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    site = SHIPPED.read_text().replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("/etc/ssl/scoredle", str(tmp_path)).replace("example.org", "localhost")
    site = site.replace("127.0.0.1:8455", behind.split("/")[2])
    folders = (
        f"{use}_temp_path {tmp_path};"
        for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log {tmp_path}/access.log; {''.join(folders)}\n{site} }}"
    )
    command = [nginx, "-c", tmp_path / "nginx.conf", "-e", tmp_path / "error.log"]
    with subprocess.Popen(command) as process:
        try:
            patient = httpx.HTTPTransport(verify=False, retries=6)
            with httpx.Client(transport=patient, trust_env=False) as client:
                assert "ready" in client.get(f"{url}healthz").json()
            yield url
        finally:
            process.terminate()


@pytest.fixture
def visitor(serve):
    """Clients of one public server, each with its own cookies."""
    address, clients = serve(is_public=True), []

    def arrive(home="192.0.2.1"):
        headers = {"X-Forwarded-For": home}
        clients.append(
            httpx.Client(base_url=f"{address}api/", headers=headers, trust_env=False, timeout=60)
        )
        clients[-1].get("config")
        return clients[-1]

    yield arrive
    for client in clients:
        client.close()


def dump():
    with closing(sqlite3.connect(default_path())) as connection:
        return [line for line in connection.iterdump() if line.startswith("INSERT")]


def every_request(game_id):
    """One for each route that the server has, naming a game wherever a route takes one."""
    seen = {"id": game_id, "guesses": ["aargh"]}
    bodies = {
        "/api/games": {"daily": True},
        "/api/games/{game_id}/guesses": {"word": "crane"},
        "/api/games/{game_id}/check": {"word": "crane"},
        "/api/saved": {"game": {**GAME, "puzzle": 1}, "replaces": seen},
        "/api/coach": {"most": 1},
        "/api/devices": {"code": game_id},
    }
    paths = create_app(Position(), Hosting("localhost", is_public=True)).openapi()["paths"]
    # Saving comes after the routes that name the game, as it gives that id to a game of one's own.
    for path, methods in sorted(paths.items()):
        assert set(re.findall("{.*?}", path)) <= {"{game_id}"}, "name a foreign one of these too"
        for method in methods:
            yield method, path[1:].format(game_id=game_id), bodies.get(path, {}), "{" in path


def test_two_browsers_play_and_review_and_never_meet(phone, proxied, cli, tmp_path):
    cli("play --answer plumb", stdin="aahed\nplumb\n")
    cli("play --answer plumb", stdin="aargh\n")
    ann, bob = (phone("#play", address=proxied, ignore_https_errors=True) for _ in range(2))
    play(ann, "aalii")
    play(bob, "crane", daily_answer(Dictionary.builtin()))
    bob.get_by_role("link", name="Review this game").tap()
    visit(ann, "Review")
    review(ann, "tarse swish", "Review and save")
    for page in (ann, bob):
        graded(page)
    (cookie,) = ann.context.cookies()
    assert (cookie["httpOnly"], cookie["secure"], cookie["path"]) == (True, True, "/wordle/")

    own = hashlib.sha256(bob.context.cookies()[0]["value"].encode()).hexdigest()[:32]
    others = [line for line in dump() if own not in line]
    ids = [line.split("','")[1] for line in others if "'daily'" not in line and "games" in line]
    assert len(ids) == 3
    for game_id in ids:
        for method, path, body, names_game in every_request(game_id):
            reply = bob.request.fetch(proxied + path, method=method, data=body)
            assert reply.status < 500, path
            assert reply.status == 404 or not names_game, path
            assert not re.search("aahed|aargh|aalii|plumb|swish", reply.text()) or "review" in path
    assert set(others) <= set(dump())
    secrets = cookie["value"], *(one["value"] for one in bob.context.cookies())
    stored = "".join(dump()) + (tmp_path / "access.log").read_text()
    assert not any(secret in stored for secret in secrets)
    foreign = {"Origin": "https://localhost"}
    assert bob.request.post(f"{proxied}api/games", data={}, headers=foreign).status == 403


def test_a_link_adds_a_device_once(phone, serve):
    address = serve(is_public=True)
    first = phone("#play", address=address)
    play(first, "aalii")
    visit(first, "Statistics")
    with first.expect_response("**/devices/link") as made:
        press(first, "Add a device")
    expect(first.get_by_role("img", name="The link as a QR code")).to_be_visible()
    assert_presentable(first, "device")
    second, third = (phone(address=made.value.json()["url"]) for _ in range(2))
    press(second, "Add this device")
    press(second, "See your games")
    press(second, "Resume")
    expect(played(second, "aalii")).to_be_visible()
    press(third, "Add this device")
    expect(third.get_by_text("has been used or has expired")).to_be_visible()
    press(first, "Delete all")
    press(first, "Delete everything")
    expect(first.get_by_role("heading", name="Unfinished games")).to_have_count(0)
    assert dump() == []


def test_a_phone_is_asked_for_the_secret_once(phone, serve, monkeypatch):
    monkeypatch.setattr(Hosting, "needs_secret", True)
    page = phone(address=(address := serve()))
    expect(page.get_by_role("heading", name="This Scoredle is private")).to_be_visible()
    assert_presentable(page, "secret")
    page.get_by_label("The address with the secret").fill(f"{address}?secret={owners_secret()}")
    press(page, "Open")
    visit(page, "Play")
    play(page, "aalii")
    page.reload()
    expect(played(page, "aalii")).to_be_visible()


@pytest.mark.parametrize("has_secret", [False, True])
def test_share_opens_a_review_and_offline_has_its_screen(phone, monkeypatch, has_secret):
    monkeypatch.setattr(Hosting, "needs_secret", has_secret)
    page = phone(f"?secret={owners_secret()}" if has_secret else "", service_workers="allow")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    target = page.request.get(f"{page.url}manifest.webmanifest").json()["share_target"]
    page.goto(f"{page.url}icon.svg")  # stands in for the phone, which no policy of ours binds
    page.evaluate(
        """async ({ action, params }) => {
          const body = new FormData();
          body.set(params.text, "Wordle 1,234 1/6\\n🟩🟩🟩🟩🟩");
          location = (await fetch(action, { method: "POST", body })).url + "#review?shared";
        }""",
        target,
    )
    expect(page.get_by_label("Date", exact=True)).to_have_value("2024-11-04")
    page.context.set_offline(True)
    page.context.route("**/*", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()


def test_a_visitor_who_saves_nothing_stores_nothing(visitor, service):
    ann = visitor()
    game = ann.post("games", json={"daily": True}).json()
    assert ann.post(f"games/{game['id']}/guesses", json={"word": "zzzzz"}).status_code == 400
    assert ann.post("review", json=GAME).status_code == ann.get("history").status_code == 200
    assert (ann.post("calendar").status_code, service.asked, dump()) == (403, [], [])


def test_a_players_games_shape_only_their_prior_and_travel_by_export(visitor):
    ann, bob, wish = visitor(), visitor(), {"settings": {"prior": "history"}, "guesses": ["crane"]}
    ann.post("saved", json={"game": {"guesses": ["spoil"], "puzzle": 1700}}).raise_for_status()

    def note(client):
        return client.post("counts", json=wish).json()["review"]["prior_note"]

    assert ("1 more" in note(ann), "1 more" in note(bob)) == (True, False)
    assert bob.post("import", content=ann.get("export").content).json()["added"] == 1
    ann.delete("player")
    assert [len(one.get("export").json()["games"]) for one in (ann, bob)] == [0, 1]
    with Archive() as owners:
        assert owners.games() == []


def test_limits_are_for_each_player_and_address(visitor, monkeypatch):
    rates = quotas.parse_many("2/hour; 3/hour")
    for use in (quotas.Use.UPLOAD, quotas.Use.NEW_PLAYER):
        monkeypatch.setitem(quotas._RATES, use, rates)

    def upload(client):
        return client.post("picture?words=nyt&length=5", content=b"none")

    ann, bob = visitor(), visitor()
    replies = [upload(client) for client in (ann, ann, ann, bob, bob, visitor("192.0.2.2"))]
    assert [reply.status_code for reply in replies] == [400, 400, 429, 400, 429, 400]
    assert 3000 < int(replies[2].headers["Retry-After"]) <= 3600
    homes = [f"2001:db8::{n}" for n in range(1, 5)]
    saves = [visitor(home).post("saved", json={"game": GAME}).status_code for home in homes]
    assert saves == [200, 200, 200, 429]


def test_only_a_named_proxy_is_believed(serve, monkeypatch):
    monkeypatch.setitem(quotas._RATES, quotas.Use.REQUEST, quotas.parse_many("1/hour") * 2)
    config = f"{serve(is_public=True, proxies=('192.0.2.9',))}api/config"
    claims = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in (1, 2))
    replies = [httpx.get(config, headers=claim, trust_env=False) for claim in claims]
    assert [reply.status_code for reply in replies] == [200, 429]


def test_a_proxy_on_loopback_is_believed_only_by_a_server_that_listens_there_alone():
    believes = [bool(Hosting(host).believed_proxies) for host in ("localhost", "::1", "0.0.0.0")]
    assert believes == [True, True, False]


def test_a_job_that_overran_uses_up_only_its_own_players_time():
    (limits := quotas.Quotas()).use_up_time("ann")
    assert (limits.has_time("ann", "home"), limits.has_time("bob", "home")) == (False, True)


def test_one_players_long_work_keeps_nobody_waiting(visitor, monkeypatch):
    ann, bob, release, began = visitor(), visitor(), threading.Event(), threading.Semaphore(0)

    def endless(*_, **__):
        began.release()
        release.wait()
        raise quotas.TooLargeError("ended")

    monkeypatch.setattr("scoredle.actions.coach._coach", endless)
    monkeypatch.setattr("scoredle.actions.games.corrections", endless)
    with ThreadPoolExecutor(6) as pool:
        try:
            for route in ("coach", "assist") * 3:
                pool.submit(ann.post, route, json={"most": 5, "clues": [["crane", "GGGGY"]]})
            assert began.acquire(timeout=60) & began.acquire(timeout=60)
            assert bob.post("review", json=GAME).status_code == 200
            assert (
                bob.post(
                    "import?replies=LOG_MODE=normal", content="puzzle,guesses\n12,slant swish"
                ).status_code
                == 200
            )
        finally:
            release.set()


def test_sigterm_finishes_the_move_under_way(spawn):
    process = spawn("serve --public --port 0")
    with httpx.Client(
        base_url=process.stdout.readline().split()[3], trust_env=False, timeout=60
    ) as client:
        game = client.post("api/games", json={}).json()

        def slowly():
            yield b'{"word": '
            client.get("healthz")  # so the move has been begun
            process.send_signal(signal.SIGTERM)
            threading.Event().wait(0.5)
            yield json.dumps("crane").encode() + b"}"

        headers = {"Content-Type": "application/json"}
        reply = client.post(f"api/games/{game['id']}/guesses", content=slowly(), headers=headers)
    assert reply.status_code == 200
    process.wait(60)
    assert "'crane'" in "".join(dump())


def test_joining_loses_no_game_and_no_device(visitor):
    ann, bob, bobs_other = visitor(), visitor(), visitor()

    def join(device, host):
        code = host.post("devices/link").json()["url"].partition("code=")[2]
        device.post("devices", json={"code": code}).raise_for_status()

    for client, answer in ((ann, "sushi"), (bob, "swish")):
        client.post("saved", json={"game": {"guesses": [answer], "puzzle": 1234}})
    join(bobs_other, bob)
    join(bob, ann)
    for client in (ann, bob, bobs_other):
        assert len(client.get("export").json()["games"]) == 2
    ann.delete("player")
    assert dump() == []


def test_a_typo_makes_no_new_player_and_a_wrong_clock_no_far_daily(visitor, monkeypatch):
    monkeypatch.setitem(quotas._RATES, quotas.Use.NEW_PLAYER, quotas.parse_many("1/hour") * 2)
    ann = visitor()
    game = ann.post("games", json={"daily": True}, headers={"Scoredle-Day": "9999-12-31"}).json()
    assert game["day"] == str(date.today() + timedelta(2))
    path = f"games/{game['id']}/guesses"
    moves = [ann.post(path, json={"word": word}) for word in ("zzzzz", "zzzzz", "crane")]
    assert [move.status_code for move in moves] == [400, 400, 200]


def test_the_owners_games_shape_no_visitors_prior(cli, spawn):
    cli("review spoil --puzzle 1700 --counts --save")
    address = spawn("serve --public --prior history --port 0").stdout.readline().split()[3]
    wish = {"settings": {"prior": "history"}, "guesses": ["crane"]}
    reply = httpx.post(f"{address}api/counts", json=wish, trust_env=False, timeout=60)
    assert "more" not in reply.json()["review"]["prior_note"]


def test_deleting_all_leaves_no_trace_in_any_file(visitor):
    ann = visitor()
    assert (
        ann.post("import?replies=LOG_MODE=normal", content="puzzle,guesses\n12,aargh swish").json()[
            "added"
        ]
        == 1
    )
    ann.delete("player")
    assert not any(b"aargh" in file.read_bytes() for file in default_path().parent.iterdir())
