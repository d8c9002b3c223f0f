"""Joining a class by its code, which allows that and no more."""

from flask import Blueprint, current_app, render_template, request, url_for
from flask.sansio.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from wtforms import Form, StringField
from wtforms.validators import DataRequired, Length

from app.storage import classes, exercises, students
from app.storage.classes import Class
from app.web.common.context import db, see
from app.web.common.throttling import Allowance
from app.web.common.visitor import owner, visitor

bp = Blueprint("joining", __name__)

NAME_CHARACTERS = 80
WRONG_CODES_A_MINUTE = 10
# A whole school shares one address. Even at this rate, guessing one of a thousand open classes takes months.
WRONG_CODES_FROM_AN_ADDRESS = (1_000, 10)


class NameForm(Form):
    name = StringField(
        filters=[lambda text: " ".join((text or "").replace("\0", "").split())],
        validators=[
            DataRequired("Type your name, as your teacher knows it."),
            Length(max=NAME_CHARACTERS, message=f"The limit is {NAME_CHARACTERS} characters in a name."),
        ],
    )


@bp.record_once
def _count_wrong_codes(state: BlueprintSetupState) -> None:
    allowances = Allowance(WRONG_CODES_A_MINUTE, 60), Allowance(*WRONG_CODES_FROM_AN_ADDRESS)
    state.app.extensions["wrong_codes"] = allowances


@bp.get("/join")
def form() -> ResponseReturnValue:
    if "code" not in request.args:
        return _ask_for_code()
    # Someone may paste the whole address.
    code = request.args["code"].strip().rstrip("/").rpartition("/")[2]
    return join(code) if code else _ask_for_code(problem="Type the code that your teacher is showing.")


@bp.route("/join/<code>", methods=["GET", "POST"])
def join(code: str) -> ResponseReturnValue:
    """Opening the address only shows a button, because chat apps and mail scanners open links."""
    class_ = classes.with_code(db(), code)
    if class_ and students.find(db(), class_.id, owner()):
        return _enter(class_)
    charges = list(zip(current_app.extensions["wrong_codes"], (visitor(), request.remote_addr), strict=True))
    # A right code is refused too, or a guesser could still tell it from the wrong ones.
    if any(allowance.exhausted(key) for allowance, key in charges):
        return _ask_for_code(code, "That is too many wrong codes. Wait a minute, then try again."), 429
    if class_ is None or not class_.admits:
        for allowance, key in charges:
            allowance.spend(key)
        return _ask_for_code(code, "No open class has that code. Check it, or ask your teacher."), 404
    return _admit(class_)


def _admit(class_: Class) -> ResponseReturnValue:
    named = NameForm(request.form)
    if request.method == "POST" and (not class_.asks_names or named.validate()):
        name = named.name.data if class_.asks_names else ""
        if students.join(db(), class_, owner(), name or ""):
            return _enter(class_)
        return _ask_for_code(
            class_.shown_code, f"This class is full. The limit is {students.MOST_STUDENTS:,} students."
        )
    problem = exercises.load(db(), class_.exercise_id)
    return render_template("joining/invitation.html", class_=class_, problem=problem, form=named)


def _enter(class_: Class) -> ResponseReturnValue:
    return see(url_for("attending.page", class_id=class_.id))


def _ask_for_code(code: str = "", problem: str = "") -> str:
    joined = students.joined_by(db(), owner())
    return render_template("joining/form.html", code=code[:40], problem=problem, joined=joined)
