"""For paper: a worked solution, and a blank handout of the same problem."""

import math
from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.bayes.editing.whole_rows import spread
from app.bayes.notes import notes
from app.bayes.solve import solve
from app.bayes.working import Line, full_lines
from app.bayes.worksheet import Worksheet
from app.pictures.gallery import shown
from app.pictures.sliders import panels
from app.web.common.access import Opened, Role, needs
from app.web.common.context import see
from app.web.posterior import NOTES_SHOWN

bp = Blueprint("printing", __name__)

# Paper can't scroll sideways, so wider tables are printed in parts.
_COLUMNS = 6


@bp.get("/w/<key>/print")
@needs(Role.VIEW)
def worked(opened: Opened) -> ResponseReturnValue:
    solution = opened.solution
    if not solution.complete:
        return see(opened.url("printing.handout"))
    lines = list(full_lines(solution))
    return render_template(
        "printing/worked.html",
        opened=opened,
        solution=solution,
        picture=shown(solution, request.args).picture,
        parts=[(columns, [_cut(line, columns) for line in lines]) for columns in _parts(opened.sheet)],
        notes=notes(solution)[:NOTES_SHOWN],
    )


@bp.get("/w/<key>/handout")
@needs(Role.VIEW)
def handout(opened: Opened) -> ResponseReturnValue:
    solution = solve(spread(opened.sheet))
    with_numbers = solution.complete and request.args.get("numbers") != "no"
    return render_template(
        "printing/handout.html",
        opened=opened,
        solution=solution,
        given=list(panels(solution, range(len(solution.steps)))) if with_numbers else [],
        rows=[step.row for step in solution.steps if step.row.outcome != "pending"],
        parts=_parts(opened.sheet),
    )


def _parts(sheet: Worksheet) -> list[range]:
    count = len(sheet.hypotheses)
    size = math.ceil(count / math.ceil(count / _COLUMNS))
    return [range(start, min(start + size, count)) for start in range(0, count, size)]


def _cut(line: Line, columns: range) -> Line:
    part = slice(columns.start, columns.stop)
    return replace(line, terms=line.terms[part], percents=line.percents[part])
