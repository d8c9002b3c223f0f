"""The last step of an assignment or a practice problem: giving the posterior, and having it checked."""

from dataclasses import dataclass

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.bayes.boxes import text_in
from app.bayes.problems import Unreadable
from app.bayes.solution import Solution
from app.bayes.teaching.checking import Verdict, check
from app.bayes.teaching.exercise import blanked, givens_of, question_of
from app.storage import attempts, exercises, students
from app.storage.attempts import Attempt, Step
from app.storage.exercises import Problem
from app.storage.students import Student
from app.web.classroom.attending import scene_for
from app.web.classroom.scene import Scene
from app.web.common import saving
from app.web.common.access import Opened, Role, needs
from app.web.common.context import db, see
from app.web.common.visitor import owner

bp = Blueprint("exercises", __name__, url_prefix="/w/<key>")
for helper in (givens_of, question_of, text_in):
    bp.add_app_template_global(helper)


@dataclass(frozen=True)
class Task:
    """What an exercise's worksheet is an attempt at. Practice has no student and no scene."""

    problem: Problem
    attempt: Attempt
    student: Student | None = None
    scene: Scene | None = None

    @property
    def shows_solution(self) -> bool:
        return self.attempt.is_right or (self.problem.is_released and not self._is_removed)

    @property
    def takes_answers(self) -> bool:
        is_closed = self.scene is not None and self.scene.class_.is_closed
        return not (self.shows_solution or self._is_removed or is_closed)

    @property
    def _is_removed(self) -> bool:
        return self.problem.class_id is not None and self.scene is None


@bp.app_template_global()
def task_of(opened: Opened) -> Task:
    attempt = attempts.load(db(), opened.stored.id) or abort(404)
    problem = exercises.load(db(), attempt.exercise_id) or abort(404)
    student = students.find(db(), problem.class_id, owner()) if problem.class_id else None
    return Task(problem, attempt, student, scene_for(student) if student else None)


def verdict_on(problem: Problem, solution: Solution, answer: str) -> Verdict:
    return check(question_of(problem.exercise), solution, problem.exercise.read(answer) if answer else None)


@bp.route("/answer", methods=["GET", "POST"])
@needs(Role.OWN, in_exercise=True)
def answer(opened: Opened) -> ResponseReturnValue:
    if not opened.is_exercise:
        return see(opened.url("posterior.posterior"))
    task = task_of(opened)
    if request.method == "GET" or not task.takes_answers:
        return _page(opened, task, typed=request.form.get("answer", task.attempt.last_answer))
    typed = request.form.get("chosen") or request.form.get("answer", "")
    try:
        text = task.problem.exercise.read(typed).text
    except Unreadable as error:
        return _page(opened, task, typed=typed, unreadable=error)
    verdict = verdict_on(task.problem, opened.solution, text)
    attempts.record(db(), task.problem, opened.stored.id, opened.stored.revision, text, verdict)
    return see(opened.url("exercises.answer"))


@bp.post("/at/<any(hypotheses, prior, evidence, posterior):step>")
@needs(Role.OWN, in_exercise=True)
def reach(opened: Opened, step: Step) -> ResponseReturnValue:
    """Each step's page posts here once it has loaded, since opening a page must change nothing."""
    task = task_of(opened)
    if task.problem.class_id and task.takes_answers and task.attempt.step != step:
        attempts.reach(db(), task.problem.class_id, task.attempt.id, step)
    return "", 204


@bp.post("/afresh")
@needs(Role.OWN, in_exercise=True)
def afresh(opened: Opened) -> ResponseReturnValue:
    sheet = blanked(task_of(opened).problem.exercise)
    saving.save_draft(opened, lambda draft: draft.but(sheet=sheet))
    return see(opened.url("steps.prior"))


@bp.post("/solution")
@needs(Role.OWN, in_exercise=True)
def give_up(opened: Opened) -> ResponseReturnValue:
    problem = task_of(opened).problem
    if problem.mode != "practice":
        abort(404)
    exercises.give_up(db(), problem.id)
    return see(opened.url("exercises.answer"))


def _page(opened: Opened, task: Task, typed: str, unreadable: Unreadable | None = None) -> str:
    """A verdict shows only on the work that was checked, or editing would be a way to check for free."""
    attempt = task.attempt
    is_checked = attempt.checked_revision == opened.stored.revision and not unreadable
    return render_template(
        "exercises/answer.html",
        opened=opened,
        solution=opened.solution,
        task=task,
        typed=typed,
        unreadable=unreadable,
        verdict=verdict_on(task.problem, opened.solution, attempt.last_answer) if is_checked else None,
    )
