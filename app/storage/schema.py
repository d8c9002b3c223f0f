"""Every table, for the work that treats them all alike."""

from importlib import import_module
from pkgutil import iter_modules

from sqlalchemy import MetaData

from app import storage
from app.storage.tables import metadata


def whole_schema() -> MetaData:
    """A table joins the metadata when its module is imported."""
    for module in iter_modules(storage.__path__, "app.storage."):
        if module.name.endswith("tables"):
            import_module(module.name)
    return metadata
