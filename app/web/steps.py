"""The first two steps, hypotheses and prior odds, and the optional gut answer between them."""

from collections.abc import Iterator

from flask import Blueprint
from flask.typing import ResponseReturnValue

from app.bayes.analysis import gut
from app.bayes.analysis.gut import guess_problems
from app.bayes.boxes import prior_box
from app.bayes.editing import edits
from app.bayes.editing.undo import remove_hypothesis
from app.bayes.problems import Choice, Problem
from app.bayes.solving.priors import is_rest
from app.bayes.worksheet import Hypothesis, Worksheet
from app.web.common.access import Opened, Role, needs
from app.web.common.context import see
from app.web.common.editing import EditPage
from app.web.common.places import problems_in, resume_url

bp = Blueprint("steps", __name__, url_prefix="/w/<key>")

WORKING = {"working": "steps/_running.html"}


@bp.get("")
@needs(Role.VIEW, in_exercise=True)
def resume(opened: Opened) -> ResponseReturnValue:
    return see(resume_url(opened))


@bp.route("/hypotheses", methods=["GET", "POST"])
@needs(Role.EDIT, in_exercise=True)
def hypotheses(opened: Opened) -> ResponseReturnValue:
    template = "exercises/hypotheses.html" if opened.is_exercise else "steps/hypotheses.html"
    page = EditPage(opened, template, WORKING, check=_missing_names)
    match page.pressed:
        case ["continue"]:
            blocked = any(_missing_names(page.sheet)) or bool(problems_in(page.solution, "hypotheses"))
            return page.go_on(blocked, opened.url("steps.prior"))
        case ["guess"]:
            return page.go_on(any(_missing_names(page.sheet)), opened.url("steps.guess"))
        case ["add", id_]:
            then = page.here(_anchor=f"hypotheses.{id_}.name")
            return page.change(lambda sheet: edits.add_hypothesis(sheet, Hypothesis(id=id_)), then)
        case ["up" | "down" as way, id_, index] if index.isdecimal():
            then = page.here(_anchor=f"{way}-{id_}")
            return page.change(lambda sheet: edits.move_hypothesis(sheet, id_, int(index)), then)
        case ["remove", id_]:
            return page.change_draft(lambda draft: remove_hypothesis(draft, id_), page.here(removed=id_))
    return page.render()


@bp.route("/guess", methods=["GET", "POST"])
@needs(Role.EDIT)
def guess(opened: Opened) -> ResponseReturnValue:
    page = EditPage(opened, "steps/guess.html", prepare=edits.ask_for_guess, check=guess_problems)
    page.read_backs[gut.BOX] = gut.read_back(page.sheet)
    match page.pressed:
        case ["continue"]:
            return page.go_on(any(guess_problems(page.sheet)), opened.url("steps.prior"))
        case ["skip"]:
            return page.change(edits.drop_guess, opened.url("steps.prior"))
    return page.render()


@bp.route("/prior", methods=["GET", "POST"])
@needs(Role.EDIT, in_exercise=True)
def prior(opened: Opened) -> ResponseReturnValue:
    page = EditPage(opened, "steps/prior.html", WORKING, check=_bare_one)
    match page.pressed:
        case ["continue"]:
            blocked = any(_bare_one(page.sheet)) or bool(problems_in(page.solution, "prior"))
            return page.go_on(blocked, opened.url("evidence.start"))
        case ["equal"]:
            return page.change(edits.equal_priors, page.here(_anchor="continue"))
        case ["else", id_]:
            then = page.here(_anchor=f"hypotheses.{id_}.prior")
            return page.change(lambda sheet: edits.add_something_else(sheet, id_), then)
    return page.render()


def _missing_names(sheet: Worksheet) -> Iterator[Problem]:
    for hypothesis in sheet.hypotheses:
        if not hypothesis.name.strip():
            yield Problem(f"hypotheses.{hypothesis.id}.name", "Type a few words for it.", code="empty")


def _bare_one(sheet: Worksheet) -> Iterator[Problem]:
    """The step asks how many of 100, and beside “rest” an answer of 1 would be read as certainty."""
    boxes = [prior_box(hypothesis) for hypothesis in sheet.hypotheses if hypothesis.prior.strip() == "1"]
    if boxes and any(is_rest(hypothesis.prior) for hypothesis in sheet.hypotheses):
        for box in boxes:
            choices = tuple(Choice(text, {box: text}) for text in ("1%", "100%"))
            yield Problem(box, "1 is read as 100%. For 1 of 100, type 1%.", choices, "unfinished")
