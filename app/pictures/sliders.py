"""Which boxes of a worksheet get a slider, and on what scale."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from app.bayes.boxes import prior_box, value_box
from app.bayes.solution import Solution, Step
from app.bayes.worksheet import Leaflet, Worksheet

# A page of more is slow to use, so a large worksheet's rows come a page at a time.
_BOXES_ON_A_PAGE = 400
_LEAFLET_LABELS = {
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "lr_positive": "LR+",
    "lr_negative": "LR−",
}

# A share is a probability that has to add up with the others.
Scale = Literal["share", "weight", "probability", "ratio", "count"]


@dataclass(frozen=True)
class Slider:
    box: str
    scale: Scale
    label: str
    hypothesis: int | None = None


@dataclass(frozen=True)
class Panel:
    title: str
    hint: str
    sliders: tuple[Slider, ...]


def pages(sheet: Worksheet) -> list[range]:
    """The rows on each page."""
    rows, each = len(sheet.evidence), max(_BOXES_ON_A_PAGE // len(sheet.hypotheses) - 1, 1)
    return [range(start, min(start + each, rows)) for start in range(0, rows or 1, each)]


def panels(solution: Solution, rows: range) -> Iterator[Panel]:
    """For a complete worksheet with each number in its own box."""
    sheet = solution.sheet
    boxes = [prior_box(hypothesis) for hypothesis in sheet.hypotheses]
    are_shares = all(solution.readings[box].is_probability for box in boxes)
    hint = "How likely each one is before the evidence." if are_shares else "Only their ratio matters."
    yield Panel("Prior odds", hint, _one_each(sheet, boxes, "share" if are_shares else "weight"))
    if any(step.trials for step in solution.counted):
        rates = [f"hypotheses.{hypothesis.id}.rate" for hypothesis in sheet.hypotheses]
        yield Panel("Rates", "How often a trial is a hit.", _one_each(sheet, rates, "probability"))
    for step in solution.steps[rows.start : rows.stop]:
        if step.counted:
            hint, sliders = _row_sliders(sheet, step)
            repeats = [Slider(f"evidence.{step.row.id}.times", "count", "Times")] * (step.times != 1)
            yield Panel(sheet.label(step.row), hint, (*sliders, *repeats))


def values(solution: Solution, boxes: Iterable[str]) -> dict[str, float]:
    """Where the sliders stand."""
    return {box: solution.readings[box].value for box in boxes if box in solution.readings}


def _one_each(sheet: Worksheet, boxes: list[str], scale: Scale) -> tuple[Slider, ...]:
    pairs = enumerate(zip(boxes, sheet.names, strict=True))
    return tuple(Slider(box, scale, name, index) for index, (box, name) in pairs)


def _row_sliders(sheet: Worksheet, step: Step) -> tuple[str, tuple[Slider, ...]]:
    row, at = step.row, f"evidence.{step.row.id}"
    if row.test:
        return "As the test’s leaflet gives them.", _leaflet_sliders(row.test, at)
    if row.witness:
        return "", (Slider(f"{at}.witness.right", "probability", "How often they are right"),)
    if row.kind == "trials":
        return "", (Slider(f"{at}.hits", "count", "Hits"), Slider(f"{at}.misses", "count", "Misses"))
    boxes = [value_box(row, hypothesis) for hypothesis in sheet.hypotheses]
    if row.kind == "ratio":
        return "How much it favours each one. Only their ratio matters.", _one_each(sheet, boxes, "ratio")
    absent = " It was absent, so what is left over counts." * (row.outcome == "absent")
    return f"How likely you would be to see it, if each were true.{absent}", _one_each(
        sheet, boxes, "probability"
    )


def _leaflet_sliders(test: Leaflet, at: str) -> tuple[Slider, ...]:
    by_ratios = test.given_as == "ratios"
    fields = ("lr_positive", "lr_negative") if by_ratios else ("sensitivity", "specificity")
    return tuple(
        Slider(f"{at}.test.{field}", "ratio" if by_ratios else "probability", _LEAFLET_LABELS[field])
        for field in fields
        if getattr(test, field).strip()
    )
