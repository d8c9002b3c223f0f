"""Classes, their problems, students, votes and attempts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "classes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("asks_names", sa.Boolean, nullable=False),
        sa.Column("is_closed", sa.Boolean, nullable=False),
        sa.Column("exercise_id", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("activity", sa.Integer, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.UniqueConstraint("code", name="one_class_per_code"),
        sa.Index("classes_by_owner", "owner_id"),
    )
    op.create_table(
        "exercises",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, sa.ForeignKey("classes.id", ondelete="CASCADE")),
        sa.Column("worksheet_id", sa.Text, sa.ForeignKey("worksheets.id", ondelete="CASCADE")),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("is_released", sa.Boolean, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("lesson", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Index("exercises_by_class", "class_id"),
        sa.Index("exercises_by_worksheet", "worksheet_id"),
    )
    op.create_table(
        "students",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, sa.ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("is_rehearsal", sa.Boolean, nullable=False),
        sa.Column("is_removed", sa.Boolean, nullable=False),
        sa.UniqueConstraint("token", name="one_student_per_token"),
        sa.Index("students_by_class", "class_id", "number"),
        sa.Index("students_by_owner", "owner_id", "class_id"),
    )
    op.create_table(
        "votes",
        sa.Column(
            "exercise_id", sa.Text, sa.ForeignKey("exercises.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("question", sa.Integer, primary_key=True),
        sa.Column("student_id", sa.Text, sa.ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("probability", sa.Double, nullable=False),
        sa.Index("votes_by_student", "student_id"),
    )
    op.create_table(
        "attempts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("exercise_id", sa.Text, sa.ForeignKey("exercises.id", ondelete="CASCADE"), nullable=False),
        sa.Column("student_id", sa.Text, sa.ForeignKey("students.id", ondelete="CASCADE")),
        sa.Column("step", sa.Text, nullable=False),
        sa.Column("checks", sa.Integer, nullable=False),
        sa.Column("first_answer", sa.Text, nullable=False),
        sa.Column("last_answer", sa.Text, nullable=False),
        sa.Column("is_right", sa.Boolean, nullable=False),
        sa.Column("mistakes", sa.Text, nullable=False),
        sa.Column("checked_revision", sa.Integer, nullable=False),
        sa.Index("attempts_by_exercise", "exercise_id"),
        sa.Index("attempts_by_student", "student_id"),
    )
