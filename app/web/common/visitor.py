"""Who is asking. The cookie holds a random visitor id and the CSRF secret, and nothing of the work."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, TypeVar, cast

from flask import Flask, Request, current_app, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData, TimedSerializer
from werkzeug import Response

from app.storage import owners
from app.web.common.context import db, is_htmx

View = TypeVar("View", bound=Callable[..., object])

_NAME = "oddsheet"
_LIFETIME = timedelta(days=400)


def cookieless(view: View) -> View:
    """Marks a view that is the same for everyone, and must never set the cookie."""
    view.__dict__["cookieless"] = True
    return view


def visitor() -> str:
    """This browser. It is a digest, so a copy of the database holds nobody's cookie."""
    return hashlib.sha256(session.setdefault("visitor", secrets.token_hex(16)).encode()).hexdigest()[:32]


def owner() -> str:
    """The person: every browser joined by a device link has the same owner."""
    if "owner_id" not in g:
        g.owner_id = owners.owner_of(db(), visitor())
    return str(g.owner_id)


def _renews_cookie() -> bool:
    # A post from another site arrives without the cookie. A new one would orphan the visitor's worksheets.
    if request.method != "GET" or is_htmx() or request.endpoint in (None, "static"):
        return False
    return not hasattr(current_app.view_functions[str(request.endpoint)], "cookieless")


def _welcome() -> None:
    if _renews_cookie():
        session.permanent = True
        visitor()


class _VisitorCookie(SecureCookieSessionInterface):
    def __init__(self) -> None:
        # Every save brings the same cookie, and checking its signature is slow.
        self._opened = lru_cache(maxsize=4_096)(self._open)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        try:
            contents, signed_at = self._opened(app, request.cookies.get(_NAME, ""))
        except BadData:
            return self.session_class()
        return self.session_class(contents if datetime.now(UTC) - signed_at < _LIFETIME else None)

    def _open(self, app: Flask, cookie: str) -> Any:
        return cast(TimedSerializer[str], self.get_signing_serializer(app)).loads(
            cookie, return_timestamp=True
        )

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        forgotten = session.modified and not session
        if _renews_cookie() or forgotten:
            super().save_session(app, session, response)  # type: ignore[arg-type]


def install(app: Flask) -> None:
    app.config.update(
        SESSION_COOKIE_NAME=_NAME,
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=_LIFETIME,
    )
    app.session_interface = _VisitorCookie()
    app.before_request(_welcome)
