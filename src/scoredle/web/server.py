"""Listening on a port."""

import errno
import gc
import socket
import sys

import uvicorn
from fastapi import FastAPI

from scoredle.errors import ScoredleError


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


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until interrupted."""
    gc.freeze()
    gc.set_threshold(2000)  # a long-lived process should collect as it goes
    sys.setswitchinterval(0.0005)  # so that a guess does not wait on a search's Python code
    config = uvicorn.Config(
        app, log_level="warning", proxy_headers=False, timeout_graceful_shutdown=1
    )
    uvicorn.Server(config).run([listener])
