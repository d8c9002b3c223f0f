"""The working, line by line, as figures ready to show."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeVar

from app.bayes.boxes import source_box
from app.bayes.figures import decibels
from app.bayes.odds import Odds
from app.bayes.solution import Solution, Step
from app.bayes.worksheet import Row

# With more terms than this, odds written out on one line are harder to read than the columns.
_TERMS_ON_A_LINE = 4

T = TypeVar("T")


@dataclass(frozen=True)
class Line:
    kind: Literal["prior", "row", "subtotal", "total"]
    label: str
    # Each of these has one entry for each hypothesis shown, or none. A row that can't be read has no terms.
    terms: tuple[str, ...]
    percents: tuple[str, ...] = ()
    decibels: tuple[str, ...] = ()
    # Where the terms were typed.
    boxes: tuple[str, ...] = ()
    remark: str = ""
    counted: bool = True
    row: Row | None = field(default=None, compare=False)


def leading_columns(solution: Solution, most: int, *, by_result: bool) -> list[int]:
    """The hypotheses to show where there is no room for all, in the worksheet's order."""
    count = len(solution.sheet.hypotheses)
    if count > most and by_result and solution.posterior:
        return sorted(solution.posterior.ranking[:most])
    return list(range(min(count, most)))


def brief_lines(solution: Solution, columns: Sequence[int]) -> Iterator[Line]:
    """The prior, each row and, if there are rows, the posterior."""
    if not (solution.prior and (posterior := solution.posterior)):
        return
    percents = tuple([posterior.percent(index) for index in columns])
    boxes = _boxes(solution, None, columns)
    terms = _middles(solution, boxes) or _at(solution.prior.text_terms, columns)
    yield Line("prior", "Prior odds", terms, () if solution.steps else percents, boxes=boxes)
    for step in solution.steps:
        yield _row_line(solution, step, columns)
    if solution.steps:
        yield Line("total", "Posterior odds", _at(posterior.text_terms, columns), percents)


def full_lines(solution: Solution, *, with_decibels: bool = False) -> Iterator[Line]:
    """Also the odds and probabilities after each counted row."""
    if not solution.prior:
        return
    columns = range(len(solution.sheet.hypotheses))

    def odds_line(kind: Literal["prior", "subtotal", "total"], label: str, odds: Odds) -> Line:
        levels = tuple(map(decibels, _levels(odds))) if with_decibels else ()
        boxes = _boxes(solution, None, columns) if kind == "prior" else ()
        terms = _middles(solution, boxes) or odds.text_terms
        return Line(kind, label, terms, odds.percents, levels, boxes, _other_form(odds))

    yield odds_line("prior", "Prior odds", solution.prior)
    for step in solution.steps:
        yield _row_line(solution, step, columns, _weights(step) if with_decibels else ())
        if step.counted and step.after and step is not solution.steps[-1]:
            yield odds_line("subtotal", "Odds so far", step.after)
    if solution.posterior:
        yield odds_line("total", "Posterior odds", solution.posterior)


def _row_line(solution: Solution, step: Step, columns: Sequence[int], weights: tuple[str, ...] = ()) -> Line:
    if step.values and step.once:
        absent = step.row.outcome == "absent"
        terms = tuple([(value.complement if absent else value).figure for value in _at(step.values, columns)])
    else:
        terms = _at(step.once.text_terms, columns) if step.once else ()
    details = [
        f"hits: {step.trials[0]:,}, misses: {step.trials[1]:,}" if step.trials else "",
        f"{step.times:,} times" if step.times != 1 else "",
        _as_ratio(step),
    ]
    label, boxes = solution.sheet.label(step.row), _boxes(solution, step.row, columns)
    return Line(
        "row", label, terms, (), weights, boxes, ", ".join(filter(None, details)), step.counted, step.row
    )


def _middles(solution: Solution, prior_boxes: Sequence[str]) -> tuple[str, ...]:
    """Priors with no whole terms stay on the scale they were typed on, so that people can find their own."""
    if solution.prior and solution.prior.exact:
        return ()
    return tuple(solution.readings[box].figure for box in prior_boxes)


def _boxes(solution: Solution, row: Row | None, columns: Sequence[int]) -> tuple[str, ...]:
    return tuple([source_box(row, solution.sheet.hypotheses[index]) for index in columns])


def _as_ratio(step: Step) -> str:
    is_plain_already = step.row.kind != "probability" and step.times == 1
    if not step.ratio or is_plain_already or len(step.ratio.terms) > _TERMS_ON_A_LINE:
        return ""
    return _ratio_remark(step.ratio, is_exact=bool(step.ratio.residues))


@lru_cache(maxsize=4_096)
def _ratio_remark(ratio: Odds, *, is_exact: bool) -> str:
    """Remembered, since a keystroke changes one row. Odds compare by their terms alone, hence `is_exact`."""
    return f"a ratio of {ratio.text}"


def _other_form(odds: Odds) -> str:
    """Rounded beside exact terms, and exact beside rounded ones."""
    if not odds.exact:
        return "rounded"
    exact = " : ".join(f"{term:,}" for term in odds.exact)
    if len(odds.terms) > _TERMS_ON_A_LINE or exact == odds.rounded:
        return "" if exact == odds.text else "rounded"
    return f"about {odds.rounded}" if exact == odds.text else f"exactly {exact}"


def _levels(odds: Odds) -> list[float]:
    pairs = zip(odds.decibels, odds.terms, strict=True)
    return [(math.inf if term else -math.inf) if level is None else level for level, term in pairs]


def _weights(step: Step) -> tuple[str, ...]:
    """What the row adds to each hypothesis's decibels. Nothing can be added to certainty."""
    if not (step.counted and step.before and step.after):
        return ()
    pairs = zip(_levels(step.before), _levels(step.after), strict=True)
    return tuple("" if math.isinf(before) else decibels(round(after - before, 9)) for before, after in pairs)


def _at(entries: Sequence[T], columns: Sequence[int]) -> tuple[T, ...]:
    return tuple([entries[index] for index in columns])
