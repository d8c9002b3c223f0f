"""CSRF protection and the headers that every response carries."""

from flask import Flask, Response, request
from flask_wtf import CSRFProtect

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; object-src 'none'"
_FRAMED = "sharing.embed"
_PUBLIC = {"home.home", "home.examples", "guide.guide"}


def _add_headers(response: Response) -> Response:
    headers = response.headers
    framing = "" if request.endpoint == _FRAMED else "; frame-ancestors 'none'"
    headers.setdefault("Content-Security-Policy", _POLICY + framing)
    headers["X-Content-Type-Options"] = "nosniff"
    # Not no-referrer: over HTTPS the CSRF check needs to see our own address.
    headers["Referrer-Policy"] = "same-origin"
    if request.endpoint != "static":
        headers["Cache-Control"] = "no-store"
        if request.endpoint not in _PUBLIC:
            headers["X-Robots-Tag"] = "noindex"
    return response


def install(app: Flask) -> None:
    # Tokens would otherwise expire after an hour, in the middle of a lesson.
    app.config["WTF_CSRF_TIME_LIMIT"] = None
    CSRFProtect(app)
    app.after_request(_add_headers)
