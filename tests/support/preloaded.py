"""What each `QuickServer` would otherwise spend its first seconds importing."""

from importlib import import_module

from app.factory import create_app
from app.settings import Settings

for name in ("app.cli.serve", "tests.support.remote"):
    import_module(name)
# Finds every blueprint. It never connects to its database.
create_app(Settings(database_url="sqlite:///unused", secret_key="unused"))
