"""The tables behind worksheets. Times are seconds since the epoch.

When two devices are joined, rows move to the shared owner in every table with an `owner_id`.
"""

from sqlalchemy import (
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    bindparam,
    func,
    select,
)

metadata = MetaData()

worksheets = Table(
    "worksheets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner_id", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("subtitle", Text, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("deleted_at", Double),
    # The worksheet id or view link that this was copied through.
    Column("source_key", Text),
    # Set when this is someone's attempt at an assignment or a practice problem.
    Column("exercise_id", Text),
    # The tab that saved last, and when history last took a version.
    Column("last_tab", Text, nullable=False),
    Column("versioned_at", Double, nullable=False),
    # The long columns come last, so that SQLite lists worksheets without reading them.
    Column("margin", Text, nullable=False),
    Column("document", Text, nullable=False),
    Index("worksheets_by_owner", "owner_id"),
    Index("worksheets_by_deletion", "deleted_at"),
)

versions = Table(
    "versions",
    metadata,
    Column("worksheet_id", ForeignKey("worksheets.id", ondelete="CASCADE"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("saved_at", Double, nullable=False),
    Column("summary", Text, nullable=False),
    Column("document", Text, nullable=False),
)

links = Table(
    "links",
    metadata,
    Column("token", Text, primary_key=True),
    Column("worksheet_id", ForeignKey("worksheets.id", ondelete="CASCADE"), nullable=False),
    Column("role", Text, nullable=False),
    UniqueConstraint("worksheet_id", "role", name="one_link_per_role"),
)

# Who has accepted which link. Revoking the link takes these with it.
grants = Table(
    "grants",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner_id", Text, nullable=False),
    Column("token", ForeignKey("links.token", ondelete="CASCADE"), nullable=False),
    Index("grants_by_owner", "owner_id", "token"),
    Index("grants_by_token", "token"),
)

# A visitor with no row here is their own owner.
devices = Table(
    "devices",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("owner_id", Text, nullable=False),
    # The ids of the worksheets it had before it was joined, as JSON.
    Column("brought", Text, nullable=False),
    Index("devices_by_owner", "owner_id"),
)
# A visitor with no row is their own owner.
OWNER_OF_VISITOR = func.coalesce(
    select(devices.c.owner_id).where(devices.c.visitor == bindparam("visitor")).scalar_subquery(),
    bindparam("visitor", type_=Text),
)

device_links = Table(
    "device_links",
    metadata,
    Column("token", Text, primary_key=True),
    Column("owner_id", Text, nullable=False),
    Index("device_links_by_owner", "owner_id"),
)
