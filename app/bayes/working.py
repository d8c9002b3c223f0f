"""The working, line by line, as figures ready to show."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from app.bayes.figures import decibels
from app.bayes.odds import Odds
from app.bayes.solution import Solution, Step
from app.bayes.worksheet import Row

# With more terms than this, odds written out on one line are harder to read than the columns.
_TERMS_ON_A_LINE = 4


@dataclass(frozen=True)
class Line:
    kind: Literal["prior", "row", "subtotal", "total"]
    label: str
    # The rest have one entry for each hypothesis shown. A row that can't be read has no terms.
    terms: Sequence[str]
    percents: Sequence[str] = ()
    decibels: Sequence[str] = ()
    remark: str = ""
    row: Row | None = None
    counted: bool = True


def leading_columns(solution: Solution, most: int, *, by_result: bool) -> list[int]:
    """The hypotheses to show where there is no room for all, in the worksheet's order."""
    count = len(solution.sheet.hypotheses)
    if count > most and by_result and solution.posterior:
        return sorted(solution.posterior.ranking[:most])
    return list(range(min(count, most)))


def brief_lines(solution: Solution, columns: Sequence[int]) -> Iterator[Line]:
    """The prior, each row and the posterior."""
    if not (solution.prior and (posterior := solution.posterior)):
        return
    percents = [posterior.percent(index) for index in columns]
    yield Line("prior", "Prior odds", _at(solution.prior.text_terms, columns), () if solution.steps else percents)
    for step in solution.steps:
        yield _row_line(solution, step, columns, _as_ratio(step))
    if solution.steps:
        yield Line("total", "Posterior odds", _at(posterior.text_terms, columns), percents)


def full_lines(solution: Solution, *, with_decibels: bool = False) -> Iterator[Line]:
    """Also the odds and probabilities after each counted row."""
    if not solution.prior:
        return
    columns = range(len(solution.sheet.hypotheses))
    yield _odds_line("prior", "Prior odds", solution.prior, with_decibels)
    for step in solution.steps:
        weights = _weights(step) if with_decibels else ()
        yield _row_line(solution, step, columns, _as_ratio(step), weights)
        if step.counted and step.after and step is not solution.steps[-1]:
            yield _odds_line("subtotal", "Odds so far", step.after, with_decibels)
    if solution.posterior:
        yield _odds_line("total", "Posterior odds", solution.posterior, with_decibels)


def _odds_line(
    kind: Literal["prior", "subtotal", "total"], label: str, odds: Odds, with_decibels: bool
) -> Line:
    levels = [decibels(level) for level in _levels(odds)] if with_decibels else []
    return Line(kind, label, odds.text_terms, odds.percents, levels, _other_form(odds))


def _row_line(
    solution: Solution, step: Step, columns: Sequence[int], remark: str = "", weights: Sequence[str] = ()
) -> Line:
    if step.values and step.once:
        absent = step.row.outcome == "absent"
        terms = [
            (value.complement if absent else value).figure for value in (step.values[i] for i in columns)
        ]
    else:
        terms = _at(step.once.text_terms, columns) if step.once else []
    details = [
        f"hits: {step.trials[0]:,}, misses: {step.trials[1]:,}" if step.trials else "",
        f"{step.times:,} times" if step.times != 1 else "",
        remark,
    ]
    label = solution.sheet.label(step.row)
    return Line("row", label, terms, (), weights, ", ".join(filter(None, details)), step.row, step.counted)


def _as_ratio(step: Step) -> str:
    is_plain_already = step.row.kind != "probability" and step.times == 1
    if not step.ratio or is_plain_already or len(step.ratio.terms) > _TERMS_ON_A_LINE:
        return ""
    return f"a ratio of {step.ratio.text}"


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


def _weights(step: Step) -> list[str]:
    """What the row adds to each hypothesis's decibels. Nothing can be added to certainty."""
    if not (step.counted and step.before and step.after):
        return []
    pairs = zip(_levels(step.before), _levels(step.after), strict=True)
    return ["" if math.isinf(before) else decibels(round(after - before, 9)) for before, after in pairs]


def _at(terms: Sequence[str], columns: Sequence[int]) -> list[str]:
    return [terms[index] for index in columns]
