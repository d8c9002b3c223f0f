"""Pure edits to estimates. Each can be applied twice, as by a double click, to the same effect."""

import re
from collections.abc import Callable, Iterator
from itertools import count

from app.bayes.boxes import text_in, with_text
from app.bayes.editing.bounding import part_problems
from app.bayes.editing.edits import find, index_of, inserted, replaced
from app.bayes.editing.phrases import row_of
from app.bayes.editing.renaming import name_faults
from app.bayes.editing.whole_rows import spread
from app.bayes.parsing.spelling import name_key
from app.bayes.parsing.terms import terms_of
from app.bayes.solution import Problem, Solution
from app.bayes.solving.reader import factor_box
from app.bayes.worksheet import Estimate, Factor, Worksheet, blank_worksheet

# A suggested name is typed into boxes, so it is kept short.
_SUGGESTED_CHARACTERS = 40


def estimate_alone() -> Worksheet:
    return add_estimate(blank_worksheet(), "first")


def add_estimate(sheet: Worksheet, id_: str, for_box: str = "") -> Worksheet:
    name = unused_name(sheet, _name_for(sheet, for_box)) if for_box else ""
    estimate = Estimate(id=id_, name=name, factors=(Factor(), Factor()))
    return sheet.but(estimates=inserted(sheet.estimates, estimate))


def change_factors(
    sheet: Worksheet, id_: str, change: Callable[[tuple[Factor, ...]], tuple[Factor, ...]]
) -> Worksheet:
    return sheet.but(
        estimates=replaced(sheet.estimates, id_, lambda item: item.but(factors=change(item.factors)))
    )


def unpacked(sheet: Worksheet, box: str) -> Worksheet:
    """Spreads a whole row such as 3:7 over its boxes, so that filling in one of them leaves the rest."""
    boxes = row_of(sheet, box)
    if boxes and terms_of([text_in(sheet, other) or "" for other in boxes]):
        written = spread(sheet)
        for other in boxes:
            sheet = with_text(sheet, other, text_in(written, other) or "")
    return sheet


def estimate_problems(solution: Solution, estimate: Estimate) -> Iterator[Problem]:
    """What the solver doesn't say: about the name, and which of a factor's three boxes is at fault."""
    sheet = solution.sheet
    if fault := name_faults(sheet).get(estimate.id):
        yield Problem(f"estimates.{estimate.id}.name", fault, code="" if estimate.name.strip() else "empty")
    if not estimate.begun:
        yield Problem(f"estimates.{estimate.id}", "Give at least one factor a number.", code="empty")
    for factor in estimate.factors:
        if solution.problem_at(factor_box(estimate, factor)):
            yield from part_problems(sheet, estimate, factor)


def _name_for(sheet: Worksheet, box: str) -> str:
    match box.split("."):
        case ["hypotheses", id_, field]:
            return f"{field} of {sheet.names[index_of(sheet.hypotheses, id_) or 0]}"
        case ["evidence", row_id, "values", id_] if row := find(sheet.evidence, row_id):
            return f"{row.name.strip() or 'evidence'} if {sheet.names[index_of(sheet.hypotheses, id_) or 0]}"
        case ["estimates", *_]:
            return (text_in(sheet, box.removesuffix("value") + "label") or "").strip() or "factor"
        case ["guess", _]:
            return "gut answer"
    return box.rpartition(".")[2].replace("_", " ").replace("right", "reliability")


def name_is_taken(sheet: Worksheet, name: str) -> bool:
    return bool(key := name_key(name)) and any(name_key(item.name) == key for item in sheet.estimates)


def unused_name(sheet: Worksheet, suggestion: str) -> str:
    stem = " ".join(re.sub(r"[\[\]［］]", "", suggestion).split()) or "estimate"
    if len(stem) > _SUGGESTED_CHARACTERS:
        stem = stem[: _SUGGESTED_CHARACTERS + 1].rsplit(" ", 1)[0]
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(name for name in names if not name_is_taken(sheet, name))
