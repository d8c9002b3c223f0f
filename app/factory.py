"""Builds the web application from its settings."""

from pathlib import Path
from wsgiref.types import WSGIApplication

from flask import Flask
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from app.bayes import limits
from app.settings import Settings
from app.storage.database import Database
from app.web.blueprints import BLUEPRINTS
from app.web.common import errors, protection, request_log, templating, throttling, visitor
from app.web.common.static_files import RememberedStaticFiles

_PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def create_app(settings: Settings) -> Flask:
    """The database must already be migrated."""
    app = request_log.DiscreetFlask("oddsheet", root_path=str(_ROOT))
    app.config.update(
        SECRET_KEY=settings.secret_key,
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.REQUEST_BYTES,
        COMPRESS_ZSTD_LEVEL=1,
    )
    app.extensions["database"] = Database(settings.database_url)
    app.extensions["settings"] = settings
    if settings.request_log:
        request_log.install(app)
    Compress(app)
    throttling.install(app, settings)
    for part in (visitor, protection, errors, templating):
        part.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    app.wsgi_app = _behind_proxies(RememberedStaticFiles(app.wsgi_app), settings.proxies)  # type: ignore[method-assign, assignment]
    return app


def _behind_proxies(app: WSGIApplication, proxies: int) -> WSGIApplication:
    """Each proxy adds to X-Forwarded-For, and the nearest one has the last word on the rest."""
    return ProxyFix(app, x_for=proxies, x_proto=1, x_host=1, x_prefix=1) if proxies else app
