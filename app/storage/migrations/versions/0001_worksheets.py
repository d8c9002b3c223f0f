"""Worksheets, their history, their links and their owners' devices."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "worksheets",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("subtitle", sa.Text, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("deleted_at", sa.Double),
        sa.Column("source_key", sa.Text),
        sa.Column("exercise_id", sa.Text),
        sa.Column("last_tab", sa.Text, nullable=False),
        sa.Column("versioned_at", sa.Double, nullable=False),
        sa.Column("margin", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Index("worksheets_by_owner", "owner_id"),
        sa.Index("worksheets_by_deletion", "deleted_at"),
    )
    op.create_table(
        "versions",
        sa.Column(
            "worksheet_id", sa.Text, sa.ForeignKey("worksheets.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("saved_at", sa.Double, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_table(
        "links",
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column(
            "worksheet_id", sa.Text, sa.ForeignKey("worksheets.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("role", sa.Text, nullable=False),
        sa.UniqueConstraint("worksheet_id", "role", name="one_link_per_role"),
    )
    op.create_table(
        "grants",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Column("token", sa.Text, sa.ForeignKey("links.token", ondelete="CASCADE"), nullable=False),
        sa.Index("grants_by_owner", "owner_id", "token"),
        sa.Index("grants_by_token", "token"),
    )
    op.create_table(
        "devices",
        sa.Column("visitor", sa.Text, primary_key=True),
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Column("brought", sa.Text, nullable=False),
        sa.Index("devices_by_owner", "owner_id"),
    )
    op.create_table(
        "device_links",
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Index("device_links_by_owner", "owner_id"),
    )
