"""`oddsheet serve`"""

from contextlib import closing
from functools import partial

import click
from flask import Flask

from app import network
from app.cli._errors import one_line_errors
from app.factory import create_app
from app.server import launch
from app.settings import Settings, server_settings
from app.storage import upkeep
from app.storage.database import Database


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices connect.")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one."
)
@one_line_errors()
def serve(host: str, port: int) -> None:
    """Run the server, creating and migrating its database."""
    settings = server_settings(*launch.free_address(host, port))
    with closing(Database(settings.database_url)) as database:
        database.migrate()
        with database.explained():
            upkeep.tidy(database, settings.purge_days)
    launch.run(partial(_worker_app, settings), settings.host, settings.port, partial(_announce, settings))
    # The last connection to close folds SQLite's write-ahead log into the database, leaving one whole file.
    with closing(Database(settings.database_url)) as database:
        database.is_usable()


def _worker_app(settings: Settings) -> Flask:
    app = create_app(settings)
    upkeep.keep_tidy(app.extensions["database"], settings.purge_days)
    return app


def _announce(settings: Settings) -> None:
    here = network.origin(network.local_host(settings.host), settings.port)
    click.echo(f"Oddsheet is at {here} (Ctrl-C stops it)")
    for origin in network.network_origins(settings.host, settings.port):
        click.echo(f"Phones on this network can use {origin}")
