"""Starts Granian with the product's server settings."""

import os
import socket
from collections.abc import Callable
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from app.settings import SetupError, whole_number

# Each phone in a class keeps a few open.
CONNECTIONS_PER_WORKER = 16_384
STOP_SECONDS = 3
MOST_DEFAULT_WORKERS = 8


def run(build_app: Callable[[], WSGIApplication], host: str, port: int) -> None:
    """Serves until Ctrl-C or SIGTERM. Each worker process calls `build_app`, which must be picklable."""
    Granian(
        "oddsheet",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=whole_number("workers", min(os.cpu_count() or 1, MOST_DEFAULT_WORKERS)),
        blocking_threads=2,
        backlog=4096,
        backpressure=CONNECTIONS_PER_WORKER,
        workers_kill_timeout=STOP_SECONDS,
        respawn_failed_workers=True,
        log_level=LogLevels.error,
    ).serve(target_loader=build_app, wrap_loader=False)


def free_address(host: str, port: int) -> tuple[str, int]:
    """The numeric address to listen on. Granian itself would share a busy port without a word."""
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.create_server(address, family=family) as probe:
            return probe.getsockname()[:2]  # type: ignore[no-any-return]
    except OSError as error:
        reason = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        raise SetupError(
            f"Can't listen on {host} port {port} ({reason}). Try another --host or --port."
        ) from None
