"""Who may do what in a class. Its id opens nothing without the teacher's cookie, or a student's."""

from functools import wraps
from typing import Any

from flask import abort
from flask.typing import ResponseReturnValue

from app.storage import classes, exercises, students
from app.storage.classes import Class
from app.storage.exercises import Problem
from app.web.common.access import View
from app.web.common.context import db
from app.web.common.visitor import owner


def taught(class_id: str) -> Class:
    found = classes.load(db(), class_id)
    return found if found and found.owner_id == owner() else abort(404)


def for_teacher(view: View) -> View:
    """Turns the route's `class_id` into the view's first argument, or answers 404."""

    @wraps(view)
    def guarded(class_id: str, **values: Any) -> ResponseReturnValue:
        return view(taught(class_id), **values)

    return guarded


def for_student(view: View) -> View:
    """Turns the route's `class_id` into the visitor's place in that class, or answers 404."""

    @wraps(view)
    def guarded(class_id: str, **values: Any) -> ResponseReturnValue:
        return view(students.find(db(), class_id, owner()) or abort(404), **values)

    return guarded


def problem_in(class_id: str, exercise_id: str) -> Problem:
    problem = exercises.load(db(), exercise_id)
    return problem if problem and problem.class_id == class_id else abort(404)
