"""Where the server stands: whether it is well, and how other devices reach it."""

from flask import Blueprint, current_app
from flask.typing import ResponseReturnValue

from app import network
from app.settings import Settings
from app.web.common.context import db
from app.web.common.visitor import cookieless

bp = Blueprint("hosting", __name__)


def settings() -> Settings:
    chosen: Settings = current_app.extensions["settings"]
    return chosen


def listens_only_on_loopback() -> bool:
    """Behind a proxy that is no obstacle to a phone, so it does not count."""
    return network.is_loopback(settings().host) and not settings().proxies


def phone_origins() -> list[str]:
    """Such as `http://192.168.1.20:8000`, the likeliest first. None behind a proxy, which has its own."""
    return [] if settings().proxies else network.network_origins(settings().host, settings().port)


@bp.get("/healthz")
@cookieless
def healthz() -> ResponseReturnValue:
    text, status = ("ok\n", 200) if db().is_usable() else ("The database is not usable.\n", 503)
    return text, status, {"Content-Type": "text/plain"}
