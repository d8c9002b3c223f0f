"""A PostgreSQL server of the tests' own, in a temporary folder, on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import count
from pathlib import Path

import psycopg
import pytest

from app.storage.database import Database
from app.storage.tables import metadata
from tests.support.server import free_port


def _programs():
    """Debian keeps the server's programs off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    return Path(found[0]).parent if found[0] else pytest.skip("PostgreSQL is not installed")


class Postgres:
    def __init__(self, folder):
        self.folder, self.port, self._numbers = folder, free_port(), count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=tests", "--encoding=UTF8", "--locale=C")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--options", options, "--log", self.folder / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def url(self, name):
        return f"postgresql://tests@127.0.0.1:{self.port}/{name}"

    def new_database(self, template="migrated"):
        """Its URL. With the template `template0` it has no tables."""
        return self._create(f"test{next(self._numbers)}", template)

    def emptied_database(self):
        """The same one for each test, since making and removing a database means hundreds of files."""
        with psycopg.connect(self._reused) as connection:
            connection.execute("".join(f"DELETE FROM {table};" for table in reversed(metadata.sorted_tables)))
            connection.execute("UPDATE alembic_version SET version_num = %s", [self._version])
        return self._reused

    @cached_property
    def _reused(self):
        url = self.new_database()
        with psycopg.connect(url) as connection:
            (self._version,) = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        return url

    def _create(self, name, template):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [_programs() / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    @classmethod
    @contextmanager
    def running(cls):
        with tempfile.TemporaryDirectory() as folder:
            server = cls(Path(folder))
            server.start()
            try:
                with closing(Database(server._create("migrated", "template0"))) as database:
                    database.migrate()
                yield server
            finally:
                server.stop()
