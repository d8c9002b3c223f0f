"""SQLite, set up so that a commit is durable and concurrent writers neither corrupt it nor starve."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.pool import ConnectionPoolEntry

if sys.platform != "win32":
    import fcntl

# pysqlite3 brings a current SQLite, on the platforms that it has wheels for.
driver: Any = import_module("pysqlite3.dbapi2" if find_spec("pysqlite3") else "sqlite3")
# Before this version, concurrent writers can corrupt a database in WAL mode.
FIRST_SAFE_WAL = (3, 51, 3)
BUSY_SECONDS = 30


class Sqlite:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)),
            module=driver,
            creator=self._connect,
            hide_parameters=True,
            # The connection used last has the warmest cache.
            pool_use_lifo=True,
            max_overflow=-1,
        )
        event.listen(self.engine, "connect", self._note_file)
        self._thread_turn = threading.Lock()

    @contextmanager
    def write(self, about: str | None) -> Iterator[Connection]:
        """SQLite makes a waiting writer sleep and try again, so under load some never get in. These queue."""
        with self._thread_turn, self._process_turn(), self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            # SQLite goes on writing to a file that was deleted or replaced, and all of that would be lost.
            if connection.info["file"] != self.path.stat().st_ino:
                connection.invalidate()
                raise OSError("The database file was replaced while in use")

    def create(self) -> None:
        """Only its owner may read it, and SQLite gives its journals the same permissions."""
        if not self.path.exists():
            self.path.touch(0o600)

    def forget_erased(self) -> None:
        """Erased text is overwritten in the database, but the write-ahead log keeps earlier copies."""
        with self._thread_turn, self._process_turn(), self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _connect(self) -> Any:
        # In this mode a missing file is an error, and not the start of an empty database.
        address = f"{self.path.absolute().as_uri()}?mode=rw"
        connection = driver.connect(
            address, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        try:
            _configure(connection)
        except driver.Error:
            connection.close()
            raise
        return connection

    def _note_file(self, _: object, record: ConnectionPoolEntry) -> None:
        record.info["file"] = self.path.stat().st_ino

    @contextmanager
    def _process_turn(self) -> Iterator[None]:
        """The lock is on the folder, which makes no file. Closing it, or dying, passes the turn on."""
        if sys.platform == "win32":
            # There the server is one process.
            yield
            return
        folder = os.open(self.path.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)


def _configure(connection: Any) -> None:
    # EXTRA is FULL, and also makes the removal of a rollback journal durable.
    journal, synchronous = (
        ("WAL", "FULL") if driver.sqlite_version_info >= FIRST_SAFE_WAL else ("DELETE", "EXTRA")
    )
    for pragma in (
        f"journal_mode={journal}",
        f"synchronous={synchronous}",
        # A Mac's plain fsync leaves the data in the drive's cache.
        "fullfsync=ON",
        "foreign_keys=ON",
        "secure_delete=ON",
        "journal_size_limit=16000000",
    ):
        connection.execute(f"PRAGMA {pragma}")
