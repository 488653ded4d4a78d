"""What every request passes first: the guards against other sites and sizes, and the cookie."""

import asyncio
import re
from collections import Counter
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scoredle.files.text import MAX_FILE_BYTES
from scoredle.server.devices import new_token
from scoredle.server.hosting import Hosting
from scoredle.server.lock import Lock
from scoredle.server.quotas import rate_limit_key

MAX_BODY_BYTES = 1_000_000
MAX_UPLOAD_BYTES = {
    "picture": 20_000_000,
    "shared": 21_000_000,
    "import": 45_000_000,  # the export of a public server's fullest player
    "results": 20_000_000,
}
_MOST_HELD_BYTES = 200_000_000  # of all the requests under way
_PAUSE_SECONDS = 1  # a client that asks again at once should not keep others waiting

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
        "manifest-src 'self'; worker-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}

_COOKIE = "scoredle"  # each visit renews it
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)


def _refusing(status: int, message: str) -> ASGIApp:
    return JSONResponse({"detail": message}, status, {"Retry-After": "5"} if status > 413 else None)


class Guards:
    """ASGI middleware that every request passes first."""

    def __init__(self, app: ASGIApp, hosting: Hosting) -> None:
        self._app, self._hosting = app, hosting
        self._lock = Lock(hosting) if hosting.needs_secret else None
        self._held = Counter[str | None]()  # by address, and under None in all

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        # A proxy may pass a sub-path on, or strip it.
        if not f"{scope['path']}/".startswith(f"{self._hosting.path}/"):
            scope["path"] = self._hosting.path + scope["path"]
        scope["root_path"] = self._hosting.path
        path = scope["path"].removeprefix(self._hosting.path)
        route = path.rpartition("/")[2]

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                if message["status"] == HTTPStatus.TOO_MANY_REQUESTS:
                    await asyncio.sleep(_PAUSE_SECONDS)
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
                if "/api/" in scope["path"]:
                    MutableHeaders(scope=message)["Cache-Control"] = "no-store"
            await send(message)

        refusal, body = self._refusal(scope["method"], path, Headers(scope=scope)), bytearray()
        if self._lock and not refusal and (reply := self._lock.reply(Request(scope), path)):
            await reply(scope, receive, send_guarded)
            return
        address = rate_limit_key((scope.get("client") or [""])[0])
        pending: list[Message] = []

        async def receive_again() -> Message:
            return pending.pop() if pending else await receive()

        try:
            limit = MAX_UPLOAD_BYTES.get(route, MAX_BODY_BYTES)
            if route == "import" and not self._hosting.is_public:  # its owner may keep any number
                limit = MAX_FILE_BYTES
            refusal = refusal or await self._read_body(receive, body, address, limit)
            pending.append({"type": "http.request", "body": bytes(body)})
            app = _refusing(*refusal) if refusal else self._app
            await app(scope, receive_again, send_guarded)
        finally:
            self._held -= Counter({None: len(body), address: len(body)})

    async def _read_body(
        self, receive: Receive, body: bytearray, address: str, limit: int
    ) -> tuple[int, str] | None:
        while (message := await receive())["type"] == "http.request":
            body += (part := message.get("body", b""))
            self._held.update({None: len(part), address: len(part)})
            if len(body) > limit:
                return 413, f"This is too large: the limit is {limit // 1_000_000} MB."
            is_large = len(body) > MAX_BODY_BYTES // 100
            if is_large and self._held[address] > max(_MOST_HELD_BYTES // 4, limit):
                return 429, "Your earlier uploads are still under way"
            if is_large and self._held[None] > _MOST_HELD_BYTES:
                return 503, "The server is busy with other requests"
            if not message.get("more_body"):
                return None
        return 400, "The request was cut off"

    def _refusal(self, method: str, path: str, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "")
        if not self._hosting.answers_to(host):
            return 400, "This server does not answer to that host name"
        origin, sender = headers.get("origin"), headers.get("sec-fetch-site")
        is_foreign = origin not in (None, self._hosting.origin(host))
        is_foreign |= sender not in (None, "same-origin", "none")
        # A phone's Share comes from no origin, and only opens the page.
        if is_foreign and method not in ("GET", "HEAD") and path != "/shared":
            return 403, "Only Scoredle's own page may send this"
        return None


class Cookies:
    """ASGI middleware. A route finds the token in `request.state.token`, and may replace it."""

    def __init__(self, app: ASGIApp, hosting: Hosting) -> None:
        self._app, self._hosting = app, hosting

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "/api/" not in scope["path"]:
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        sent = request.cookies.get(self._hosting.cookie_name(_COOKIE), "")
        request.state.token = sent if _TOKEN.fullmatch(sent) else new_token()
        request.state.is_stranger = request.state.token != sent

        async def send_with_cookie(message: Message) -> None:
            is_due = request.state.token != sent or scope["path"].endswith("/api/config")
            # Another site's request comes without the cookie, and must not replace it.
            is_ours = request.headers.get("sec-fetch-site") in (None, "same-origin")
            if message["type"] == "http.response.start" and is_due and is_ours:
                MutableHeaders(scope=message).append(
                    "Set-Cookie", self._hosting.cookie(_COOKIE, request.state.token)
                )
            await send(message)

        await self._app(scope, receive, send_with_cookie)
