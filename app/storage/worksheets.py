"""Storing worksheets. Every write is one pure edit, applied under compare-and-swap on the revision."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from app.bayes.editing.draft import Draft, Margin
from app.bayes.worksheet import Worksheet
from app.storage import history
from app.storage.database import Database
from app.storage.documents import column_text, from_document, to_document
from app.storage.tables import OWNER_OF_VISITOR, links, worksheets

ID_CHARACTERS = 20
RESTORABLE_DAYS = 30
SUBTITLE_CHARACTERS = 140

_LOAD = select(worksheets).where(worksheets.c.id == bindparam("id"), worksheets.c.deleted_at.is_(None))
_LOAD_FOR = _LOAD.add_columns(OWNER_OF_VISITOR.label("visitor_owner"))
_SWAP = update(worksheets).where(
    worksheets.c.id == bindparam("target"),
    worksheets.c.revision == bindparam("expected"),
    worksheets.c.deleted_at.is_(None),
)


class WorksheetGoneError(Exception):
    """The worksheet was deleted while it was being edited."""


@dataclass(frozen=True)
class Stored:
    id: str
    owner_id: str
    revision: int
    draft: Draft
    updated_at: float
    source_key: str | None
    exercise_id: str | None
    last_tab: str
    versioned_at: float


@dataclass(frozen=True)
class Listed:
    id: str
    title: str
    subtitle: str
    updated_at: float
    deleted_at: float | None
    exercise_id: str | None


LISTED_COLUMNS = [worksheets.c[name] for name in Listed.__annotations__]


def id_for(seed: str) -> str:
    """The same seed gives the same id, which is how a repeated request finds its first result."""
    return hashlib.sha256(seed.encode()).hexdigest()[:ID_CHARACTERS]


def create(db: Database, id_: str, owner_id: str, sheet: Worksheet, *, source_key: str | None = None) -> None:
    with db.write(about=id_) as connection:
        add(connection, id_, owner_id, sheet, source_key=source_key)


def create_many(db: Database, owner_id: str, sheets: Iterable[tuple[str, Worksheet]]) -> None:
    with db.write() as connection:
        for id_, sheet in sheets:
            add(connection, id_, owner_id, sheet)


def add(connection: Connection, id_: str, owner_id: str, sheet: Worksheet, **columns: str | None) -> None:
    """Does nothing if the id exists, so that a double click makes one worksheet."""
    if connection.scalar(select(worksheets.c.id).where(worksheets.c.id == id_)) is None:
        now = time.time()
        start = {"id": id_, "owner_id": owner_id, "revision": 1, "last_tab": "", "versioned_at": now}
        connection.execute(insert(worksheets), start | columns | _content(Draft(sheet=sheet), now))


def load(db: Database, id_: str) -> Stored | None:
    with db.read() as connection:
        row = connection.execute(_LOAD, {"id": id_}).first()
    return _stored(row) if row else None


def load_for(db: Database, id_: str, visitor: str) -> tuple[Stored, str] | None:
    """With the owner that the visitor is, in the same query, since every save needs both."""
    with db.read() as connection:
        row = connection.execute(_LOAD_FOR, {"id": id_, "visitor": visitor}).first()
    return (_stored(row), row.visitor_owner) if row else None


def edit(db: Database, stored: Stored, change: Callable[[Draft], Draft], tab: str = "") -> Stored:
    """Applies the change to the latest revision, again if another write got in first."""
    while (draft := change(stored.draft)) != stored.draft:
        if saved := _swap(db, stored, draft, tab):
            return saved
        if (latest := load(db, stored.id)) is None:
            raise WorksheetGoneError
        stored = latest
    return stored


def listing(db: Database, owner_id: str) -> list[Listed]:
    """The owner's worksheets, newest first, with those that can still be restored."""
    query = select(*LISTED_COLUMNS).where(
        worksheets.c.owner_id == owner_id,
        worksheets.c.deleted_at.is_(None) | (worksheets.c.deleted_at > _restorable_since()),
    )
    with db.read() as connection:
        return [Listed(*row) for row in connection.execute(query.order_by(worksheets.c.updated_at.desc()))]


def owned_sheets(db: Database, owner_id: str) -> Iterator[Worksheet]:
    """Parsed one at a time, since a worksheet takes many times the memory of its text."""
    query = select(worksheets.c.document).where(
        worksheets.c.owner_id == owner_id, worksheets.c.deleted_at.is_(None)
    )
    with db.read() as connection:
        return map(from_document, connection.scalars(query.order_by(worksheets.c.updated_at)).all())


def mark_deleted(db: Database, id_: str) -> None:
    """Its links end here, and restoring it does not bring them back."""
    with db.write() as connection:
        connection.execute(update(worksheets).where(worksheets.c.id == id_).values(deleted_at=time.time()))
        connection.execute(delete(links).where(links.c.worksheet_id == id_))


def restore(db: Database, owner_id: str, id_: str) -> bool:
    with db.write() as connection:
        statement = update(worksheets).where(
            worksheets.c.id == id_,
            worksheets.c.owner_id == owner_id,
            worksheets.c.deleted_at.is_(None) | (worksheets.c.deleted_at > _restorable_since()),
        )
        return connection.execute(statement.values(deleted_at=None)).rowcount > 0


def erase(db: Database, owner_id: str, id_: str) -> bool:
    statement = delete(worksheets).where(
        worksheets.c.id == id_, worksheets.c.owner_id == owner_id, worksheets.c.deleted_at.is_not(None)
    )
    with db.write() as connection:
        return connection.execute(statement).rowcount > 0


def erase_expired(db: Database) -> None:
    """Finishes the deletions that can no longer be undone."""
    with db.write() as connection:
        connection.execute(delete(worksheets).where(worksheets.c.deleted_at <= _restorable_since()))


def _swap(db: Database, stored: Stored, draft: Draft, tab: str) -> Stored | None:
    now = time.time()
    saved = replace(stored, revision=stored.revision + 1, draft=draft, updated_at=now)
    is_new_visit = not tab or tab != stored.last_tab or now - stored.versioned_at > history.INTERVAL_SECONDS
    # An exercise has no history page, and a class's saves are many.
    keep_version = is_new_visit and not stored.exercise_id and draft.sheet != stored.draft.sheet
    if keep_version:
        saved = replace(saved, last_tab=tab, versioned_at=now)
    values = _content(draft, now) | {
        "target": stored.id,
        "expected": stored.revision,
        "revision": saved.revision,
        "last_tab": saved.last_tab,
        "versioned_at": saved.versioned_at,
    }
    with db.write(about=stored.id) as connection:
        if not connection.execute(_SWAP, values).rowcount:
            return None
        if keep_version:
            history.keep(
                connection, stored.id, stored.revision, stored.updated_at, stored.draft.sheet, draft.sheet
            )
    return saved


def _content(draft: Draft, now: float) -> dict[str, object]:
    subtitle = "An estimate" if draft.sheet.is_estimate else " · ".join(draft.sheet.names)
    if len(subtitle) > SUBTITLE_CHARACTERS:
        subtitle = subtitle[:SUBTITLE_CHARACTERS] + "…"
    return {
        "title": column_text(draft.sheet.title),
        "subtitle": column_text(subtitle),
        "updated_at": now,
        "margin": draft.margin.model_dump_json(),
        "document": to_document(draft.sheet),
    }


def _stored(row: Row[Any]) -> Stored:
    draft = Draft(sheet=from_document(row.document), margin=Margin.model_validate_json(row.margin))
    return Stored(
        row.id,
        row.owner_id,
        row.revision,
        draft,
        row.updated_at,
        row.source_key,
        row.exercise_id,
        row.last_tab,
        row.versioned_at,
    )


def _restorable_since() -> float:
    return time.time() - RESTORABLE_DAYS * 86_400
