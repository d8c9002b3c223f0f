"""Try other numbers: the answer and its picture for numbers that are not saved unless they are kept."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from app.bayes.boxes import text_in, with_text
from app.bayes.editing import edits
from app.bayes.editing.merge import Typing, merge
from app.bayes.editing.whole_rows import spread
from app.bayes.solution import Problem, Solution
from app.bayes.solve import solve
from app.bayes.solving.short_forms import filled
from app.bayes.worksheet import Worksheet
from app.pictures.gallery import shown
from app.pictures.sliders import pages, panels, values
from app.web.common import saving
from app.web.common.access import Opened, Role, needs
from app.web.common.context import is_htmx, see
from app.web.common.forms import SaveForm

bp = Blueprint("sliders", __name__)


@dataclass(frozen=True)
class Tried:
    # What is stored, with each number in its own box.
    sheet: Worksheet
    typing: Typing
    solution: Solution
    problems: tuple[Problem, ...]


@bp.route("/w/<key>/try", methods=["GET", "POST"])
@needs(Role.VIEW)
def sliders(opened: Opened) -> ResponseReturnValue:
    """Posting here changes nothing. It is a post because the boxes would not fit in an address."""
    tried = _tried(opened)
    if is_htmx():
        return _render("sliders/_moved.html", opened, tried, tried.typing.base)
    return _page(opened, tried)


@bp.post("/w/<key>/try/keep")
@needs(Role.EDIT)
def keep(opened: Opened) -> ResponseReturnValue:
    tried = _tried(opened)
    if tried.problems:
        return _page(opened, tried)
    if tried.typing.texts:
        try:
            opened = saving.save_draft(opened, lambda d: merge(d.but(sheet=spread(d.sheet)), tried.typing))
        except saving.EditRefusedError as error:
            return _page(opened, replace(tried, problems=(Problem("", str(error)),)))
    if opened.stored.draft.margin.clashes:
        # Someone else changed the same box meanwhile. Any editing page offers both versions.
        return see(opened.url("steps.prior"))
    return see(opened.url("posterior.posterior", picture=request.form.get("picture")))


@bp.post("/w/<key>/try/copy")
@needs(Role.VIEW)
def copy(opened: Opened) -> ResponseReturnValue:
    tried = _tried(opened)
    if tried.problems:
        return _page(opened, tried)
    key = saving.create(edits.drop_guess(filled(tried.solution.sheet)), source_key=opened.key)
    return see(url_for("posterior.posterior", key=key, copied=1))


def _tried(opened: Opened) -> Tried:
    stored = sheet = spread(opened.sheet)
    form = SaveForm(request.form)
    if not form.validate():
        abort(400)
    typing, refused = form.typing(request.form, sheet), []
    for box, text in typing.texts.items():
        try:
            sheet = sheet if text_in(sheet, box) is None else with_text(sheet, box, text)
        except ValidationError as error:
            refused.append(Problem(box, error.errors()[0]["msg"]))
    solution = solve(sheet)
    return Tried(stored, typing, solution, (*refused, *solution.problems))


def _page(opened: Opened, tried: Tried) -> ResponseReturnValue:
    sheet = tried.sheet
    saved = solve(sheet) if tried.typing.texts else tried.solution
    if not saved.complete:
        return see(opened.url("posterior.posterior"))
    all_pages = pages(sheet)
    rows = next(
        (rows for rows in all_pages if rows.start == request.args.get("from", type=int)), all_pages[0]
    )
    on_page = list(panels(saved, rows))
    stored = {slider.box: text_in(sheet, slider.box) or "" for panel in on_page for slider in panel.sliders}
    # The base stays as it was first sent, so that keeping can tell who changed what.
    base = stored | {box: text for box, text in tried.typing.base.items() if box in tried.typing.texts}
    texts = base | dict(tried.typing.texts)
    page = {"saved": saved, "panels": on_page, "pages": all_pages, "rows": rows, "texts": texts}
    return _render("sliders/sliders.html", opened, tried, base, **page)


def _render(template: str, opened: Opened, tried: Tried, base: Mapping[str, str], **context: object) -> str:
    return render_template(
        template,
        opened=opened,
        solution=tried.solution,
        problems=tried.problems,
        shown=None if tried.problems else shown(tried.solution, request.values),
        base=base,
        values=values(tried.solution, base),
        **context,
    )
