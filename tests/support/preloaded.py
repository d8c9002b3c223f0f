"""What each `QuickServer` would otherwise spend its first seconds importing and compiling."""

import tempfile
from importlib import import_module

from flask import Flask
from jinja2 import FileSystemBytecodeCache

import_module("app.cli.serve")
import_module("tests.support.remote")

_templates = tempfile.TemporaryDirectory()
Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(_templates.name)}
