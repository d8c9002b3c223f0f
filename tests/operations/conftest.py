import os

import pytest
from click.testing import CliRunner

from app.cli import main
from tests.support.remote import QuickServer


@pytest.fixture
def server(tmp_path):
    with QuickServer(tmp_path / "data") as running:
        yield running


@pytest.fixture
def oddsheet(tmp_path):
    """Runs a command that ends by itself. Keywords are environment variables without their prefix."""

    def run(*arguments, **settings):
        cleared = dict.fromkeys(name for name in os.environ if name.startswith("ODDSHEET_"))
        given = {
            f"ODDSHEET_{name.upper()}": str(value)
            for name, value in ({"data": tmp_path / "data"} | settings).items()
        }
        return CliRunner().invoke(
            main, list(map(str, arguments)), env=cleared | given, catch_exceptions=False
        )

    return run


@pytest.fixture
def refusal(oddsheet):
    """The one line with which a command fails."""

    def run(*arguments, **settings):
        result = oddsheet(*arguments, **settings)
        assert result.exit_code == 1
        (line,) = result.output.splitlines()
        return line

    return run
