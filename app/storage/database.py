"""Connections, transactions and migrations, for SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pysqlite3
from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, create_engine, event
from sqlalchemy.exc import SQLAlchemyError


class Database:
    def __init__(self, url: str) -> None:
        self.engine = create_engine(url, module=pysqlite3.dbapi2, connect_args={"timeout": 30})
        event.listen(self.engine, "connect", _configure_sqlite)

    def read(self) -> Connection:
        return self.engine.connect()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that is durable once the block ends."""
        with self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).with_name("migrations")))
        with self.write() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    def is_usable(self) -> bool:
        try:
            with self.read() as connection:
                return connection.exec_driver_sql("SELECT 1 FROM alembic_version").first() is not None
        except SQLAlchemyError:
            return False

    def close(self) -> None:
        self.engine.dispose()


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
