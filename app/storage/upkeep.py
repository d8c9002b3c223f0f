"""Erases what was deleted long enough ago and, if the operator asks, what has long gone unchanged."""

import threading
import time

from sqlalchemy import Table, delete, select

from app.logs import log_failure
from app.storage import class_tables, classes, tables, worksheets
from app.storage.database import Database
from app.storage.sqlite import Sqlite

INTERVAL_SECONDS = 3_600
# Saves get a turn between batches.
BATCH_ROWS = 100


def tidy(db: Database, purge_days: int) -> None:
    worksheets.erase_expired(db)
    if purge_days:
        _purge(db, time.time() - purge_days * 86_400)
    if isinstance(db.backend, Sqlite):
        db.backend.forget_erased()


def keep_tidy(db: Database, purge_days: int) -> None:
    def repeat() -> None:
        while True:
            time.sleep(INTERVAL_SECONDS)
            try:
                tidy(db, purge_days)
            except Exception as error:
                log_failure("Tidying the database", error)

    threading.Thread(target=repeat, daemon=True).start()


def _purge(db: Database, before: float) -> None:
    """Whatever belongs to a class or a worksheet goes with it, by cascade."""
    for id_ in _unchanged(db, class_tables.classes, before):
        classes.erase(db, id_)
    table = tables.worksheets
    ids = _unchanged(db, table, before)
    for start in range(0, len(ids), BATCH_ROWS):
        batch = table.c.id.in_(ids[start : start + BATCH_ROWS])
        with db.write() as connection:
            connection.execute(delete(table).where(batch, table.c.updated_at < before))


def _unchanged(db: Database, table: Table, since: float) -> list[str]:
    with db.read() as connection:
        return list(connection.scalars(select(table.c.id).where(table.c.updated_at < since)))
