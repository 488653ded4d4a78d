"""A plain static host for a built site, on loopback."""

import hashlib
import sqlite3
import threading
from contextlib import closing
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from scoredle.storage.database import default_path
from scoredle.words import calendar

SUB_PATH = "/some/where/"

# In place of the browser's storage, the test's own saved games. So a test of the page can set
# them up and read them, as it does for a server. test_site.py tests the real storage.
SHARED_VAULT = b"""
const ask = (known, options) => fetch(new URL(`../../games.db?${known}`, import.meta.url), options);
const { fetch } = self;
export async function readIfChanged(known) {
  const reply = await ask(known);
  const bytes = new Uint8Array(await reply.arrayBuffer());
  return reply.headers.get("Stamp") === known ? null : { stamp: reply.headers.get("Stamp"), bytes };
}
export const writeIfUnchanged = async (known, body) =>
  (await ask(known, { method: "PUT", body })).headers.get("Stamp");
"""


class StaticHost(ThreadingHTTPServer):
    """Serves `folder` under SUB_PATH, with the test's calendar. A test may change the folder.

    If it `is_hasty`, the site's scripts take a download for stalled much sooner, and the
    browser keeps nothing by itself, so that every request is made.
    """

    def __init__(self, folder, shares_games=False, is_hasty=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.shares_games = folder, shares_games
        self.is_hasty = is_hasty
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.asked, self.is_down, self.lock = [], False, threading.Lock()
        self.engine_may_load, self.closing = threading.Event(), threading.Event()
        self.engine_may_load.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def fault_for(self, name):
        """A test replaces this. It may give "drop", "cut", "stall" or "hotspot"."""

    def server_close(self):
        self.engine_may_load.set()
        self.closing.set()
        self.shutdown()
        super().server_close()

    def handle_error(self, request, client_address):
        """A page that is closed leaves in the middle of its downloads."""


def _games():
    content = default_path().read_bytes() if default_path().exists() else b""
    return content, hashlib.sha256(content).hexdigest()


def _store_games(content):
    """Through SQLite, as the test may have the file open."""
    default_path().parent.mkdir(exist_ok=True)
    with (
        closing(sqlite3.connect(":memory:")) as new,
        closing(sqlite3.connect(default_path())) as old,
    ):
        new.deserialize(content)
        new.backup(old)


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host, name = self.server, self.path.removeprefix(SUB_PATH).partition("?")[0]
        host.asked.append(name)
        if name.startswith("engine/"):
            host.engine_may_load.wait()
        if host.is_down:
            self.close_connection = True
        elif fault := host.fault_for(name):
            self._fail(name, fault)
        elif name == "calendar.json" and calendar.default_path().exists():
            self._send(calendar.default_path().read_bytes())
        elif host.shares_games and name.endswith("/vault.js"):
            self._send(SHARED_VAULT, **{"Content-Type": "text/javascript"})
        elif host.shares_games and name == "games.db":
            with host.lock:
                content, stamp = _games()
            self._send(content, Stamp=stamp)
        elif host.is_hasty and name.endswith(("/engine.js", "/device.js", "worker.js")):
            script = (host.folder / name).read_bytes().replace(b"STALL = 20_", b"STALL =  4_")
            script = script.replace(b"SLOWEST = 30;", b"SLOWEST = 3e3")
            self._send(script, **{"Content-Type": "text/javascript"})
        elif self.path.startswith(SUB_PATH):
            self.directory, self.path = str(host.folder), f"/{name}"
            del self.headers["If-Modified-Since"]  # two builds may be within a second
            super().do_GET()
        else:
            self.send_error(404)

    def do_PUT(self):
        content, headers = self.rfile.read(int(self.headers["Content-Length"])), {}
        with self.server.lock:
            if self.path.endswith(f"?{_games()[1]}"):
                _store_games(content)
                headers["Stamp"] = _games()[1]
        self._send(b"", **headers)

    def _fail(self, name, fault):
        if fault == "hotspot":
            return self._send(b"<p>Sign in to use this network", **{"Content-Type": "text/html"})
        content = (self.server.folder / (name or "index.html")).read_bytes()
        kind = self.guess_type(name or "index.html")
        if fault != "drop":
            headers = {"Content-Type": kind, "Content-Length": len(content)}
            self._send(content[: len(content) // 2], **headers)
        if fault == "stall":  # a browser waits for minutes for what only it downloads
            self.server.closing.wait(5 if name in ("", "worker.js", "share-target.js") else 300)
        return None

    def _send(self, content, **headers):
        self.send_response(200)
        for name, value in (headers | {"Cache-Control": "no-store"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def end_headers(self):
        if self.server.is_hasty:
            self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *arguments):
        pass
