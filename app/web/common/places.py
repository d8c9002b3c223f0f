"""Which page holds which box."""

from typing import Literal, NamedTuple

from flask import request

from app.bayes.solution import Problem, Solution
from app.web.common.access import Opened

StepName = Literal["hypotheses", "prior", "evidence"]
# Each step's name, label and first page, and how the endpoints of its other pages begin.
_STEPS = (
    ("hypotheses", "Hypotheses", "steps.hypotheses", ("steps.guess",)),
    ("prior", "Prior odds", "steps.prior", ()),
    ("evidence", "Evidence", "evidence.start", ("evidence.row",)),
    ("posterior", "Posterior", "posterior.posterior", ("exercises.answer", "analysis.", "sliders.")),
)
# The steps that have boxes.
_ENDPOINTS = {name: first for name, _, first, _ in _STEPS[:-1]}


class StepLink(NamedTuple):
    label: str
    url: str
    is_done: bool
    is_current: bool


def step_of(box: str) -> StepName | None:
    match box.split("."):
        case ["hypotheses"] | ["hypotheses", _, "prior" | "note"]:
            return "prior"
        case ["evidence", *_] | ["hypotheses", _, "rate"]:
            return "evidence"
        case ["question" | "background" | "exhaustive" | "hypotheses", *_]:
            return "hypotheses"
    return None


def problems_in(solution: Solution, step: StepName) -> list[Problem]:
    return [problem for problem in solution.problems if step_of(problem.box) == step]


def box_url(opened: Opened, box: str, **values: str) -> str:
    """The page that edits the box, with the focus on it."""
    match box.split("."):
        case ["evidence", row_id, *_]:
            return opened.url("evidence.row", row_id=row_id, _anchor=box, **values)
        case ["hypotheses", _, "rate"] if trials := [r for r in opened.sheet.evidence if r.kind == "trials"]:
            return opened.url("evidence.row", row_id=trials[0].id, _anchor=box, **values)
        case ["estimates", estimate_id, *_]:
            return opened.url("estimates.edit", estimate_id=estimate_id, _anchor=box, **values)
        case ["estimates"]:
            return opened.url("estimates.listing")
        case ["decision", *_]:
            return opened.url("analysis.act", _anchor=box, **values)
        case ["guess", *_]:
            return opened.url("steps.guess", _anchor=box, **values)
    return opened.url(_ENDPOINTS[step_of(box) or "hypotheses"], _anchor=box or None, **values)


def steps_done(solution: Solution) -> set[str]:
    sheet = solution.sheet
    begun = {
        "hypotheses": all(hypothesis.name.strip() for hypothesis in sheet.hypotheses),
        "prior": True,
        "evidence": bool(sheet.evidence),
    }
    troubled = {step_of(problem.box) for problem in solution.problems}
    return {step for step, is_begun in begun.items() if is_begun and step not in troubled}


def step_links(opened: Opened) -> tuple[StepLink, ...]:
    done, here = steps_done(opened.solution), str(request.endpoint)
    return tuple(
        StepLink(label, opened.url(first), name in done, here == first or here.startswith(others))
        for name, label, first, others in _STEPS
    )


def resume_url(opened: Opened) -> str:
    """Where someone coming back would want to be: the first unfinished step, or else the answer."""
    if opened.sheet.is_estimate:
        return opened.url("estimates.edit", estimate_id=opened.sheet.estimates[0].id)
    done = steps_done(opened.solution)
    unfinished = [endpoint for step, endpoint in _ENDPOINTS.items() if step not in done]
    if opened.can_edit and unfinished:
        return opened.url(unfinished[0])
    return opened.url("posterior.posterior")
