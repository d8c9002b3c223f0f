"""People's attempts at assignments and practice problems. The work itself is an ordinary worksheet."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, bindparam, insert, select, update

from app.bayes.teaching.checking import Verdict
from app.bayes.teaching.exercise import Exercise, blanked
from app.bayes.teaching.mistakes import Mistake, in_order
from app.storage import classes, exercises
from app.storage import worksheets as worksheet_store
from app.storage.class_tables import attempts, students
from app.storage.database import Database
from app.storage.documents import column_text
from app.storage.exercises import Problem
from app.storage.students import Student
from app.storage.tables import worksheets

Step = Literal["hypotheses", "prior", "evidence", "posterior"]

_LOAD = select(attempts).where(attempts.c.id == bindparam("id"))
_CHANGE = update(attempts).where(attempts.c.id == bindparam("target"))
_RESTORE = update(worksheets).where(worksheets.c.id == bindparam("target")).values(deleted_at=None)


@dataclass(frozen=True)
class Attempt:
    id: str
    exercise_id: str
    student_id: str | None
    step: Step = "hypotheses"
    checks: int = 0
    first_answer: str = ""
    last_answer: str = ""
    is_right: bool = False
    mistakes: str = ""
    checked_revision: int = 0

    @property
    def named_mistakes(self) -> tuple[Mistake, ...]:
        return in_order({Mistake[name] for name in self.mistakes.split()})


def id_for(problem: Problem, student: Student) -> str:
    return worksheet_store.id_for(f"{problem.id} {student.id}")


def begin_assignment(db: Database, problem: Problem, student: Student) -> str:
    """Returns the worksheet's id. A student has one attempt, even after deleting its worksheet."""
    id_, sheet = id_for(problem, student), blanked(problem.exercise)
    with db.write(about=student.class_id) as connection:
        worksheet_store.add(connection, id_, student.owner_id, sheet, exercise_id=problem.id)
        if _read(connection, id_):
            connection.execute(_RESTORE, {"target": id_})
        else:
            connection.execute(insert(attempts), vars(Attempt(id_, problem.id, student.id)))
            classes.stir(connection, student.class_id)
    return id_


def begin_practice(db: Database, id_: str, owner_id: str, exercise: Exercise, origin: str = "") -> None:
    """The worksheet, the problem and the attempt all take the id."""
    sheet = blanked(exercise)
    with db.write(about=id_) as connection:
        worksheet_store.add(connection, id_, owner_id, sheet, exercise_id=id_)
        if exercises.add(connection, id_, "practice", exercise, worksheet_id=id_, origin=origin):
            connection.execute(insert(attempts), vars(Attempt(id_, id_, None)))


def load(db: Database, id_: str) -> Attempt | None:
    with db.read() as connection:
        return _read(connection, id_)


def of_problem(db: Database, exercise_id: str) -> dict[str, Attempt]:
    """By student, leaving out those who were removed."""
    query = (
        select(attempts).join(students).where(attempts.c.exercise_id == exercise_id, ~students.c.is_removed)
    )
    with db.read() as connection:
        return {row.student_id: Attempt(*row) for row in connection.execute(query)}


def reach(db: Database, class_id: str, id_: str, step: Step) -> None:
    with db.write(about=class_id) as connection:
        connection.execute(_CHANGE, {"target": id_, "step": step})
        classes.stir(connection, class_id)


def record(db: Database, problem: Problem, id_: str, revision: int, answer: str, verdict: Verdict) -> None:
    """The same check twice running counts once, and a right answer is final."""
    answer = column_text(answer)
    with db.write(about=problem.class_id or id_) as connection:
        was = _read(connection, id_)
        if was is None or was.is_right or (was.checked_revision, was.last_answer) == (revision, answer):
            return
        mistakes = in_order({*was.named_mistakes, *verdict.mistakes})
        changes = {
            "step": "posterior",
            "checks": was.checks + 1,
            "first_answer": was.first_answer or answer,
            "last_answer": answer,
            "is_right": verdict.is_right,
            "mistakes": " ".join(mistake.name for mistake in mistakes),
            "checked_revision": revision,
        }
        connection.execute(_CHANGE, changes | {"target": id_})
        if problem.class_id:
            classes.stir(connection, problem.class_id)


def _read(connection: Connection, id_: str) -> Attempt | None:
    row = connection.execute(_LOAD, {"id": id_}).first()
    return Attempt(*row) if row else None
