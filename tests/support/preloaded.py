"""What each `QuickServer` would otherwise spend its first seconds importing."""

from importlib import import_module

from app.factory import import_blueprints

import_module("app.cli.serve")
import_module("tests.support.remote")
import_blueprints()
