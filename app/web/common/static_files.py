"""Static files, compressed once and answered from memory, since a whole class asks for them at once."""

import gzip
from collections.abc import Callable, Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import brotli
from werkzeug import Response
from werkzeug.http import parse_accept_header

_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {"br": brotli.compress, "gzip": gzip.compress}
# One file has many spellings, such as a/../b, so the memory needs a bound.
_MOST_REMEMBERED = 300


class RememberedStaticFiles:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._files: dict[tuple[str, str | None], Response] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET" or not environ["PATH_INFO"].startswith("/static/"):
            return self._app(environ, start_response)
        encoding = parse_accept_header(environ.get("HTTP_ACCEPT_ENCODING")).best_match(_COMPRESSORS)
        key = environ["PATH_INFO"], encoding
        if (response := self._files.get(key)) is None:
            response = Response.from_app(self._app, environ | {"HTTP_ACCEPT_ENCODING": ""}, buffered=True)
            if response.status_code == 200 and len(self._files) < _MOST_REMEMBERED:
                self._files[key] = _lasting(response, encoding)
        start_response(response.status, response.headers.to_wsgi_list())
        return [response.get_data()]


def _lasting(response: Response, encoding: str | None) -> Response:
    # Each address names its file's version, so a browser never needs to ask whether it changed.
    for header in ("Date", "Expires", "ETag", "Last-Modified", "Accept-Ranges"):
        response.headers.remove(header)
    response.cache_control.immutable = True
    if encoding and not str(response.mimetype).endswith(("woff2", "png")):
        response.set_data(_COMPRESSORS[encoding](response.get_data()))
        response.content_encoding = encoding
    return response
