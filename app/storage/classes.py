"""Storing classes, and the moves that a teacher makes in one."""

import secrets
import time
import unicodedata
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from app.bayes.teaching.exercise import Exercise
from app.bayes.teaching.lesson import Lesson
from app.storage import exercises as exercise_store
from app.storage.class_tables import classes, exercises, students, votes
from app.storage.database import Database
from app.storage.documents import column_text
from app.storage.exercises import Mode
from app.storage.tables import devices, worksheets
from app.storage.worksheets import id_for

# Nothing that reads as anything else from the back of a hall: no 0/O, 1/I/L, 2/Z, 5/S, 6/G, 8/B or U/V pair.
CODE_ALPHABET = "ACDEFHJKMNPQRTVWXY34679"
# 40 bits.
CODE_LENGTH = 9
CODE_DAYS = 30

_LOAD = select(classes).where(classes.c.id == bindparam("id"))
_BY_CODE = select(classes).where(classes.c.code == bindparam("code"))
_STIR = update(classes).where(classes.c.id == bindparam("target")).values(activity=classes.c.activity + 1)
_STIR_AT = _STIR.where(classes.c.revision == bindparam("seen"))
_VISITOR = bindparam("visitor", type_=devices.c.visitor.type)
_COUNTERS = select(classes.c.revision, classes.c.activity).where(
    classes.c.id == bindparam("id"),
    classes.c.owner_id
    == func.coalesce(
        select(devices.c.owner_id).where(devices.c.visitor == _VISITOR).scalar_subquery(), _VISITOR
    ),
)


@dataclass(frozen=True)
class Class:
    id: str
    owner_id: str
    code: str
    asks_names: bool
    is_closed: bool
    exercise_id: str
    revision: int
    activity: int
    created_at: float
    updated_at: float

    @property
    def admits(self) -> bool:
        """The code lapses some time after the teacher's last move."""
        return not self.is_closed and time.time() < self.updated_at + CODE_DAYS * 86_400

    @property
    def shown_code(self) -> str:
        return "-".join(self.code[start : start + 3] for start in range(0, CODE_LENGTH, 3))


@dataclass(frozen=True)
class Listed:
    class_: Class
    title: str
    mode: Mode
    problems: int
    students: int


def create(
    db: Database, id_: str, owner_id: str, problems: list[tuple[Mode, Exercise]], *, asks_names: bool
) -> None:
    """Does nothing if the id exists, so that a double click makes one class."""
    now, ids = time.time(), [id_for(f"{id_} {position}") for position in range(len(problems))]
    with db.write() as connection:
        if read(connection, id_) is None:
            new = Class(id_, owner_id, _unused_code(connection), asks_names, False, ids[0], 1, 0, now, now)
            connection.execute(insert(classes), vars(new))
            for exercise_id, (mode, exercise) in zip(ids, problems, strict=True):
                exercise_store.add(connection, exercise_id, mode, exercise, class_id=id_)


def load(db: Database, id_: str) -> Class | None:
    with db.read() as connection:
        return read(connection, id_)


def read(connection: Connection, id_: str) -> Class | None:
    row = connection.execute(_LOAD, {"id": column_text(id_)}).first()
    return Class(*row) if row else None


def with_code(db: Database, typed: str) -> Class | None:
    """Case, spaces and dashes make no difference."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    with db.read() as connection:
        row = connection.execute(_BY_CODE, {"code": code}).first()
    return Class(*row) if row else None


def counters(db: Database, id_: str, visitor: str) -> tuple[int, int] | None:
    """The revision and the activity, for the teacher alone, in the one read that a poll may cost."""
    with db.read() as connection:
        row = connection.execute(_COUNTERS, {"id": id_, "visitor": visitor}).first()
    return (row.revision, row.activity) if row else None


def taught_by(db: Database, owner_id: str) -> list[Listed]:
    problems = exercises.alias()
    query = (
        select(
            classes,
            exercises.c.title,
            exercises.c.mode,
            select(func.count()).where(problems.c.class_id == classes.c.id).scalar_subquery(),
            select(func.count())
            .where(students.c.class_id == classes.c.id, ~students.c.is_removed, ~students.c.is_rehearsal)
            .scalar_subquery(),
        )
        .join(exercises, exercises.c.id == classes.c.exercise_id)
        .where(classes.c.owner_id == owner_id)
        .order_by(classes.c.updated_at.desc())
    )
    with db.read() as connection:
        return [Listed(Class(*row[:-4]), *row[-4:]) for row in connection.execute(query)]


def add_problem(db: Database, id_: str, exercise_id: str, mode: Mode, exercise: Exercise) -> None:
    with db.write(about=id_) as connection:
        if exercise_store.add(connection, exercise_id, mode, exercise, class_id=id_):
            _advance(connection, id_, exercise_id=exercise_id)


def show_problem(db: Database, id_: str, exercise_id: str) -> None:
    with db.write(about=id_) as connection:
        _advance(connection, id_, exercise_id=exercise_id)


def lead(db: Database, seen: Class, lesson: Lesson) -> None:
    """Does nothing if the class has moved since it was seen, so that a double click is one move."""
    with db.write(about=seen.id) as connection:
        if (now := read(connection, seen.id)) and now.revision == seen.revision:
            _change_problem(connection, seen.id, seen.exercise_id, lesson=lesson.model_dump_json())


def restart(db: Database, id_: str, exercise_id: str, lesson: Lesson) -> None:
    with db.write(about=id_) as connection:
        connection.execute(delete(votes).where(votes.c.exercise_id == exercise_id))
        _change_problem(connection, id_, exercise_id, lesson=lesson.model_dump_json())


def set_released(db: Database, id_: str, exercise_id: str, is_released: bool) -> None:
    with db.write(about=id_) as connection:
        _change_problem(connection, id_, exercise_id, is_released=is_released)


def set_closed(db: Database, id_: str, is_closed: bool) -> None:
    with db.write(about=id_) as connection:
        _advance(connection, id_, is_closed=is_closed)


def renew_code(db: Database, id_: str) -> None:
    with db.write() as connection:
        _advance(connection, id_, code=_unused_code(connection))


def erase(db: Database, id_: str) -> None:
    """Students keep their worksheets, which become ordinary ones."""
    its_problems = select(exercises.c.id).where(exercises.c.class_id == id_)
    with db.write() as connection:
        connection.execute(
            update(worksheets).where(worksheets.c.exercise_id.in_(its_problems)).values(exercise_id=None)
        )
        connection.execute(delete(classes).where(classes.c.id == id_))


def stir(connection: Connection, id_: str) -> None:
    """Tells the teacher's polls that a student has done something."""
    connection.execute(_STIR, {"target": id_})


def stir_if_unmoved(connection: Connection, seen: Class) -> bool:
    return connection.execute(_STIR_AT, {"target": seen.id, "seen": seen.revision}).rowcount > 0


def _change_problem(connection: Connection, id_: str, exercise_id: str, **changes: object) -> None:
    connection.execute(update(exercises).where(exercises.c.id == exercise_id).values(changes))
    _advance(connection, id_)


def _advance(connection: Connection, id_: str, **changes: object) -> None:
    changes |= {"revision": classes.c.revision + 1, "updated_at": time.time()}
    connection.execute(update(classes).where(classes.c.id == id_).values(changes))


def _unused_code(connection: Connection) -> str:
    while True:
        code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        if connection.execute(_BY_CODE, {"code": code}).first() is None:
            return code
