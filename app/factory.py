"""Builds the web application from its settings."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from flask import Flask
from flask_compress import Compress

from app import web
from app.bayes import limits
from app.settings import Settings
from app.storage.database import Database
from app.web import errors, protection, templating, throttling, visitor

_PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def create_app(settings: Settings) -> Flask:
    """The database must already be migrated."""
    app = Flask("oddsheet", root_path=str(_ROOT))
    app.config.update(
        SECRET_KEY=settings.secret_key,
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.REQUEST_BYTES,
    )
    app.extensions["database"] = Database(settings.database_url)
    app.extensions["settings"] = settings
    Compress(app)
    throttling.install(app, settings)
    for part in (visitor, protection, errors, templating):
        part.install(app)
    for module in iter_modules(web.__path__, "app.web."):
        if blueprint := getattr(import_module(module.name), "bp", None):
            app.register_blueprint(blueprint)
    return app
