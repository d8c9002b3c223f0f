"""Who is asking. The cookie holds a random visitor id and the CSRF secret, and nothing of the work."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from flask import Flask, current_app, g, request, session
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from werkzeug import Response

from app.storage import owners
from app.web.common.context import db, is_htmx

View = TypeVar("View", bound=Callable[..., object])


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
        SESSION_COOKIE_NAME="oddsheet",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
    )
    app.session_interface = _VisitorCookie()
    app.before_request(_welcome)
