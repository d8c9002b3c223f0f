"""The posterior step, which is also what a view link shows."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.bayes.analysis.gut import compare_guess
from app.bayes.notes import notes
from app.web.common.access import Opened, Role, needs
from app.web.common.context import see

bp = Blueprint("posterior", __name__)

NOTES_SHOWN = 3


@bp.get("/w/<key>/posterior")
@needs(Role.VIEW, in_exercise=True)
def posterior(opened: Opened) -> ResponseReturnValue:
    if opened.is_exercise:
        return see(opened.url("exercises.answer"))
    if opened.sheet.is_estimate:
        return see(opened.url("steps.resume"))
    return render_answer(opened)


def render_answer(opened: Opened, template: str = "steps/posterior.html") -> str:
    solution = opened.solution
    return render_template(
        template,
        opened=opened,
        solution=solution,
        notes=notes(solution)[:NOTES_SHOWN] if solution.complete else (),
        gut=compare_guess(solution) if opened.can_edit else None,
        with_decibels="decibels" in request.args,
    )
