"""What every view can reach."""

from flask import current_app, redirect, request
from werkzeug import Response

from app.storage.database import Database


def db() -> Database:
    database: Database = current_app.extensions["database"]
    return database


def is_htmx() -> bool:
    return "HX-Request" in request.headers


def see(url: str) -> Response:
    """The answer to a post, so that Back and Reload never post again."""
    return redirect(url, 303)
