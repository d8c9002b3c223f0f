"""Practising alone: on any worksheet, or on a word problem with fresh numbers."""

import secrets

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.bayes.teaching.exercise import Exercise
from app.bayes.teaching.word_problems import WORD_PROBLEMS
from app.storage import attempts
from app.web.classroom.setting import SettingForm
from app.web.common import saving
from app.web.common.access import Opened, Role, needs
from app.web.common.context import db, see
from app.web.common.visitor import owner

bp = Blueprint("practice", __name__)

SEEDS = 1_000_000


@bp.get("/practice")
def listing() -> ResponseReturnValue:
    return render_template("practice/listing.html", problems=WORD_PROBLEMS)


@bp.get("/practice/<slug>")
def fresh(slug: str) -> ResponseReturnValue:
    return see(url_for("practice.word_problem", slug=slug, seed=secrets.randbelow(SEEDS)))


@bp.route(f"/practice/<slug>/<int(max={SEEDS}):seed>", methods=["GET", "POST"])
def word_problem(slug: str, seed: int) -> ResponseReturnValue:
    problem = WORD_PROBLEMS.get(slug) or abort(404)
    exercise = problem.exercise(seed)
    if request.method == "POST":
        return _begin(exercise, f"{slug}/{seed}")
    return render_template(
        "practice/word_problem.html", problem=problem, key=exercise.key, slug=slug, seed=seed
    )


@bp.route("/w/<key>/practise", methods=["GET", "POST"])
@needs(Role.VIEW)
def setup(opened: Opened) -> ResponseReturnValue:
    if not opened.solution.complete:
        return render_template("classes/unfinished.html", opened=opened)
    form = SettingForm(opened.sheet)
    exercise = form.exercise()
    return _begin(exercise) if exercise else render_template("practice/setup.html", opened=opened, form=form)


def _begin(exercise: Exercise, origin: str = "") -> ResponseReturnValue:
    key = saving.id_for_this_post()
    attempts.begin_practice(db(), key, owner(), exercise, origin)
    return see(url_for("steps.hypotheses", key=key))
