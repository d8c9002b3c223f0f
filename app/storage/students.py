"""Who is in a class, and their answers to a demonstration's questions."""

from dataclasses import dataclass

from sqlalchemy import bindparam, delete, func, insert, select, update

from app.bayes.teaching.answers import Answer
from app.storage import classes as class_store
from app.storage.class_tables import attempts, classes, exercises, students, votes
from app.storage.classes import Class
from app.storage.database import Database
from app.storage.documents import column_text
from app.storage.links import new_token
from app.storage.tables import worksheets
from app.storage.worksheets import id_for

MOST_STUDENTS = 10_000

_PRESENT = ~students.c.is_removed
_OF_CLASS = students.c.class_id == bindparam("class_id")
_FIND = select(students).where(_OF_CLASS, students.c.owner_id == bindparam("owner_id"))
_LAST_NUMBER = select(func.max(students.c.number)).where(_OF_CLASS)
_FOLLOW = (
    select(classes.c.revision, classes.c.id, students.c.id)
    .join_from(students, classes)
    .where(students.c.token == bindparam("token"), _PRESENT)
)
_ON_QUESTION = (votes.c.exercise_id == bindparam("exercise_id"), votes.c.question == bindparam("question"))
_OWN = (*_ON_QUESTION, votes.c.student_id == bindparam("student_id"))
_OWN_VOTES = select(votes.c.round, votes.c.text, votes.c.probability).where(*_OWN).order_by(votes.c.round)
_WITHDRAW = delete(votes).where(*_OWN, votes.c.round == bindparam("round"))
_CAST = insert(votes)


@dataclass(frozen=True)
class Student:
    id: str
    class_id: str
    owner_id: str
    token: str
    number: int
    name: str
    is_rehearsal: bool
    is_removed: bool

    @property
    def label(self) -> str:
        return "You, rehearsing" if self.is_rehearsal else self.name or f"Student {self.number}"


@dataclass(frozen=True)
class Vote:
    round: int
    text: str
    probability: float


def join(db: Database, class_: Class, owner_id: str, name: str) -> bool:
    """Joining again changes nothing. False if the class is full."""
    where = {"class_id": class_.id, "owner_id": owner_id}
    with db.write(about=class_.id) as connection:
        if connection.execute(_FIND, where).first():
            return True
        is_teacher = owner_id == class_.owner_id
        # A rehearsal takes no student's number.
        number = 0 if is_teacher else (connection.scalar(_LAST_NUMBER, where) or 0) + 1
        if number > MOST_STUDENTS:
            return False
        new = Student(
            id_for(new_token()),
            class_.id,
            owner_id,
            new_token(),
            number,
            column_text(name),
            is_teacher,
            False,
        )
        connection.execute(insert(students), vars(new))
        class_store.stir(connection, class_.id)
    return True


def find(db: Database, class_id: str, owner_id: str) -> Student | None:
    with db.read() as connection:
        found = [
            Student(*row) for row in connection.execute(_FIND, {"class_id": class_id, "owner_id": owner_id})
        ]
    return min(found, key=lambda student: student.number, default=None)


def follow(db: Database, token: str) -> tuple[int, str, str] | None:
    """The class's revision, its id and the student's id. This is the one read that a poll costs."""
    with db.read() as connection:
        row = connection.execute(_FOLLOW, {"token": token}).first()
    return (row[0], row[1], row[2]) if row else None


def of_class(db: Database, class_id: str) -> list[Student]:
    query = select(students).where(_OF_CLASS).order_by(students.c.number)
    with db.read() as connection:
        return [Student(*row) for row in connection.execute(query, {"class_id": class_id})]


def head_count(db: Database, class_id: str) -> int:
    with db.read() as connection:
        return connection.scalar(select(func.count()).where(_OF_CLASS, _PRESENT), {"class_id": class_id}) or 0


def joined_by(db: Database, owner_id: str) -> list[tuple[str, str]]:
    """The id and current title of each open class that this owner is in, the latest first."""
    query = (
        select(classes.c.id, exercises.c.title)
        .join_from(students, classes)
        .join(exercises, exercises.c.id == classes.c.exercise_id)
        .where(students.c.owner_id == owner_id, _PRESENT, ~classes.c.is_closed)
        .order_by(classes.c.updated_at.desc())
    )
    with db.read() as connection:
        return list({row.id: row.title for row in connection.execute(query)}.items())


def set_removed(db: Database, class_id: str, id_: str, is_removed: bool) -> None:
    """Their answers are kept but not counted, so that a removal can be undone."""
    statement = update(students).where(students.c.id == id_, students.c.class_id == class_id)
    with db.write(about=class_id) as connection:
        connection.execute(statement.values(is_removed=is_removed))
        class_store.stir(connection, class_id)


def end_rehearsal(db: Database, class_id: str) -> None:
    """Leaves no trace: no place in the class, no answers and no worksheets."""
    rehearsing = (students.c.class_id == class_id, students.c.is_rehearsal)
    theirs = select(attempts.c.id).join(students).where(*rehearsing)
    with db.write() as connection:
        connection.execute(delete(worksheets).where(worksheets.c.id.in_(theirs)))
        connection.execute(delete(students).where(*rehearsing))
        class_store.stir(connection, class_id)


def vote(db: Database, seen: Class, question: int, round_: int, student_id: str, answer: Answer) -> bool:
    """Replaces any earlier answer. False if the teacher has moved on since the class was seen."""
    key = {"exercise_id": seen.exercise_id, "question": question, "student_id": student_id, "round": round_}
    with db.write(about=seen.id) as connection:
        if not class_store.stir_if_unmoved(connection, seen):
            return False
        connection.execute(_WITHDRAW, key)
        connection.execute(_CAST, key | {"text": column_text(answer.text), "probability": answer.probability})
    return True


def own_votes(db: Database, exercise_id: str, question: int, student_id: str) -> tuple[Vote, ...]:
    key = {"exercise_id": exercise_id, "question": question, "student_id": student_id}
    with db.read() as connection:
        return tuple(Vote(*row) for row in connection.execute(_OWN_VOTES, key))


def guesses(db: Database, exercise_id: str, question: int, round_: int) -> list[float]:
    query = select(votes.c.probability).join(students).where(*_ON_QUESTION, votes.c.round == round_, _PRESENT)
    with db.read() as connection:
        return list(connection.scalars(query, {"exercise_id": exercise_id, "question": question}))


def all_votes(db: Database, exercise_id: str) -> dict[str, dict[tuple[int, int], Vote]]:
    """By student, then by question and round."""
    found: dict[str, dict[tuple[int, int], Vote]] = {}
    with db.read() as connection:
        for row in connection.execute(select(votes).where(votes.c.exercise_id == exercise_id)):
            found.setdefault(row.student_id, {})[row.question, row.round] = Vote(
                row.round, row.text, row.probability
            )
    return found
