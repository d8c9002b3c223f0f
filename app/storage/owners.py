"""Which owner a browser belongs to, and the device links that join browsers under one owner."""

import json

from sqlalchemy import Connection, delete, insert, select, update

from app.storage import worksheets as worksheet_store
from app.storage.database import Database
from app.storage.documents import from_document
from app.storage.links import new_token
from app.storage.tables import OWNER_OF_VISITOR, device_links, devices, metadata, worksheets

_OWNER_OF = select(OWNER_OF_VISITOR)


def owner_of(db: Database, visitor: str) -> str:
    with db.read() as connection:
        return str(connection.scalar(_OWNER_OF, {"visitor": visitor}))


def device_token(db: Database, owner_id: str) -> str | None:
    with db.read() as connection:
        return _device_token(connection, owner_id)


def create_device_link(db: Database, owner_id: str) -> None:
    with db.write() as connection:
        if _device_token(connection, owner_id) is None:
            connection.execute(insert(device_links).values(token=new_token(), owner_id=owner_id))


def owner_behind(db: Database, token: str) -> str | None:
    with db.read() as connection:
        link = connection.execute(select(device_links).where(device_links.c.token == token)).first()
    return link.owner_id if link else None


def join(db: Database, visitor: str, owner_id: str, into: str) -> None:
    """Everything the visitor had moves to the other owner, whom the visitor then shares."""
    if owner_id == into:
        return
    with db.write() as connection:
        brought = list(connection.scalars(select(worksheets.c.id).where(worksheets.c.owner_id == owner_id)))
        _move_everything(connection, owner_id, into)
        # The browser that the old owner was named after follows its worksheets.
        if connection.scalar(_OWNER_OF, {"visitor": owner_id}) == owner_id:
            _assign(connection, owner_id, into, brought)
        _assign(connection, visitor, into, brought)


def revoke_device_link(db: Database, visitor: str, owner_id: str) -> None:
    """Only this visitor stays. A device that joined is left with a copy of the worksheets it brought."""
    with db.write() as connection:
        connection.execute(delete(device_links).where(device_links.c.owner_id == owner_id))
        for device in connection.execute(select(devices).where(devices.c.owner_id == owner_id)).all():
            if device.visitor != visitor:
                _part_from(connection, device.visitor, owner_id, json.loads(device.brought))
        # A new owner, because the first device needs no row to reach the one named after it.
        new_owner = new_token()
        _move_everything(connection, owner_id, new_owner)
        _assign(connection, visitor, new_owner, [])


def forget(db: Database, visitor: str) -> None:
    """The visitor's cookie opens nothing from now on, even if someone kept a copy of it."""
    with db.write() as connection:
        _assign(connection, visitor, new_token(), [])


def _device_token(connection: Connection, owner_id: str) -> str | None:
    link = connection.execute(select(device_links).where(device_links.c.owner_id == owner_id)).first()
    return link.token if link else None


def _part_from(connection: Connection, visitor: str, owner_id: str, brought: list[str]) -> None:
    new_owner = new_token()
    _assign(connection, visitor, new_owner, [])
    theirs = select(worksheets.c.document).where(
        worksheets.c.owner_id == owner_id, worksheets.c.id.in_(brought), worksheets.c.deleted_at.is_(None)
    )
    for document in connection.scalars(theirs).all():
        worksheet_store.add(
            connection, worksheet_store.id_for(new_token()), new_owner, from_document(document)
        )


def _assign(connection: Connection, visitor: str, owner_id: str, brought: list[str]) -> None:
    connection.execute(delete(devices).where(devices.c.visitor == visitor))
    connection.execute(
        insert(devices).values(visitor=visitor, owner_id=owner_id, brought=json.dumps(brought))
    )


def _move_everything(connection: Connection, owner_id: str, to: str) -> None:
    for table in metadata.sorted_tables:
        if "owner_id" in table.c:
            connection.execute(update(table).where(table.c.owner_id == owner_id).values(owner_id=to))
