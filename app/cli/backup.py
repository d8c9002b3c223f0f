"""`oddsheet backup`"""

import os
from pathlib import Path

import click

from app.cli._errors import one_line_errors
from app.settings import SetupError, data_folder, database_file
from app.storage import copying


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@one_line_errors()
def backup(file: Path) -> None:
    """Copy the SQLite database to FILE, even while the server runs."""
    if os.environ.get("ODDSHEET_DATABASE_URL"):
        raise SetupError("ODDSHEET_DATABASE_URL is set. Back up PostgreSQL with its own pg_dump.")
    copying.back_up(database_file(), file)
    key = "ODDSHEET_SECRET_KEY" if os.environ.get("ODDSHEET_SECRET_KEY") else data_folder() / "secret-key"
    click.echo(f"Wrote {file}. Keep {key} too: without it, browsers lose their worksheets.")
