"""The working as lines of plain text, for the terminal and for Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.bayes.figures import decibels, number, percent
from app.bayes.solution import Solution, Step
from app.bayes.worksheet import Worksheet


@dataclass(frozen=True)
class WorkingLine:
    label: str
    # One for each hypothesis.
    cells: tuple[str, ...]
    # "×" for a factor, "=" for a product, and nothing for the rest.
    sign: str = ""
    is_odds: bool = True


def working_lines(solution: Solution) -> Iterator[WorkingLine]:
    if not solution.prior:
        return
    yield WorkingLine("Prior odds", solution.prior.text_terms)
    for step in solution.counted:
        yield WorkingLine(step_label(solution.sheet, step), step_cells(step), "×")
        if step.after and step is not solution.counted[-1]:
            yield WorkingLine("Odds so far", step.after.text_terms, "=")
    if solution.complete:
        yield from _answer_lines(solution)


def step_label(sheet: Worksheet, step: Step) -> str:
    if step.trials:
        return f"{sheet.label(step.row)} (hits {step.trials[0]:,}, misses {step.trials[1]:,})"
    return sheet.label(step.row) + ("" if step.times == 1 else f" ({step.times:,} times)")


def step_cells(step: Step) -> tuple[str, ...]:
    """What the row multiplies by, each time it happens."""
    if step.values:
        absent = step.row.outcome == "absent"
        return tuple((value.complement if absent else value).figure for value in step.values)
    return step.ratio.rounded_terms if step.ratio else ()


def _answer_lines(solution: Solution) -> Iterator[WorkingLine]:
    if not (posterior := solution.posterior):
        return
    among = "" if solution.sheet.exhaustive else " among these"
    yield WorkingLine("Posterior odds", posterior.text_terms, "=")
    yield WorkingLine(f"Probability{among}", posterior.percents, is_odds=False)
    if solution.ranges:
        spans = tuple(f"{percent(low)} to {percent(high)}" for low, high in solution.ranges)
        yield WorkingLine("Given the ranges", spans, is_odds=False)
    levels = zip(posterior.decibels, posterior.terms, strict=True)
    cells = (decibels(db) if db is not None else "certain" if term else "ruled out" for db, term in levels)
    yield WorkingLine("Decibels", tuple(cells), is_odds=False)


def estimate_sentences(solution: Solution) -> Iterator[str]:
    for found in solution.estimates:
        span = f", likely between {number(found.low, 2)} and {number(found.high, 2)}"
        yield f"“{found.estimate.name}” is about {number(found.value)}{span * (found.low < found.high)}."


def pending_sentences(solution: Solution) -> Iterator[str]:
    sheet, subject = solution.sheet, solution.subject
    checks = {check.row.id: check for check in solution.pending}
    among = "" if sheet.exhaustive else " among these"
    for row in sheet.evidence:
        if check := checks.get(row.id):
            outcomes = (("seen", check.if_seen), ("absent", check.if_absent))
            either_way = " and ".join(f"{odds.percent(subject)} if {word}" for word, odds in outcomes if odds)
            yield (
                f"{sheet.label(row)}. The probability of seeing it is {percent(check.probability)}. "
                f"“{sheet.names[subject]}” would stand{among} at {either_way}."
            )
        elif row.outcome == "pending":
            yield f"{sheet.label(row)}."
