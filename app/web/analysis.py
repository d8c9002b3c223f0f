"""Beyond the answer: what would change it, working backwards, and whether to act."""

from collections.abc import Callable

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.bayes.analysis import backwards, decision
from app.bayes.analysis.decision import ABOUT, FALSE_ALARM, MISS, THRESHOLD
from app.bayes.analysis.outlook import Outlook
from app.bayes.analysis.robustness import factor
from app.bayes.boxes import text_in, with_text
from app.bayes.changes import describe_box
from app.bayes.editing.edits import index_of
from app.bayes.figures import capitalised
from app.bayes.odds import Odds
from app.bayes.problems import Unreadable
from app.bayes.solution import Solution
from app.bayes.solve import solve
from app.bayes.worksheet import Decision, Worksheet
from app.pictures.spans import tornado
from app.web.common.access import Opened, Role, needs
from app.web.common.calculator import Calculator
from app.web.common.context import is_htmx
from app.web.common.editing import EditPage

bp = Blueprint("analysis", __name__, url_prefix="/w/<key>")
bp.add_app_template_global(Outlook)
bp.add_app_template_filter(factor)


@bp.app_template_global()
def box_title(sheet: Worksheet, box: str) -> str:
    return capitalised(describe_box(sheet, box).removeprefix("the "))


@bp.get("/change-my-mind")
@needs(Role.VIEW)
def mind(opened: Opened) -> ResponseReturnValue:
    solution = opened.solution
    if not solution.complete:
        return render_template("analysis/unfinished.html", opened=opened, solution=solution)
    outlook = Outlook(solution)
    robustness = outlook.robustness
    over_ranges = tornado(robustness, None)
    # One range has nothing to be ranked against.
    errors = {"3": 3, "10": 10} | ({"range": None} if over_ranges else {})
    error = errors.get(request.args.get("off", ""), None if over_ranges and over_ranges.bars[1:] else 3)
    return render_template(
        "analysis/mind.html",
        opened=opened,
        solution=solution,
        outlook=outlook,
        error=error,
        has_ranges=bool(over_ranges),
        tornado=tornado(robustness, error) if error else over_ranges,
        points=[(point, 0) for point in robustness.points]
        if "all" in request.args
        else robustness.shortlist(),
    )


@bp.get("/backwards")
@needs(Role.VIEW)
def work_backwards(opened: Opened) -> ResponseReturnValue:
    solution, hypotheses = opened.solution, opened.sheet.hypotheses
    form = Calculator(dict.fromkeys(("about", "goal", "start", "belief", "evidence"), ""))
    chosen = index_of(hypotheses, form.texts["about"])
    about = solution.subject if chosen is None else chosen
    form.texts["about"] = hypotheses[about].id
    goal, start, belief = (
        _odds(form, box, solution, backwards.read_belief) for box in ("goal", "start", "belief")
    )
    evidence = _odds(form, "evidence", solution, backwards.read_evidence)
    return render_template(
        "analysis/_backwards_live.html" if is_htmx() else "analysis/backwards.html",
        opened=opened,
        solution=solution,
        form=form,
        about=about,
        needed=goal and "start" not in form.problems and backwards.needed(solution, about, goal, start),
        implied=belief
        and "evidence" not in form.problems
        and backwards.implied(solution, about, belief, evidence),
    )


def _odds(
    form: Calculator, box: str, solution: Solution, read: Callable[[str, Worksheet], tuple[Odds, str]]
) -> Odds | None:
    if box in form.problems or not form.texts[box].strip():
        return None
    try:
        odds, form.read_backs[box] = read(form.texts[box], solution.sheet)
    except Unreadable as error:
        form.problems[box] = error.at(box)
        return None
    return odds


@bp.get("/act")
@needs(Role.VIEW)
def act(opened: Opened) -> ResponseReturnValue:
    return _edit_threshold(opened) if opened.can_edit else _try_threshold(opened)


@bp.post("/act")
@needs(Role.EDIT)
def save_threshold(opened: Opened) -> ResponseReturnValue:
    return _edit_threshold(opened)


def _edit_threshold(opened: Opened) -> ResponseReturnValue:
    page = EditPage(
        opened,
        "analysis/act.html",
        {"advice": "analysis/_advice.html"},
        prepare=lambda sheet: decision.about_something(sheet, opened.solution.subject),
        check=lambda _: outlook.policy.problems,
    )
    outlook: Outlook = Outlook(page.solution)
    page.context["outlook"] = outlook
    page.read_backs |= outlook.policy.read_backs
    answer = opened.url("posterior.posterior")
    match page.pressed:
        case ["continue"]:
            return page.go_on(bool(outlook.policy.problems), answer)
        case ["clear"]:
            return page.change(lambda sheet: sheet.but(decision=Decision()), answer)
    return page.render()


def _try_threshold(opened: Opened) -> ResponseReturnValue:
    """A reader's own threshold, on a copy that is not kept."""
    sheet = decision.about_something(opened.sheet, opened.solution.subject)
    form = Calculator({box: text_in(sheet, box) or "" for box in (ABOUT, THRESHOLD, MISS, FALSE_ALARM)})
    if index_of(sheet.hypotheses, form.texts[ABOUT]) is None:
        form.texts[ABOUT] = sheet.decision.about
    for box, text in form.texts.items():
        sheet = with_text(sheet, box, "" if box in form.problems else text)
    outlook = Outlook(solve(sheet))
    form.problems = {problem.box: problem for problem in outlook.policy.problems} | form.problems
    form.read_backs = outlook.policy.read_backs
    template = "analysis/_act_live.html" if is_htmx() else "analysis/act.html"
    return render_template(template, opened=opened, solution=outlook.solution, form=form, outlook=outlook)
