"""The page that the class sees on the projector. It names no student, and its address opens nothing."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app import network
from app.pictures import guesses
from app.storage import classes
from app.storage.classes import Class
from app.web.classroom.class_access import for_teacher, taught
from app.web.classroom.scene import Scene, scene_of
from app.web.common.context import db, is_htmx, see
from app.web.common.visitor import visitor
from app.web.hosting import listens_only_on_loopback, phone_origins

bp = Blueprint("projector", __name__, url_prefix="/classes/<class_id>")
bp.add_app_template_global(guesses.bars_of, "guess_bars")
bp.add_app_template_global(guesses.place, "guess_place")


@dataclass(frozen=True)
class Doorway:
    """The addresses at which a phone can join, the likeliest first. There may be none."""

    urls: list[str]
    needs_host_option: bool = False


@bp.app_template_global()
def doorway(class_: Class) -> Doorway:
    path = url_for("joining.join", code=class_.shown_code)
    host = urlsplit(request.host_url).hostname or ""
    if network.is_loopback(host) or host in ("0.0.0.0", "::"):
        return Doorway([origin + path for origin in phone_origins()], listens_only_on_loopback())
    return Doorway([request.host_url.rstrip("/") + path])


@bp.app_template_global()
def counters(class_: Class) -> str:
    return f"{class_.revision}-{class_.activity}"


def is_unchanged(class_id: str) -> bool:
    revision, activity = classes.counters(db(), class_id, visitor()) or abort(404)
    return request.args.get("seen") == f"{revision}-{activity}"


@bp.get("")
@for_teacher
def show(class_: Class) -> ResponseReturnValue:
    return render_template("projector/page.html", scene=_scene(class_))


@bp.get("/changes")
def changes(class_id: str) -> ResponseReturnValue:
    if is_unchanged(class_id):
        return "", 204
    class_ = taught(class_id)
    has_moved = request.args.get("seen", "").partition("-")[0] != str(class_.revision)
    return render_template("projector/_changed.html", scene=_scene(class_), has_moved=has_moved)


@bp.post("")
@for_teacher
def move(class_: Class) -> ResponseReturnValue:
    """A move made on a page that is out of date, as by a double click, only brings the page up to date."""
    problem = _scene(class_).problem
    is_current = request.form.get("revision") == str(class_.revision) and problem.mode == "demonstration"
    for allowed in problem.lesson.moves if is_current else ():
        if allowed == request.form.get("do"):
            classes.lead(db(), class_, problem.lesson.after(allowed))
    if is_htmx():
        return render_template("projector/_changed.html", scene=_scene(taught(class_.id)), has_moved=True)
    return see(url_for("projector.show", class_id=class_.id))


def _scene(class_: Class) -> Scene:
    return scene_of(db(), class_) or abort(404)
