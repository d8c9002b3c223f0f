"""The teacher's own view of a class, with names: who is where, each student's work, and the marks."""

from io import BytesIO

from flask import Blueprint, abort, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from app.bayes.solve import solve
from app.bayes.teaching.exercise import question_of
from app.exchange.spreadsheet import write_cells
from app.storage import attempts, students, worksheets
from app.storage.classes import Class
from app.web.classroom.class_access import for_teacher, problem_in, taught
from app.web.classroom.exercises import verdict_on
from app.web.classroom.marks import assignment_rows, vote_rows
from app.web.classroom.projector import is_unchanged
from app.web.classroom.scene import Scene, place_of
from app.web.common.context import db, see

bp = Blueprint("desk", __name__, url_prefix="/classes/<class_id>")
bp.add_app_template_global(place_of)

STUDENTS_A_PAGE = 100


@bp.get("/desk")
@for_teacher
def desk(class_: Class) -> ResponseReturnValue:
    return _draw("desk/page.html", class_)


@bp.get("/desk/changes")
def changes(class_id: str) -> ResponseReturnValue:
    return ("", 204) if is_unchanged(class_id) else _draw("desk/_changed.html", taught(class_id))


@bp.post("/students/<student_id>/<any(remove, readmit):verb>")
@for_teacher
def remove(class_: Class, student_id: str, verb: str) -> ResponseReturnValue:
    students.set_removed(db(), class_.id, student_id, verb == "remove")
    return see(url_for("desk.desk", class_id=class_.id, removed=student_id if verb == "remove" else None))


@bp.get("/problems/<exercise_id>/students/<student_id>")
@for_teacher
def work(class_: Class, exercise_id: str, student_id: str) -> ResponseReturnValue:
    problem = problem_in(class_.id, exercise_id)
    student = next((s for s in students.of_class(db(), class_.id) if s.id == student_id), None) or abort(404)
    attempt = attempts.load(db(), attempts.id_for(problem, student)) or abort(404)
    stored = worksheets.load(db(), attempt.id)
    solution = solve(stored.draft.sheet) if stored else None
    return render_template(
        "desk/work.html",
        class_=class_,
        problem=problem,
        student=student,
        attempt=attempt,
        solution=solution,
        verdict=verdict_on(problem, solution, attempt.last_answer) if solution else None,
        question=question_of(problem.exercise),
    )


@bp.get("/problems/<exercise_id>/marks.csv")
@for_teacher
def marks(class_: Class, exercise_id: str) -> ResponseReturnValue:
    scene = Scene(db(), class_, problem_in(class_.id, exercise_id))
    marked = [s for s in students.of_class(db(), class_.id) if not (s.is_removed or s.is_rehearsal)]
    rows = (assignment_rows if scene.problem.mode == "assignment" else vote_rows)(scene, marked)
    name = f"class-{class_.shown_code}-problem-{scene.problem.position + 1}.csv"
    return send_file(BytesIO(write_cells(rows)), "text/csv", as_attachment=True, download_name=name)


def _draw(template: str, class_: Class) -> str:
    scene = Scene(db(), class_, problem_in(class_.id, request.args.get("problem") or class_.exercise_id))
    everyone = students.of_class(db(), class_.id)
    sought = request.args.get("name", "").strip().casefold()
    found = [student for student in everyone if not student.is_removed and sought in student.label.casefold()]
    start = max(0, request.args.get("start", 0, type=int))
    return render_template(
        template,
        scene=scene,
        class_=class_,
        shown=found[start : start + STUDENTS_A_PAGE],
        start=start,
        found=len(found),
        page_size=STUDENTS_A_PAGE,
        removed=[student for student in everyone if student.is_removed],
        votes=students.all_votes(db(), scene.problem.id),
    )
