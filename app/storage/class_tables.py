"""The tables behind classes and practice."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from app.storage.tables import metadata

classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner_id", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("asks_names", Boolean, nullable=False),
    Column("is_closed", Boolean, nullable=False),
    # The problem on show.
    Column("exercise_id", Text, nullable=False),
    # Polls read only these two. The teacher's moves raise the first, and what students do the second.
    Column("revision", Integer, nullable=False),
    Column("activity", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    UniqueConstraint("code", name="one_class_per_code"),
    Index("classes_by_owner", "owner_id"),
)

# A class's problem goes when the class does, and a practice problem when its worksheet does.
exercises = Table(
    "exercises",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE")),
    Column("worksheet_id", ForeignKey("worksheets.id", ondelete="CASCADE")),
    Column("position", Integer, nullable=False),
    Column("mode", Text, nullable=False),
    Column("title", Text, nullable=False),
    # Whether the solution may be shown to someone who has not found it.
    Column("is_released", Boolean, nullable=False),
    # A word problem's name and seed.
    Column("origin", Text, nullable=False),
    Column("lesson", Text, nullable=False),
    Column("document", Text, nullable=False),
    Index("exercises_by_class", "class_id"),
    Index("exercises_by_worksheet", "worksheet_id"),
)

# An owner may have two rows in one class, if each of two devices joined it before they were linked.
students = Table(
    "students",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    Column("owner_id", Text, nullable=False),
    # Lets a phone follow the class without the cost of opening its cookie. It allows nothing else.
    Column("token", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("is_rehearsal", Boolean, nullable=False),
    Column("is_removed", Boolean, nullable=False),
    UniqueConstraint("token", name="one_student_per_token"),
    Index("students_by_class", "class_id", "number"),
    Index("students_by_owner", "owner_id", "class_id"),
)

votes = Table(
    "votes",
    metadata,
    Column("exercise_id", ForeignKey("exercises.id", ondelete="CASCADE"), primary_key=True),
    Column("question", Integer, primary_key=True),
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("text", Text, nullable=False),
    Column("probability", Double, nullable=False),
    Index("votes_by_student", "student_id"),
)

attempts = Table(
    "attempts",
    metadata,
    # The worksheet's id, but no foreign key: erasing the worksheet must not erase the marks.
    Column("id", Text, primary_key=True),
    Column("exercise_id", ForeignKey("exercises.id", ondelete="CASCADE"), nullable=False),
    Column("student_id", ForeignKey("students.id", ondelete="CASCADE")),
    Column("step", Text, nullable=False),
    Column("checks", Integer, nullable=False),
    Column("first_answer", Text, nullable=False),
    Column("last_answer", Text, nullable=False),
    Column("is_right", Boolean, nullable=False),
    # Every mistake named so far, separated by spaces.
    Column("mistakes", Text, nullable=False),
    # The worksheet's revision at the last check.
    Column("checked_revision", Integer, nullable=False),
    Index("attempts_by_exercise", "exercise_id"),
    Index("attempts_by_student", "student_id"),
)
