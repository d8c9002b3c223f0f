"""Help with a number that nobody knows: a quick phrase, or a guided estimate.

`?box=` is the box that the number is for. When a factor is itself estimated it lists several, outermost
first, so that each estimate finds its way back.
"""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.bayes.analysis.magnitude import magnitude
from app.bayes.boxes import text_in
from app.bayes.editing import estimating
from app.bayes.editing.bounding import with_parts
from app.bayes.editing.edits import find, inserted
from app.bayes.editing.merge import Typing, merge
from app.bayes.editing.phrases import kind_of, offer_for
from app.bayes.editing.renaming import boxes_using, name_faults, references
from app.bayes.editing.undo import remove_estimate, remove_factor
from app.bayes.notation import read
from app.bayes.problems import Unreadable
from app.bayes.solution import Estimated, Solution
from app.bayes.solving.reader import factor_box
from app.bayes.worksheet import Estimate, Factor
from app.pictures.spans import spread
from app.web.common import saving
from app.web.common.access import Opened, Role, needs
from app.web.common.context import see
from app.web.common.editing import EditPage
from app.web.common.places import box_url

bp = Blueprint("estimates", __name__)
bp.add_app_template_filter(magnitude)
bp.add_app_template_global(spread, "estimate_spread")
bp.add_app_template_global(boxes_using)
bp.add_app_template_global(factor_box)
bp.add_app_template_global(name_faults)
bp.add_app_template_global(references)


@bp.app_template_global()
def estimated(solution: Solution, estimate: Estimate) -> Estimated | None:
    return next((item for item in solution.estimates if item.estimate.id == estimate.id), None)


@bp.post("/start/estimate")
def start() -> ResponseReturnValue:
    return see(url_for("steps.resume", key=saving.create(estimating.estimate_alone())))


@bp.route("/w/<key>/help", methods=["GET", "POST"])
@needs(Role.EDIT)
def help(opened: Opened) -> ResponseReturnValue:  # noqa: A001
    trail = _trail()
    box = trail[-1]
    page = EditPage(opened, "estimates/help.html", prepare=lambda sheet: estimating.unpacked(sheet, box))
    if not (kind := kind_of(page.sheet, box)):
        return page.gone(opened.url("estimates.listing"))
    page.context |= {"box": box, "offer": offer_for(page.sheet, box, kind)}
    match page.pressed:
        case ["new", id_]:
            then = opened.url("estimates.edit", estimate_id=id_, box=",".join(trail))
            return page.change(lambda sheet: estimating.add_estimate(sheet, id_, box), then)
        case ["continue"]:
            return see(_back(opened, trail))
    return see(_back(opened, trail)) if "chosen" in request.form and not page.refused else page.render()


@bp.get("/w/<key>/estimates")
@needs(Role.VIEW)
def listing(opened: Opened) -> ResponseReturnValue:
    if opened.can_edit:
        return EditPage(opened, "estimates/listing.html").render()
    return render_template("estimates/listing.html", opened=opened, solution=opened.solution)


@bp.post("/w/<key>/estimates")
@needs(Role.EDIT)
def change_list(opened: Opened) -> ResponseReturnValue:
    page = EditPage(opened, "estimates/listing.html")
    match page.pressed:
        case ["new", id_]:
            then = opened.url("estimates.edit", estimate_id=id_, _anchor=f"estimates.{id_}.name")
            return page.change(lambda sheet: estimating.add_estimate(sheet, id_), then)
    return page.render()


@bp.get("/w/<key>/estimates/<estimate_id>")
@needs(Role.VIEW)
def edit(opened: Opened, estimate_id: str) -> ResponseReturnValue:
    if opened.can_edit:
        return _edit(opened, estimate_id)
    estimate = find(with_parts(opened.sheet, estimate_id).estimates, estimate_id) or abort(404)
    return render_template("estimates/view.html", opened=opened, solution=opened.solution, estimate=estimate)


@bp.post("/w/<key>/estimates/<estimate_id>")
@needs(Role.EDIT)
def save(opened: Opened, estimate_id: str) -> ResponseReturnValue:
    return _edit(opened, estimate_id)


def _edit(opened: Opened, id_: str) -> ResponseReturnValue:
    page = EditPage(
        opened,
        "estimates/edit.html",
        {part: f"estimates/_{part}.html" for part in ("product", "brief", "use")},
        prepare=lambda sheet: with_parts(estimating.unpacked(sheet, _trail()[-1]), id_),
        check=lambda _: problems,
    )
    if not (estimate := find(page.sheet.estimates, id_)):
        return page.gone(opened.url("estimates.listing"))
    problems = list(estimating.estimate_problems(page.solution, estimate))
    for problem in problems:
        # The message at the box to mend says it better than the one about the factor's whole value.
        page.problems.pop(problem.box.rpartition(".")[0] + ".value", None)
    trail = _trail() if kind_of(page.sheet, _trail()[-1]) else []
    page.context |= {
        "estimate": estimate,
        "target": trail and trail[-1],
        "held": trail and text_in(page.sheet, trail[-1]),
    }
    return _act(page, estimate, trail) or page.render()


def _act(page: EditPage, estimate: Estimate, trail: list[str]) -> ResponseReturnValue | None:
    opened, id_ = page.opened, estimate.id
    match page.pressed:
        case ["continue"]:
            return _finish(page, estimate, trail)
        case ["add", factor_id]:
            return page.change(
                lambda sheet: estimating.change_factors(
                    sheet, id_, lambda all_: inserted(all_, Factor(id=factor_id))
                ),
                page.here(_anchor=f"estimates.{id_}.factors.{factor_id}.label"),
            )
        case ["remove", factor_id]:
            return page.change_draft(
                lambda draft: remove_factor(draft, id_, factor_id), page.here(removed=factor_id)
            )
        case ["discard"]:
            then = opened.url("estimates.listing", removed=id_)
            return page.change_draft(lambda draft: remove_estimate(draft, id_), then)
        case ["estimate", box]:
            return see(opened.url("estimates.help", box=",".join([*trail, box])))
    return None


def _finish(page: EditPage, estimate: Estimate, trail: list[str]) -> ResponseReturnValue:
    """Puts the estimate in the box it is for, once it can be worked out and would fit there."""
    sheet, opened = page.sheet, page.opened
    if any(box == "estimates" or box.split(".")[:2] == ["estimates", estimate.id] for box in page.problems):
        return see(page.here(check="1"))
    uses = boxes_using(sheet, estimate)
    if not trail and sheet.is_estimate:
        return see(page.here(_anchor="product"))
    if not trail:
        return see(opened.url("steps.resume" if uses else "estimates.listing"))
    box, reference = trail[-1], references(sheet)[estimate.id]
    if box in uses:
        return see(_back(opened, trail))
    try:
        read(reference, kind_of(sheet, box) or "quantity", sheet)
    except Unreadable as error:
        return page.refuse(f"The estimate doesn’t fit {page.describe(box)}. {error.message}")
    # Through `merge`, so that what another tab has typed there since is not overwritten.
    typing = Typing({box: reference}, {box: request.form.get("replaces", "")})
    return page.change_draft(lambda draft: merge(draft, typing), _back(opened, trail), prepared=True)


def _trail() -> list[str]:
    return request.args.get("box", "").split(",")


def _back(opened: Opened, trail: list[str]) -> str:
    *outer, box = trail
    if outer and box.startswith("estimates."):
        return opened.url("estimates.edit", estimate_id=box.split(".")[1], box=",".join(outer), _anchor=box)
    return box_url(opened, box)
