"""`oddsheet restore`"""

from contextlib import closing
from pathlib import Path

import click

from app.cli._errors import one_line_errors
from app.settings import database_url
from app.storage import copying
from app.storage.database import Database


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Erase what the database holds now.")
@one_line_errors()
def restore(file: Path, replace: bool) -> None:
    """Load a backup, into SQLite or PostgreSQL.

    With ODDSHEET_DATABASE_URL set, this moves a SQLite installation to PostgreSQL.
    """
    with closing(Database(database_url())) as database:
        copying.restore(file, database, replace=replace)
        click.echo(f"{database} now holds everything in {file}.")
