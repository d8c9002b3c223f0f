"""View links and edit links, and who has accepted them."""

import secrets
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import delete, insert, select

from app.storage.database import Database
from app.storage.tables import grants, links, worksheets
from app.storage.worksheets import LISTED_COLUMNS, Listed

LinkRole = Literal["view", "edit"]


@dataclass(frozen=True)
class Link:
    token: str
    worksheet_id: str
    role: LinkRole


def new_token() -> str:
    """128 random bits. Hex survives chat apps that trim a trailing dash or underscore."""
    return secrets.token_hex(16)


def create(db: Database, worksheet_id: str, role: LinkRole) -> None:
    with db.write() as connection:
        query = select(links.c.token).where(links.c.worksheet_id == worksheet_id, links.c.role == role)
        if connection.scalar(query) is None:
            connection.execute(insert(links).values(token=new_token(), worksheet_id=worksheet_id, role=role))


def revoke(db: Database, worksheet_id: str, role: LinkRole) -> None:
    with db.write() as connection:
        connection.execute(delete(links).where(links.c.worksheet_id == worksheet_id, links.c.role == role))


def find(db: Database, token: str, role: LinkRole) -> Link | None:
    with db.read() as connection:
        row = connection.execute(select(links).where(links.c.token == token, links.c.role == role)).first()
    return Link(*row) if row else None


def tokens_of(db: Database, worksheet_id: str) -> dict[LinkRole, str]:
    with db.read() as connection:
        rows = connection.execute(select(links).where(links.c.worksheet_id == worksheet_id))
        return {row.role: row.token for row in rows}


def accept(db: Database, owner_id: str, link: Link) -> None:
    held = select(grants.c.id).where(grants.c.owner_id == owner_id, grants.c.token == link.token)
    live = select(links.c.token).where(links.c.token == link.token)
    with db.write() as connection:
        if connection.scalar(live) and connection.scalar(held) is None:
            connection.execute(insert(grants).values(id=new_token(), owner_id=owner_id, token=link.token))


def roles_held(db: Database, owner_id: str, worksheet_id: str) -> set[LinkRole]:
    query = (
        select(links.c.role)
        .join(grants)
        .where(grants.c.owner_id == owner_id, links.c.worksheet_id == worksheet_id)
    )
    with db.read() as connection:
        return set(connection.scalars(query))


def shared_with(db: Database, owner_id: str) -> list[Listed]:
    """Other people's worksheets that this owner has opened through a link that still works."""
    query = (
        select(*LISTED_COLUMNS)
        .select_from(grants.join(links).join(worksheets))
        .where(grants.c.owner_id == owner_id, worksheets.c.owner_id != owner_id)
        .distinct()
        .order_by(worksheets.c.updated_at.desc())
    )
    with db.read() as connection:
        return [Listed(*row) for row in connection.execute(query)]


def shared_ids(db: Database, owner_id: str) -> set[str]:
    """Which of this owner's worksheets have a live link."""
    query = select(links.c.worksheet_id).join(worksheets).where(worksheets.c.owner_id == owner_id)
    with db.read() as connection:
        return set(connection.scalars(query))
