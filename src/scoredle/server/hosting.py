"""Where the server is found, and by whom."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from starlette.responses import Response

from scoredle.errors import ScoredleError
from scoredle.phrases import quoted

_USUAL_PORTS = {"http": 80, "https": 443}
_COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow


@dataclass(frozen=True)
class Hosting:
    """`host` is what it listens on, and `url` what players type, if that differs.

    In public, each visitor is a player.
    """

    host: str
    is_public: bool = False
    url: str | None = None
    proxies: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for proxy in self.proxies:
            try:
                ip_network(proxy)
            except ValueError:
                fault = f"{quoted(proxy)} is not an IP address or a network"
                raise ScoredleError(fault, setting="proxy") from None
        try:
            parts = urlsplit(self.url or "http://localhost")
            is_whole = parts.scheme in _USUAL_PORTS and parts.hostname and parts.port != 0
        except ValueError:
            is_whole = False
        if not is_whole or parts.query or parts.fragment or "@" in parts.netloc:
            raise ScoredleError("Write the address as https://example.org/wordle", setting="url")

    @property
    def path(self) -> str:
        """Such as "/wordle", or empty."""
        return urlsplit(self.url or "").path.rstrip("/")

    @property
    def is_secure(self) -> bool:
        return urlsplit(self.url or "").scheme == "https"

    @property
    def needs_secret(self) -> bool:
        """Whether the owner's games could be reached from another machine."""
        return not self.is_public and (self.url is not None or not is_loopback(self.host))

    @property
    def believed_proxies(self) -> tuple[str, ...]:
        """Who may name a client's address. Only this machine's programs can reach loopback."""
        return self.proxies or (("127.0.0.0/8", "::1") if is_loopback(self.host) else ())

    def cookie_name(self, name: str) -> str:
        """With these prefixes, no other host and no plain connection can plant the cookie."""
        return ("" if not self.is_secure else "__Secure-" if self.path else "__Host-") + name

    def cookie(self, name: str, value: str) -> str:
        """For the header Set-Cookie."""
        carrier = Response()
        carrier.set_cookie(
            self.cookie_name(name),
            value,
            _COOKIE_SECONDS,
            path=f"{self.path}/",
            secure=self.is_secure,
            httponly=True,
        )
        return carrier.headers["set-cookie"]

    def origin(self, host_header: str) -> str:
        if self.url is None:
            return f"http://{host_header}"
        parts = urlsplit(self.url)
        usual_port = f":{_USUAL_PORTS[parts.scheme]}"
        return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"

    def answers_to(self, host_header: str) -> bool:
        """A name that a stranger controls could be made to point here; a bare address cannot."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        if self.url is not None:
            return name == urlsplit(self.url).hostname or is_loopback(name)
        if is_loopback(name) or is_loopback(self.host):
            return is_loopback(name)
        machine = socket.gethostname().lower()
        return _is_address(name) or name in (self.host.lower(), machine, f"{machine}.local")


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
