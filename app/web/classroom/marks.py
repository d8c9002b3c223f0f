"""The tables that a teacher downloads to mark from."""

from collections.abc import Iterator

from app.bayes import figures
from app.bayes.teaching.checking import is_answer_to
from app.bayes.teaching.exercise import question_of
from app.bayes.teaching.spread import landmarks_of, nearest
from app.storage import students
from app.storage.attempts import Attempt
from app.storage.students import Student
from app.web.classroom.scene import Scene, place_of


def assignment_rows(scene: Scene, marked: list[Student]) -> Iterator[list[object]]:
    """A right posterior may rest on wrong steps, so the two are marked apart."""
    yield [
        *("Number", "Student", "Step", "First answer", "Final answer"),
        *("Posterior right", "Every step right", "Attempts", "Mistakes"),
    ]
    exercise = scene.problem.exercise
    question = question_of(exercise)
    for student in marked:
        begun = scene.attempts.get(student.id)
        attempt = begun or Attempt("", "", None)
        has_posterior = attempt.is_right or (
            attempt.checks > 0 and is_answer_to(question, exercise.read(attempt.last_answer))
        )
        yield [
            student.number,
            student.label,
            place_of(begun),
            attempt.first_answer,
            attempt.last_answer,
            "yes" if has_posterior else "no",
            "yes" if attempt.is_right else "no",
            attempt.checks,
            "; ".join(mistake.label for mistake in attempt.named_mistakes),
        ]


def vote_rows(scene: Scene, marked: list[Student]) -> Iterator[list[object]]:
    yield ["Number", "Student", "Question", "Vote", "Answer", "As a probability", "Near"]
    votes, key = students.all_votes(scene.db, scene.problem.id), scene.key
    asked = {rows for own in votes.values() for rows, _ in own}
    landmarks = {rows: landmarks_of(question_of(scene.problem.exercise, rows)) for rows in asked}
    for student in marked:
        who = student.number, student.label
        for (rows, number), vote in sorted(votes.get(student.id, {}).items()):
            question = f"After {figures.quoted(key.label(key.evidence[rows - 1]))}" if rows else "Prior"
            near = nearest(vote.probability, landmarks[rows])
            share = figures.typed(vote.probability, 6)
            yield [*who, question, number, vote.text, share, near.label if near else ""]
        if student.id not in votes:
            yield [*who, "", "", "", "", ""]
