"""What keeps other web sites, and oversized requests, away from a server without a login."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 1_000_000
_MOST_HELD_BYTES = 32 * MAX_BODY_BYTES  # of all the requests under way

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


class Guards:
    """ASGI middleware for a server that is bound to `host`."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._host = app, host.lower()
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal, body = self._refusal(scope["method"], Headers(scope=scope)), bytearray()
        pending: list[Message] = []

        async def receive_again() -> Message:
            return pending.pop() if pending else await receive()

        try:
            refusal = refusal or await self._read_body(receive, body)
            pending.append({"type": "http.request", "body": bytes(body)})
            app = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self._app
            await app(scope, receive_again, send_guarded)
        finally:
            self._held -= len(body)

    async def _read_body(self, receive: Receive, body: bytearray) -> tuple[int, str] | None:
        while (message := await receive())["type"] == "http.request":
            body += (part := message.get("body", b""))
            self._held += len(part)
            if len(body) > MAX_BODY_BYTES:
                return 413, "The request is over 1 MB"
            if self._held > _MOST_HELD_BYTES and len(body) > MAX_BODY_BYTES // 100:
                return 503, "The server is busy with other requests"
            if not message.get("more_body"):
                return None
        return 400, "The request was cut off"

    def _refusal(self, method: str, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "")
        if not self._is_own(host):
            return 400, "This server does not answer to that host name"
        origin, site = headers.get("origin"), headers.get("sec-fetch-site")
        is_foreign = origin not in (None, f"http://{host}") or site not in (
            None,
            "same-origin",
            "none",
        )
        if is_foreign and method not in ("GET", "HEAD"):
            return 403, "Only Scoredle's own page may send this"
        return None

    def _is_own(self, host_header: str) -> bool:
        """A name that a stranger controls could be made to point here; a bare address cannot."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        if is_loopback(name) or is_loopback(self._host):
            return is_loopback(name)
        machine = socket.gethostname().lower()
        return _is_address(name) or name in (self._host, machine, f"{machine}.local")
