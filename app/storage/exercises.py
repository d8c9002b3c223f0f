"""Storing problems: a snapshot that never changes, and how far a class has got with it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from sqlalchemy import Connection, bindparam, func, insert, select, update

from app.bayes.lazy import lazy
from app.bayes.teaching.exercise import Exercise
from app.bayes.teaching.lesson import Lesson
from app.storage.class_tables import exercises
from app.storage.database import Database
from app.storage.documents import column_text

Mode = Literal["demonstration", "assignment", "practice"]

_LOAD = select(exercises).where(exercises.c.id == bindparam("id"))


@dataclass(frozen=True)
class Problem:
    id: str
    class_id: str | None
    worksheet_id: str | None
    position: int
    mode: Mode
    title: str
    is_released: bool
    origin: str
    stored_lesson: str
    document: str

    @property
    def exercise(self) -> Exercise:
        return _parsed(self.document)

    @lazy
    def lesson(self) -> Lesson:
        return Lesson.model_validate_json(self.stored_lesson)


def add(connection: Connection, id_: str, mode: Mode, exercise: Exercise, **columns: str) -> bool:
    """False if the id exists, so that a double click adds one problem."""
    if read(connection, id_):
        return False
    class_id = columns.get("class_id", "")
    position = connection.scalar(select(func.count()).where(exercises.c.class_id == class_id))
    # A class gathers once, before its first problem.
    lesson = Lesson(rows=len(exercise.key.evidence), phase="posed" if position else "joining")
    values = {
        "id": id_,
        "position": position,
        "mode": mode,
        "title": column_text(exercise.key.title),
        "is_released": False,
        "origin": "",
        "lesson": lesson.model_dump_json(),
        "document": exercise.model_dump_json(),
    }
    connection.execute(insert(exercises), values | columns)
    return True


def load(db: Database, id_: str) -> Problem | None:
    with db.read() as connection:
        return read(connection, id_)


def read(connection: Connection, id_: str) -> Problem | None:
    row = connection.execute(_LOAD, {"id": column_text(id_)}).first()
    return Problem(*row) if row else None


def of_class(db: Database, class_id: str) -> list[Problem]:
    query = select(exercises).where(exercises.c.class_id == class_id).order_by(exercises.c.position)
    with db.read() as connection:
        return [Problem(*row) for row in connection.execute(query)]


def give_up(db: Database, id_: str) -> None:
    """Shows a practice problem's solution."""
    statement = update(exercises).where(exercises.c.id == id_, exercises.c.mode == "practice")
    with db.write(about=id_) as connection:
        connection.execute(statement.values(is_released=True))


@lru_cache(maxsize=64)
def _parsed(document: str) -> Exercise:
    """A whole class reads the same snapshot."""
    return Exercise.model_validate_json(document)
