"""The evidence step. One row is open at a time, and a new one is stored once something is typed in it."""

from contextlib import suppress
from typing import get_args

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from app.bayes.editing import edits
from app.bayes.editing.edits import Style
from app.bayes.editing.undo import remove_row
from app.bayes.solution import Solution
from app.bayes.worksheet import Outcome, Row, Worksheet, new_id
from app.web.common.access import Opened, Role, needs
from app.web.common.context import see
from app.web.common.editing import EditPage
from app.web.common.places import box_url, problems_in
from app.web.steps import WORKING

bp = Blueprint("evidence", __name__, url_prefix="/w/<key>/evidence")

_OUTPUTS = WORKING | {"open-row": "steps/_open_row.html", "effect": "steps/_effect.html"}
_STYLES: dict[str, Style] = {style: style for style in get_args(Style)}


@bp.get("")
@needs(Role.EDIT, in_exercise=True)
def start(opened: Opened) -> ResponseReturnValue:
    """Opens the first row that needs attention, or else the first row."""
    troubled = _troubled_rows(opened.solution)
    rows = sorted(opened.sheet.evidence, key=lambda row: not (row.id in troubled or row.needs_review))
    removed = request.args.get("removed")
    if rows:
        return see(
            opened.url("evidence.row", row_id=rows[0].id, removed=removed, full=request.args.get("full"))
        )
    return see(opened.url("evidence.row", row_id=new_id(), new="probability", removed=removed))


@bp.route("/<row_id>", methods=["GET", "POST"])
@needs(Role.EDIT, in_exercise=True)
def row(opened: Opened, row_id: str) -> ResponseReturnValue:
    style = _STYLES.get(request.args.get("new", ""))
    outcome: Outcome = "pending" if "unchecked" in request.args else "seen"

    def prepare(sheet: Worksheet) -> Worksheet:
        with suppress(ValidationError):
            return edits.with_new_row(sheet, row_id, style, outcome) if style else sheet
        return sheet

    page = EditPage(opened, "steps/evidence.html", _OUTPUTS, prepare=prepare)
    current = edits.find(page.sheet.evidence, row_id)
    if current is None:
        return page.gone(opened.url("evidence.start", full=style))
    if refused := _STYLES.get(request.args.get("full", "")):
        page.refusal = _why_no_room(page.sheet, refused)
    page.context.update(
        row=current,
        style=edits.style_of(current),
        troubled=_troubled_rows(page.solution),
        dependence_options=lambda: _dependence_options(page.sheet, current),
    )
    return _act(page, current) or page.render()


def _troubled_rows(solution: Solution) -> set[str]:
    return {problem.box.split(".")[1] for problem in solution.problems if problem.box.startswith("evidence.")}


def _dependence_options(sheet: Worksheet, current: Row) -> list[tuple[str, str]]:
    """The rows above, and the one it depends on even if that has been moved below or removed."""
    above = sheet.evidence[: edits.index_of(sheet.evidence, current.id)]
    rows = [*above, *(row for row in sheet.evidence[len(above) :] if row.id == current.depends_on)]
    options = {"": "No"} | {row.id: sheet.label(row) for row in rows}
    options.setdefault(current.depends_on, "A row that was removed")
    return list(options.items())


def _act(page: EditPage, current: Row) -> ResponseReturnValue | None:
    opened = page.opened
    match page.pressed:
        case ["continue"]:
            return _leave(page, current, opened.url("posterior.posterior"))
        case ["more", id_]:
            return _open_new(page, id_, "probability")
        case ["style", name, id_] if style := _STYLES.get(name):
            if not edits.keeps_numbers(current, style):
                return _open_new(page, id_, style)
            return page.change(
                lambda sheet: edits.change_row(
                    sheet, current.id, lambda row: edits.restyled(sheet, row, style)
                ),
                page.here(_anchor=f"style-{style}"),
            )
        case ["same"]:
            return page.change(
                lambda sheet: edits.change_row(
                    sheet, current.id, lambda row: edits.same_for_the_rest(sheet, row)
                ),
                page.here(_anchor="continue"),
            )
        case ["up" | "down" as way, id_, index] if index.isdecimal():
            return page.change(
                lambda sheet: edits.move_row(sheet, id_, int(index)), page.here(_anchor=f"{way}-{id_}")
            )
        case ["remove", id_]:
            then = opened.url("evidence.start", removed=id_) if id_ == current.id else page.here(removed=id_)
            return page.change_draft(lambda draft: remove_row(draft, id_), then)
    return None


def _why_no_room(sheet: Worksheet, style: Style) -> str:
    try:
        edits.with_new_row(sheet, new_id(), style)
    except ValidationError as error:
        return error.errors()[0]["msg"]
    return ""


def _open_new(page: EditPage, id_: str, style: Style) -> ResponseReturnValue:
    return see(page.opened.url("evidence.row", row_id=id_, new=style, _anchor=f"evidence.{id_}.name"))


def _leave(page: EditPage, current: Row, then: str) -> ResponseReturnValue:
    """A row with nothing in it is dropped. Any other must be readable."""
    if edits.is_blank(current):
        return page.change(lambda sheet: edits.drop_if_blank(sheet, current.id), then)
    problems = problems_in(page.solution, "evidence")
    is_readable = current.id not in _troubled_rows(page.solution)
    later = page.sheet.evidence[page.sheet.evidence.index(current) + 1 :]
    # An exercise's rows are there from the start, and an empty one is no error until it has been seen.
    if page.opened.is_exercise and is_readable and later:
        return see(page.opened.url("evidence.row", row_id=later[0].id))
    if problems and is_readable:
        return see(box_url(page.opened, problems[0].box, check="1"))
    return page.go_on(bool(problems), then)
