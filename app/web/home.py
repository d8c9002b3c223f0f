"""The pages that need no worksheet: home and the examples."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.bayes.editing import edits
from app.bayes.solve import solve
from app.bayes.worksheet import blank_worksheet
from app.exchange.examples import Example
from app.exchange.examples import examples as all_examples
from app.storage import worksheets
from app.web.common import saving
from app.web.common.context import db, see
from app.web.common.visitor import owner

bp = Blueprint("home", __name__)

RECENT_SHOWN = 3


@bp.get("/")
def home() -> ResponseReturnValue:
    recent = [listed for listed in worksheets.listing(db(), owner()) if not listed.deleted_at]
    return render_template(
        "home/home.html", solution=solve(_example("dead-phone").sheet), recent=recent[:RECENT_SHOWN]
    )


@bp.post("/start")
def start() -> ResponseReturnValue:
    return see(url_for("steps.hypotheses", key=saving.create(blank_worksheet())))


@bp.post("/start/test")
def start_test() -> ResponseReturnValue:
    return see(url_for("steps.prior", key=saving.create(edits.worksheet_for_a_test())))


@bp.get("/examples")
def examples() -> ResponseReturnValue:
    return render_template("home/examples.html", examples=all_examples())


@bp.post("/examples/<slug>")
def open_example(slug: str) -> ResponseReturnValue:
    example = _example(slug)
    key = saving.create(example.sheet)
    if request.form.get("do") == "guess":
        return see(url_for("steps.guess", key=key))
    if example.about_estimate:
        return see(url_for("estimates.edit", key=key, estimate_id=example.sheet.estimates[0].id, story=1))
    return see(url_for("posterior.posterior", key=key))


def _example(slug: str) -> Example:
    return next((example for example in all_examples() if example.slug == slug), None) or abort(404)
