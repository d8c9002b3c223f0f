"""Connections, transactions and migrations, for SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from app.settings import SetupError
from app.storage.postgres import Postgres
from app.storage.sqlite import Sqlite


class Database:
    def __init__(self, url: str, name: str = "") -> None:
        self.backend = _backend(url)
        self.engine = self.backend.engine
        # Not the whole URL, which may hold a password.
        self._name = name or self.engine.url.database

    def read(self) -> Connection:
        return self.engine.connect()

    def write(self, about: str | None = None) -> AbstractContextManager[Connection]:
        """A transaction that is durable once the block ends. No other write runs meanwhile.

        A frequent write can name the one thing it is `about`, such as a worksheet's id.
        PostgreSQL then runs it alongside writes that are about other things.
        """
        return self.backend.write(about)

    def migrate(self) -> None:
        """Servers that start together take turns, and all but the first find nothing to do."""
        config = migration_config()
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        with self.explained():
            if isinstance(self.backend, Sqlite):
                self.backend.create()
            with self.write() as connection:
                if set(MigrationContext.configure(connection).get_current_heads()) - known:
                    raise SetupError(f"{self} was written by a newer Oddsheet. Upgrade this one to open it.")
                config.attributes["connection"] = connection
                command.upgrade(config, "head")

    @contextmanager
    def explained(self) -> Iterator[None]:
        """For the command line, where a failure is one line."""
        try:
            yield
        except (DBAPIError, OSError) as error:
            # PostgreSQL goes on to quote the values that it refused.
            reason = str(getattr(error, "orig", error)).partition("\n")[0]
            raise SetupError(f"{self} can't be used ({reason}).") from None

    def is_usable(self) -> bool:
        try:
            with self.read() as connection:
                migrated = connection.exec_driver_sql("SELECT 1 FROM alembic_version").first() is not None
        except SQLAlchemyError:
            return False
        return migrated and (isinstance(self.backend, Postgres) or self.backend.path.exists())

    def close(self) -> None:
        self.engine.dispose()

    def __str__(self) -> str:
        return f"The database {self._name}"


def migration_config() -> Config:
    config = Config()
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config


def _backend(url: str) -> Sqlite | Postgres:
    if url.startswith("sqlite:///"):
        # Not parsed as a URL, since a folder's name may hold ? or %.
        return Sqlite(Path(url.removeprefix("sqlite:///")))
    try:
        if url.startswith(("postgres://", "postgresql://", "postgresql+psycopg://")):
            return Postgres(make_url(url))
    except (ArgumentError, ValueError):
        pass
    raise SetupError("A database URL must look like postgresql://user:password@host/name.")
