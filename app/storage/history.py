"""Earlier versions of a worksheet: one before each visit's first change, at a bounded cost."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from app.bayes.changes import describe_change
from app.bayes.worksheet import Worksheet
from app.storage.database import Database
from app.storage.documents import column_text, from_document, to_document
from app.storage.tables import versions

# A long sitting on one page leaves a version this often.
INTERVAL_SECONDS = 300
VERSIONS_KEPT = 50
NEWEST_ALWAYS_KEPT = 15


@dataclass(frozen=True)
class Version:
    revision: int
    saved_at: float
    # What was changed next, which is how people look for a version.
    summary: str


def keep(
    connection: Connection,
    worksheet_id: str,
    revision: int,
    saved_at: float,
    sheet: Worksheet,
    then: Worksheet,
) -> None:
    version = {"worksheet_id": worksheet_id, "revision": revision, "saved_at": saved_at}
    content = {"summary": column_text(describe_change(sheet, then)), "document": to_document(sheet)}
    connection.execute(insert(versions), version | content)
    kept = _versions(connection, worksheet_id)
    if len(kept) > VERSIONS_KEPT:
        spare = versions.c.revision == _least_missed(kept).revision
        connection.execute(delete(versions).where(versions.c.worksheet_id == worksheet_id, spare))


def listing(db: Database, worksheet_id: str) -> list[Version]:
    with db.read() as connection:
        return _versions(connection, worksheet_id)


def load(db: Database, worksheet_id: str, revision: int) -> Worksheet | None:
    query = select(versions.c.document).where(
        versions.c.worksheet_id == worksheet_id, versions.c.revision == revision
    )
    with db.read() as connection:
        document = connection.scalar(query)
    return from_document(document) if document else None


def _versions(connection: Connection, worksheet_id: str) -> list[Version]:
    query = select(versions.c.revision, versions.c.saved_at, versions.c.summary).where(
        versions.c.worksheet_id == worksheet_id
    )
    return [Version(*row) for row in connection.execute(query.order_by(versions.c.revision.desc()))]


def _least_missed(newest_first: list[Version]) -> Version:
    """The one that stood for the shortest time, given its age. So a day's last state outlasts its drafts."""
    latest = newest_first[0].saved_at

    def worth(index: int) -> float:
        saved_at = newest_first[index].saved_at
        return (newest_first[index - 1].saved_at - saved_at) / (latest - saved_at + 1)

    return newest_first[min(range(NEWEST_ALWAYS_KEPT, len(newest_first) - 1), key=worth)]
