"""Backups of SQLite, and restoring one into SQLite or PostgreSQL."""

import os
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select

from app.settings import SetupError
from app.storage.database import Database
from app.storage.sqlite import driver
from app.storage.tables import metadata

_SQLITE_HEADER = b"SQLite format 3\0"
_BATCH_ROWS = 200


def back_up(source: Path, target: Path) -> None:
    """The target appears whole or not at all. It may replace an earlier backup, and nothing else."""
    try:
        if target.exists() and (target.samefile(source) or not _is_sqlite(target)):
            raise SetupError(f"{target} exists and is not an earlier backup. Choose another name.")
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            _snapshot(source, Path(folder)).replace(target)
    except OSError as error:
        raise SetupError(f"Can't write {target} ({error.strerror}).") from None


def restore(source: Path, target: Database, *, replace: bool = False) -> None:
    """In one transaction, so a failure changes nothing. A backup from an earlier version is upgraded."""
    with tempfile.TemporaryDirectory() as folder:
        copy = _snapshot(source, Path(folder))
        with closing(Database(f"sqlite:///{copy}", name=str(source))) as origin:
            origin.migrate()
            target.migrate()
            with target.explained(), origin.read() as reading, target.write() as writing:
                if not replace and _holds_anything(writing):
                    raise SetupError(f"{target} is not empty. Add --replace to erase what it holds.")
                _copy_rows(reading, writing)


def _snapshot(source: Path, folder: Path) -> Path:
    """One moment of the database, however many writes go on meanwhile, without its erased pages."""
    copy = folder / "copy.sqlite3"
    copy.touch(0o600)
    try:
        with closing(
            driver.connect(f"{source.absolute().as_uri()}?mode=ro", timeout=30, uri=True)
        ) as reading:
            reading.execute("SELECT 1 FROM alembic_version, worksheets LIMIT 1").fetchall()
            reading.execute("VACUUM INTO ?", (str(copy),))
    except driver.Error as error:
        raise SetupError(f"Can't copy an Oddsheet database from {source} ({error}).") from None
    with copy.open("r+b") as written:
        os.fsync(written.fileno())
    return copy


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) in (_SQLITE_HEADER, b"")


def _holds_anything(connection: Connection) -> bool:
    return any(connection.execute(select(table).limit(1)).first() for table in metadata.sorted_tables)


def _copy_rows(reading: Connection, writing: Connection) -> None:
    tables = metadata.sorted_tables
    for table in reversed(tables):
        writing.execute(delete(table))
    for table in tables:
        for rows in reading.execute(select(table)).mappings().partitions(_BATCH_ROWS):
            writing.execute(insert(table), [dict(row) for row in rows])
