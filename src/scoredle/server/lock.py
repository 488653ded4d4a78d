"""The secret that keeps others from the owner's games, on a server that they can reach."""

import re
import secrets
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from scoredle.errors import StorageError
from scoredle.files import data_folder, refusing
from scoredle.server.hosting import Hosting

_COOKIE = "scoredle-secret"
_SECRET = re.compile("[0-9a-f]{32}")
# Monitors, a browser that installs the page, and a phone's Share send no cookie for these.
_OPEN = re.compile(r"/(healthz|manifest\.webmanifest|icon(-\d+)?\.(svg|png)|css/base\.css|shared)")
_REFUSAL = (
    "This Scoredle is private. Open the address with the secret that `scoredle serve` printed."
)
# An app on a home screen has no address bar, and on an iPhone it has cookies of its own.
_FORM = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Scoredle</title>
<link rel="stylesheet" href="css/base.css">
<header><h1><img src="icon.svg" alt="" width="24" height="24"><span>Scoredle</span></h1></header>
<main>
  <form class="card narrow">
    <h2>This Scoredle is private</h2>
    <p>Scan the QR code that <code>scoredle serve</code> printed, or paste its address here.</p>
    <p><label>The address with the secret <input name="secret" required></label></p>
    <button class="primary">Open</button>
  </form>
</main>
"""
_FORM_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def owners_secret() -> str:
    """It is kept, so that devices stay admitted after a restart."""
    path = data_folder() / "server-secret"
    with suppress(OSError, ValueError):
        if _SECRET.fullmatch(kept := path.read_text().strip()):
            return kept
    with refusing(StorageError, f"Cannot write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.touch(0o600, exist_ok=False)
        path.write_text(secret := secrets.token_hex(16))
    return secret


class Lock:
    """A browser gives the secret once, in the address, and from then on in a cookie."""

    def __init__(self, hosting: Hosting) -> None:
        self._hosting, self._secret = hosting, owners_secret()

    def reply(self, request: Request, path: str) -> Response | None:
        """None if the request may pass."""
        hosting = self._hosting
        if self._is_secret(request.query_params.get("secret", "").rpartition("=")[2].strip()):
            cookie = {"Set-Cookie": hosting.cookie(_COOKIE, self._secret)}
            return RedirectResponse(f"{hosting.path}/", 303, cookie)  # out of the address bar
        sent = request.cookies.get(hosting.cookie_name(_COOKIE), "")
        if self._is_secret(sent) or _OPEN.fullmatch(path):
            return None
        if path == "/":
            return HTMLResponse(_FORM, 403, {"Content-Security-Policy": _FORM_POLICY})
        return JSONResponse({"detail": _REFUSAL}, 403)

    def _is_secret(self, text: str) -> bool:
        return text.isascii() and secrets.compare_digest(text, self._secret)
