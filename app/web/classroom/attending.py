"""A student's page in a class: following it, answering its questions and starting its assignments."""

from typing import cast

from flask import Blueprint, Flask, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.bayes.problems import Unreadable
from app.storage import attempts, students
from app.storage.exercises import Problem
from app.storage.students import Student, Vote
from app.web.classroom import following
from app.web.classroom.class_access import for_student, problem_in
from app.web.classroom.following import follower
from app.web.classroom.scene import Scene
from app.web.common.context import db, is_htmx, see

bp = Blueprint("attending", __name__, url_prefix="/class/<class_id>")
bp.record_once(lambda state: following.install(cast(Flask, state.app)))


@bp.app_template_global()
def follow_url(student: Student, exercise_id: str = "") -> str:
    return (
        request.script_root + following.PREFIX + student.token + (exercise_id and f"?working={exercise_id}")
    )


def scene_for(student: Student) -> Scene | None:
    """None for a student who was removed."""
    revision, class_id, _ = students.follow(db(), student.token) or (following.OUTSIDE, "", "")
    return follower().scene(class_id, revision)


@bp.get("")
@for_student
def page(student: Student) -> ResponseReturnValue:
    return _page(student, scene_for(student))


@bp.post("")
@for_student
def act(student: Student) -> ResponseReturnValue:
    """One form holds the whole page, so that what a poll brings needs no CSRF token and suits everyone."""
    if "problem" not in request.form:
        return _vote(student)
    url = _start(student, problem_in(student.class_id, request.form["problem"]))
    return ("", {"HX-Redirect": url}) if is_htmx() else see(url)


def _vote(student: Student) -> ResponseReturnValue:
    typed = request.form.get("chosen") or request.form.get("answer", "")
    while (scene := scene_for(student)) and scene.is_asking and scene.ballot == request.form.get("ballot"):
        lesson = scene.lesson
        try:
            answer = scene.problem.exercise.read(typed)
        except Unreadable as error:
            draw = _receipt if is_htmx() else _page
            return draw(student, scene, typed=typed, unreadable=error)
        if students.vote(db(), scene.class_, lesson.question, lesson.round, student.id, answer):
            if not is_htmx():
                return see(url_for("attending.page", class_id=student.class_id))
            sent = Vote(lesson.round, answer.text, answer.probability)
            return render_template("attending/_sent.html", sent=sent)
    if is_htmx():
        votes = follower().votes(scene, student.id)
        return render_template("attending/_changed.html", scene=scene, votes=votes, too_late=typed)
    return _page(student, scene, too_late=typed)


def _start(student: Student, problem: Problem) -> str:
    scene = scene_for(student)
    if scene is None or problem.mode != "assignment" or problem.position > scene.problem.position:
        abort(404)
    is_new = attempts.load(db(), attempts.id_for(problem, student)) is None
    key = attempts.begin_assignment(db(), problem, student)
    if problem.is_released:
        return url_for("exercises.answer", key=key)
    return url_for("steps.hypotheses" if is_new else "steps.resume", key=key)


def _page(student: Student, scene: Scene | None, **context: object) -> str:
    votes = follower().votes(scene, student.id)
    return render_template("attending/page.html", student=student, scene=scene, votes=votes, **context)


def _receipt(student: Student, scene: Scene, **context: object) -> str:
    """An answer that can't be read leaves the earlier one standing, and says so."""
    sent = next(
        (vote for vote in follower().votes(scene, student.id) if vote.round == scene.lesson.round), None
    )
    return render_template("attending/_sent.html", sent=sent, **context)
