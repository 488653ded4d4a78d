"""What keeps other web sites, and oversized requests, away from the server."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scoredle.web.site import Site

MAX_BODY_BYTES = 1_000_000
MAX_UPLOAD_BYTES = {
    "picture": 20_000_000,
    "shared": 21_000_000,
    "import": 5_000_000,
    "league": 20_000_000,
}
_MOST_HELD_BYTES = 100_000_000  # of all the requests under way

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


class Guards:
    """ASGI middleware that every request passes first."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        # A proxy may pass a sub-path on, or strip it.
        if not f"{scope['path']}/".startswith(f"{self._site.path}/"):
            scope["path"] = self._site.path + scope["path"]
        scope["root_path"] = self._site.path
        route = scope["path"].rpartition("/")[2]

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
                if "/api/" in scope["path"]:
                    MutableHeaders(scope=message)["Cache-Control"] = "no-store"
            await send(message)

        refusal, body = self._refusal(scope["method"], Headers(scope=scope)), bytearray()
        pending: list[Message] = []

        async def receive_again() -> Message:
            return pending.pop() if pending else await receive()

        try:
            refusal = refusal or await self._read_body(
                receive, body, MAX_UPLOAD_BYTES.get(route, MAX_BODY_BYTES)
            )
            pending.append({"type": "http.request", "body": bytes(body)})
            app = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self._app
            await app(scope, receive_again, send_guarded)
        finally:
            self._held -= len(body)

    async def _read_body(
        self, receive: Receive, body: bytearray, limit: int
    ) -> tuple[int, str] | None:
        while (message := await receive())["type"] == "http.request":
            body += (part := message.get("body", b""))
            self._held += len(part)
            if len(body) > limit:
                return 413, f"The request is over {limit // 1_000_000} MB"
            if self._held > _MOST_HELD_BYTES and len(body) > MAX_BODY_BYTES // 100:
                return 503, "The server is busy with other requests"
            if not message.get("more_body"):
                return None
        return 400, "The request was cut off"

    def _refusal(self, method: str, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "")
        if not self._site.answers_to(host):
            return 400, "This server does not answer to that host name"
        origin, site = headers.get("origin"), headers.get("sec-fetch-site")
        is_foreign = origin not in (None, self._site.origin(host)) or site not in (
            None,
            "same-origin",
            "none",
        )
        if is_foreign and method not in ("GET", "HEAD"):
            return 403, "Only Scoredle's own page may send this"
        return None
