"""The working and its remarks as plain text, for the terminal and for Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.bayes.analysis.outlook import Outlook
from app.bayes.figures import number, percent
from app.bayes.solution import Solution
from app.bayes.working import Line, full_lines


@dataclass(frozen=True)
class TextLine:
    label: str
    # One for each hypothesis.
    cells: Sequence[str]
    sign: str = ""
    remark: str = ""
    is_odds: bool = False
    is_total: bool = False


def text_lines(solution: Solution) -> Iterator[TextLine]:
    """An unfinished worksheet's working stops short of an answer."""
    if not solution.prior:
        return
    *lines, total = [line for line in full_lines(solution, with_decibels=True) if line.counted]
    for line in lines:
        if line.row:
            yield TextLine(line.label, line.terms, "×", line.remark, is_odds=True)
        elif line.kind == "prior":
            yield TextLine(line.label, line.terms, is_odds=True)
        elif line is not lines[-1]:
            yield TextLine(line.label, line.terms, "=", is_odds=True)
    if solution.complete:
        yield from _answer(solution, total)


def _answer(solution: Solution, total: Line) -> Iterator[TextLine]:
    yield TextLine(total.label, total.terms, "=", is_odds=True, is_total=True)
    yield TextLine("Probability" + solution.sheet.among, total.percents)
    if solution.ranges:
        yield TextLine(
            "Given the ranges", [f"{percent(low)} to {percent(high)}" for low, high in solution.ranges]
        )
    yield TextLine("Decibels", total.decibels)


def estimate_sentences(solution: Solution) -> Iterator[str]:
    for found in solution.estimates:
        span = f", likely between {number(found.low, 2)} and {number(found.high, 2)}"
        yield f"“{found.estimate.name}” is about {number(found.value)}{span * (found.low < found.high)}."


def check_sentences(outlook: Outlook) -> Iterator[str]:
    for check in outlook.checks:
        yield f"“{check.name}” is not yet checked. {outlook.either_way(check)}"
