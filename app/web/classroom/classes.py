"""Starting, finding, closing and repeating classes, and choosing their problems."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.bayes.teaching.lesson import Lesson
from app.exchange.examples import examples
from app.storage import classes, exercises, students, worksheets
from app.storage.classes import Class
from app.storage.exercises import Mode
from app.web.classroom.class_access import for_teacher, problem_in, taught
from app.web.classroom.setting import SettingForm
from app.web.common import saving
from app.web.common.access import Opened, Role, needs
from app.web.common.context import db, see
from app.web.common.visitor import owner

bp = Blueprint("classes", __name__)

_MODES: dict[str, Mode] = {"demonstration": "demonstration", "assignment": "assignment"}


@bp.route("/w/<key>/class", methods=["GET", "POST"])
@needs(Role.VIEW)
def setup(opened: Opened) -> ResponseReturnValue:
    if not opened.solution.complete:
        return render_template("classes/unfinished.html", opened=opened)
    form = SettingForm(opened.sheet)
    exercise = form.exercise()
    if exercise is None:
        open_classes = [listed for listed in classes.taught_by(db(), owner()) if listed.class_.admits]
        return render_template("classes/setup.html", opened=opened, form=form, open_classes=open_classes)
    mode, new_id = _MODES.get(request.form.get("do", "")) or abort(400), saving.id_for_this_post()
    if class_id := request.form.get("class"):
        classes.add_problem(db(), taught(class_id).id, new_id, mode, exercise)
    else:
        classes.create(db(), new_id, owner(), [(mode, exercise)], asks_names=form.asks_names.data)
    return _project(class_id or new_id)


@bp.get("/classes")
def listing() -> ResponseReturnValue:
    return render_template("classes/listing.html", taught=classes.taught_by(db(), owner()))


@bp.get("/classes/<class_id>/next")
@for_teacher
def choose(class_: Class) -> ResponseReturnValue:
    mine = [
        listed
        for listed in worksheets.listing(db(), owner())
        if not (listed.deleted_at or listed.exercise_id)
    ]
    problems = exercises.of_class(db(), class_.id)
    return render_template(
        "classes/choose.html", class_=class_, problems=problems, mine=mine, examples=examples()
    )


@bp.post("/classes/<class_id>/next/<slug>")
@for_teacher
def choose_example(class_: Class, slug: str) -> ResponseReturnValue:
    sheet = next((example.sheet for example in examples() if example.slug == slug), None) or abort(404)
    return see(url_for("classes.setup", key=saving.create(sheet), into=class_.id))


@bp.post("/classes/<class_id>/problems/<exercise_id>/show")
@for_teacher
def show(class_: Class, exercise_id: str) -> ResponseReturnValue:
    classes.show_problem(db(), class_.id, problem_in(class_.id, exercise_id).id)
    return _project(class_.id)


@bp.post("/classes/<class_id>/problems/<exercise_id>/restart")
@for_teacher
def restart(class_: Class, exercise_id: str) -> ResponseReturnValue:
    problem = problem_in(class_.id, exercise_id)
    classes.restart(db(), class_.id, problem.id, Lesson(rows=problem.lesson.rows))
    return _project(class_.id)


@bp.post("/classes/<class_id>/problems/<exercise_id>/<any(release, withhold):verb>")
@for_teacher
def release(class_: Class, exercise_id: str, verb: str) -> ResponseReturnValue:
    classes.set_released(db(), class_.id, problem_in(class_.id, exercise_id).id, verb == "release")
    return _project(class_.id)


@bp.post("/classes/<class_id>/<any(close, reopen):verb>")
@for_teacher
def close(class_: Class, verb: str) -> ResponseReturnValue:
    classes.set_closed(db(), class_.id, verb == "close")
    return _project(class_.id)


@bp.post("/classes/<class_id>/code")
@for_teacher
def renew_code(class_: Class) -> ResponseReturnValue:
    classes.renew_code(db(), class_.id)
    return see(url_for("desk.desk", class_id=class_.id, renewed=1))


@bp.post("/classes/<class_id>/again")
@for_teacher
def again(class_: Class) -> ResponseReturnValue:
    """The same problems, with a new code and nobody in it."""
    problems = [(problem.mode, problem.exercise) for problem in exercises.of_class(db(), class_.id)]
    new_id = saving.id_for_this_post()
    classes.create(db(), new_id, owner(), problems, asks_names=class_.asks_names)
    return _project(new_id)


@bp.post("/classes/<class_id>/delete")
@for_teacher
def delete(class_: Class) -> ResponseReturnValue:
    classes.erase(db(), class_.id)
    return see(url_for("classes.listing", deleted=1))


@bp.post("/classes/<class_id>/rehearse")
@for_teacher
def rehearse(class_: Class) -> ResponseReturnValue:
    students.join(db(), class_, owner(), "")
    return see(url_for("attending.page", class_id=class_.id))


@bp.post("/classes/<class_id>/rehearse/end")
@for_teacher
def end_rehearsal(class_: Class) -> ResponseReturnValue:
    students.end_rehearsal(db(), class_.id)
    return _project(class_.id)


def _project(class_id: str) -> ResponseReturnValue:
    return see(url_for("projector.show", class_id=class_id))
