"""One line for each request, and a traceback for each failure, with no token or typed text in either."""

import time
from types import TracebackType

from flask import Flask, Response, g, request

from app.logs import log, log_failure

# Shorter parts of an address are words such as "view", which a message may well use.
_SHORTEST_SECRET = 6


class DiscreetFlask(Flask):
    def log_exception(
        self, exc_info: tuple[type, BaseException, TracebackType] | tuple[None, None, None]
    ) -> None:
        """Flask's own would write the path."""
        sent = map(str, (*(request.view_args or {}).values(), *request.args.values()))
        if error := exc_info[1]:
            log_failure(_route(), error, [text for text in sent if len(text) >= _SHORTEST_SECRET])


def _route() -> str:
    return f"{request.method} {request.url_rule or '(no route)'}"


def _start() -> None:
    g.started = time.perf_counter()


def _finish(response: Response) -> Response:
    # A flood would fill the disk with its refusals, and a monitor with its checks.
    if response.status_code != 429 and (request.endpoint, response.status_code) != ("hosting.healthz", 200):
        log.info("%s %d %.1f ms", _route(), response.status_code, 1000 * (time.perf_counter() - g.started))
    return response


def install(app: Flask) -> None:
    """Call first, so that the time covers every other hook."""
    app.before_request(_start)
    app.after_request(_finish)
