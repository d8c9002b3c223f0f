"""Starts Granian with the product's server settings."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from app import network
from app.logs import log_to_stderr
from app.server.gateway import Gateway
from app.server.uploads import Uploads
from app.settings import SetupError, whole_number

if sys.platform != "win32":
    import resource

# Each phone in a class keeps a few open.
CONNECTIONS_PER_WORKER = 16_384
# Longer than the minute for which proxies keep a connection, so that none is closed as it is reused.
IDLE_SECONDS = 75
STOP_SECONDS = 3
MOST_DEFAULT_WORKERS = 8
# At Python's 5 ms, one long computation lets only a few hundred other requests a second past.
SWITCH_SECONDS = 0.0005


def run(
    build_app: Callable[[], WSGIApplication], host: str, port: int, ready: Callable[[], None] = lambda: None
) -> None:
    """Serves until Ctrl-C or SIGTERM. Each worker process calls `build_app`, which must be picklable."""
    _allow_many_connections()
    server = Granian(
        "oddsheet",
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=1000 * IDLE_SECONDS),
        websockets=False,
        workers=whole_number("workers", min(os.cpu_count() or 1, MOST_DEFAULT_WORKERS)),
        backlog=4096,
        backpressure=CONNECTIONS_PER_WORKER,
        workers_kill_timeout=STOP_SECONDS,
        respawn_failed_workers=True,
        log_level=LogLevels.error,
    )
    server.on_startup(threading.Thread(target=_when_listening, args=(host, port, ready), daemon=True).start)
    # Granian would take a closed terminal for a request to reload, and live on unseen. nohup still works.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        server.on_startup(partial(signal.signal, signal.SIGHUP, server.signal_handler_interrupt))
    server.serve(target_loader=partial(_start_worker, build_app), wrap_loader=False)


def _when_listening(host: str, port: int, then: Callable[[], None]) -> None:
    while True:
        time.sleep(0.02)
        with suppress(OSError):
            socket.create_connection((network.local_host(host), port)).close()
            break
    then()


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS_PER_WORKER if hard == resource.RLIM_INFINITY else hard
        # A Mac reports no hard limit, and may have one all the same.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _start_worker(build_app: Callable[[], WSGIApplication]) -> Gateway:
    log_to_stderr()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    gateway = Gateway(build_app(), Uploads())
    sys.setswitchinterval(SWITCH_SECONDS)
    # Otherwise each full collection walks every imported module, and all requests wait for it.
    gc.freeze()
    gc.set_threshold(20_000)
    return gateway


def _stop_with_parent() -> None:
    """A worker that outlived a killed parent would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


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
