"""The one-page guide, and the converter between probability, odds and decibels."""

from functools import cache

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.bayes.analysis.converter import convert, landmarks
from app.bayes.figures import strength
from app.bayes.problems import Unreadable
from app.bayes.solution import Solution
from app.bayes.solve import solve
from app.exchange.examples import examples
from app.web.common.context import is_htmx

bp = Blueprint("guide", __name__)

# By a step's endpoint, or a note's code.
_SECTIONS = {
    "steps.hypotheses": "hypotheses",
    "steps.prior": "base-rate",
    "evidence.start": "wrong",
    "evidence.row": "wrong",
    "base-rate": "base-rate",
    "no-effect": "wrong",
    "certain-prior": "certainty",
    "ruled-out": "certainty",
    "repeats": "repeats",
    "needs-review": "repeats",
    "badly-predicted": "missing",
}


@bp.app_template_global()
def guide_url(about: str) -> str:
    """Where the guide says more about a step or a note."""
    return url_for("guide.guide", _anchor=_SECTIONS.get(about))


@bp.get("/guide")
def guide() -> ResponseReturnValue:
    return render_template("guide/guide.html", solved=_solved, strength=strength)


@cache
def _solved(slug: str) -> Solution:
    return solve(next(example.sheet for example in examples() if example.slug == slug))


@bp.get("/converter")
def converter() -> ResponseReturnValue:
    text, forms, problem = request.args.get("number", "20%"), None, None
    try:
        forms = convert(text)
    except Unreadable as error:
        problem = error
    return render_template(
        "guide/_converted.html" if is_htmx() else "guide/converter.html",
        text=text,
        forms=forms,
        problem=problem,
        landmarks=landmarks(),
    )
