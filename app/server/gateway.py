"""Stands between Granian's event loop and a WSGI application.

A request reaches a thread only once its body has arrived, and leaves it before its response is sent.
So a slow connection costs some memory and holds nobody up.

It speaks ASGI because Granian's other interfaces drop a header that is not ASCII. One such cookie
from a neighbouring site would hide the visitor's own, and part them from their worksheets.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from functools import lru_cache
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from app.logs import log_failure
from app.server.lane import Lane
from app.server.uploads import Message, Receive, UploadRefusedError, Uploads

Answer = tuple[int, list[tuple[str, str]], bytes]

_PLAIN = [("content-type", "text/plain; charset=utf-8"), ("cache-control", "no-store")]
_UNPREFIXED = {b"content-type": "CONTENT_TYPE", b"content-length": "CONTENT_LENGTH"}


class Gateway:
    def __init__(self, app: WSGIApplication, uploads: Uploads) -> None:
        self._app, self._uploads = app, uploads
        # Reading goes on while a write waits for the disk.
        self._reads, self._writes = Lane(), Lane()

    async def __call__(
        self, scope: Message, receive: Receive, send: Callable[[Message], Awaitable[None]]
    ) -> None:
        status, headers, body = await self._answer(_environ(scope), receive)
        encoded = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        await send({"type": "http.response.start", "status": status, "headers": encoded})
        await send({"type": "http.response.body", "body": body})

    async def _answer(self, environ: WSGIEnvironment, receive: Receive) -> Answer:
        if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            return await self._in_turn(self._reads, environ)
        try:
            async with self._uploads.received(receive) as (environ["wsgi.input"], size):
                environ["CONTENT_LENGTH"] = str(size)
                environ.pop("HTTP_TRANSFER_ENCODING", None)
                return await self._in_turn(self._writes, environ)
        except UploadRefusedError as error:
            return error.status, _PLAIN, error.text.encode()

    def _in_turn(self, lane: Lane, environ: WSGIEnvironment) -> asyncio.Future[Answer]:
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Answer] = loop.create_future()

        def job() -> None:
            loop.call_soon_threadsafe(answer.set_result, _call(self._app, environ))

        lane.submit(_sender(environ), job)
        return answer


def _call(app: WSGIApplication, environ: WSGIEnvironment) -> Answer:
    started: list[Any] = []
    chunks: list[bytes] = []

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None, /) -> Any:
        started[:] = int(status[:3]), headers
        return chunks.append

    try:
        body = app(environ, start_response)
        try:
            chunks.extend(body)
        finally:
            if hasattr(body, "close"):
                body.close()
    except Exception as error:
        log_failure("A request", error)
        return 500, _PLAIN, b"Something went wrong on our side. Try again in a moment."
    return started[0], started[1], b"".join(chunks)


def _sender(environ: WSGIEnvironment) -> str:
    """Whose turn a request takes. Unverified, so it must decide nothing else."""
    if cookie := environ.get("HTTP_COOKIE"):
        # A renewal changes the time and signature at the end.
        return str(cookie.rsplit(".", 2)[0])
    return f"{environ['REMOTE_ADDR']} {environ.get('HTTP_X_FORWARDED_FOR')}"


def _environ(scope: Message) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": "HTTP/1.1",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, raw in scope["headers"]:
        if key := _key(name):
            value = raw.decode("latin-1")
            environ[key] = (
                f"{environ[key]}{'; ' if name == b'cookie' else ','}{value}" if key in environ else value
            )
    return environ


@lru_cache
def _key(header: bytes) -> str | None:
    # X_Forwarded_For would slip past a proxy and then pass for X-Forwarded-For.
    if b"_" in header:
        return None
    return _UNPREFIXED.get(header) or "HTTP_" + header.decode("latin-1").upper().replace("-", "_")
