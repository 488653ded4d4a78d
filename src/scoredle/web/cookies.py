"""The cookie that tells a public server's visitors apart."""

import re

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scoredle.storage.devices import new_token
from scoredle.web.hosting import Hosting

_LIFETIME = 400 * 86_400  # the longest that browsers allow; each visit renews it
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)


class Cookies:
    """ASGI middleware. A route finds the token in `request.state.token`, and may replace it."""

    def __init__(self, app: ASGIApp, hosting: Hosting) -> None:
        self._app, self._hosting = app, hosting
        # With these prefixes, no other host and no plain connection can plant the cookie.
        prefix = "" if not hosting.is_secure else "__Secure-" if hosting.path else "__Host-"
        self._name = f"{prefix}scoredle"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "/api/" not in scope["path"]:
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        sent = request.cookies.get(self._name, "")
        request.state.token = sent if _TOKEN.fullmatch(sent) else new_token()
        request.state.is_stranger = request.state.token != sent

        async def send_with_cookie(message: Message) -> None:
            is_due = request.state.token != sent or scope["path"].endswith("/api/config")
            # Another site's request comes without the cookie, and must not replace it.
            is_ours = request.headers.get("sec-fetch-site") in (None, "same-origin")
            if message["type"] == "http.response.start" and is_due and is_ours:
                MutableHeaders(scope=message).append(
                    "Set-Cookie", self._cookie(request.state.token)
                )
            await send(message)

        await self._app(scope, receive, send_with_cookie)

    def _cookie(self, token: str) -> str:
        hosting, carrier = self._hosting, Response()
        carrier.set_cookie(
            self._name,
            token,
            _LIFETIME,
            path=f"{hosting.path}/",
            secure=hosting.is_secure,
            httponly=True,
        )
        return carrier.headers["set-cookie"]
