"""Listening on a port."""

import asyncio
import errno
import gc
import socket
import sys

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.h11_impl import H11Protocol

from scoredle.errors import ScoredleError

MAX_CONNECTIONS = 2000
PATIENCE_SECONDS = 15.0
_LEAST_BYTES = 100_000  # in that time, for an upload to go on
_GRACE_SECONDS = 3
# For each address that means all: its loopback, and one that is reserved for examples.
_EVERYWHERE = {"0.0.0.0": ("127.0.0.1", "192.0.2.1"), "::": ("::1", "2001:db8::1")}


class _Connection(H11Protocol):
    """Uvicorn would wait for ever on a client that stops sending its request or reading ours."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._received = 0
        self._watch = self.loop.call_later(PATIENCE_SECONDS, self._check, None)
        if len(self.connections) > MAX_CONNECTIONS:
            transport.abort()

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def _check(self, awaited_before: object) -> None:
        """Hang up if it was the client's turn at the last look, and still is for that request."""
        cycle = self.cycle
        is_our_turn = cycle and not (
            cycle.more_body or cycle.response_complete or self.flow.write_paused
        )
        is_uploading, self._received = self._received >= _LEAST_BYTES, 0
        if cycle is awaited_before and not (is_our_turn or is_uploading):
            self.transport.abort()
        else:
            self._watch = self.loop.call_later(
                PATIENCE_SECONDS, self._check, self if is_our_turn else cycle
            )


def listen(host: str, port: int) -> socket.socket:
    """A socket that already takes connections, so that its address can be opened at once."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512)
    except (OSError, OverflowError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise ScoredleError(f"Port {port} is in use: choose another", setting="port") from None
        raise ScoredleError(f"Cannot listen on {host}, port {port}: {error}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def address_of(listener: socket.socket, for_others: bool = False) -> str:
    """As this machine's browser would type it, or another device's."""
    host, port = listener.getsockname()[:2]
    if host in _EVERYWHERE:
        loopback, elsewhere = _EVERYWHERE[host]
        host = _own_address(listener.family, elsewhere) if for_others else loopback
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _own_address(family: socket.AddressFamily, elsewhere: str) -> str:
    """The one from which this machine would reach another. To ask for a route sends nothing."""
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((elsewhere, 9))
            return str(probe.getsockname()[0])
    except OSError:
        return socket.gethostname()


def configure(app: FastAPI, proxies: tuple[str, ...]) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=_Connection,
        log_level="warning",
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )


def run(app: FastAPI, listener: socket.socket, proxies: tuple[str, ...]) -> None:
    """Serve until interrupted, and then finish the moves under way."""
    gc.freeze()
    gc.set_threshold(2000)  # a long-lived process should collect as it goes
    sys.setswitchinterval(0.0005)  # so that a guess does not wait on a search's Python code
    uvicorn.Server(configure(app, proxies)).run([listener])
