"""Erases what was deleted long enough ago and, if the operator asks, what has long gone unchanged."""

import threading
import time

from sqlalchemy import Table, delete, select

from app.logs import log_failure
from app.storage import worksheets
from app.storage.database import Database
from app.storage.schema import whole_schema
from app.storage.sqlite import Sqlite

INTERVAL_SECONDS = 3_600
# Saves get a turn between batches.
BATCH_ROWS = 100


def tidy(db: Database, purge_days: int) -> None:
    worksheets.erase_expired(db)
    if purge_days:
        # Whatever belongs to a row goes with it, by cascade.
        for table in whole_schema().sorted_tables:
            if "updated_at" in table.c and not table.foreign_keys:
                _purge(db, table, time.time() - purge_days * 86_400)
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


def _purge(db: Database, table: Table, before: float) -> None:
    old = table.c.updated_at < before
    with db.read() as connection:
        ids = connection.scalars(select(table.c.id).where(old)).all()
    for start in range(0, len(ids), BATCH_ROWS):
        with db.write() as connection:
            connection.execute(delete(table).where(table.c.id.in_(ids[start : start + BATCH_ROWS]), old))
