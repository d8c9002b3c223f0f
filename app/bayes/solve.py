"""From a worksheet to its solution."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate

from app.bayes import limits
from app.bayes.odds import Odds
from app.bayes.parsing.syntax import operators_in
from app.bayes.problems import Problem
from app.bayes.solution import Solution, Step, observed, odds_from
from app.bayes.solving.estimates import sample_estimates
from app.bayes.solving.priors import read_priors
from app.bayes.solving.reader import Reader
from app.bayes.solving.rows import ReadRow, RowReader
from app.bayes.solving.trials import chance_of
from app.bayes.solving.uncertainty import sample_answer
from app.bayes.worksheet import Worksheet

_NOTHING_LEFT = (
    "This row rules out every hypothesis that was left. Either one of the zeros is too sure, "
    "or a hypothesis is missing."
)


def solve(sheet: Worksheet) -> Solution:
    """Never raises: whatever can't be read or counted is among the solution's problems."""
    for where, texts in _number_boxes(sheet).items():
        if _has_too_many_operators(texts):
            return _refused(sheet, f"The limit is {limits.OPERATORS:,} operators in {where}.")
    reader = Reader(sheet.estimates)
    reader.read_estimates()
    priors = read_priors(sheet, reader)
    rows = list(map(RowReader(sheet, reader).read, sheet.evidence))
    if reader.ranges > limits.RANGES:
        return _refused(sheet, f"The limit is {limits.RANGES} ranges, and this has {reader.ranges:,}.")
    prior = odds_from(priors) if priors else None
    steps = tuple(update(prior, rows, reader.problems))
    return Solution(
        sheet,
        reader.readings,
        _one_to_a_box(reader.problems),
        prior,
        steps,
        partial(sample_answer, priors, steps),
        partial(sample_estimates, sheet.estimates, reader.products, reader.readings),
    )


def update(odds: Odds | None, rows: Iterable[ReadRow], problems: list[Problem]) -> Iterator[Step]:
    """Bayes' rule, a row at a time. A row that would leave nothing possible is not counted."""
    pooled = (0, 0)
    for read in rows:
        row, times, _, values, trials = read
        once, ratio = _effects(read, pooled)
        after = odds * ratio if odds and ratio else odds
        if ratio and not any((after or ratio).terms):
            problems.append(Problem(f"evidence.{row.id}", _NOTHING_LEFT))
            ratio, after = None, odds
        if ratio and trials:
            pooled = pooled[0] + trials[0] * times, pooled[1] + trials[1] * times
        yield Step(
            row, times, tuple(values) if values and not trials else None, once, ratio, odds, after, trials
        )
        odds = after


def _effects(read: ReadRow, pooled: tuple[int, int]) -> tuple[Odds | None, Odds | None]:
    """What the row would do if it happened once, and what it does."""
    row, times, is_whole, values, trials = read
    if not values or not is_whole:
        return None, None
    once = chance_of(values, trials, pooled) if trials else odds_from(observed(row, values))
    if row.outcome == "pending":
        return once, None
    if trials and times != 1:
        return once, chance_of(values, (trials[0] * times, trials[1] * times), pooled)
    return once, once**times


def _number_boxes(sheet: Worksheet) -> dict[str, list[str]]:
    grid = [hypothesis.prior for hypothesis in sheet.hypotheses]
    others = [hypothesis.rate for hypothesis in sheet.hypotheses]
    others += [factor.value for estimate in sheet.estimates for factor in estimate.factors]
    for row in sheet.evidence:
        others += row.times, row.hits, row.misses
        if test := row.test:
            others += test.sensitivity, test.specificity, test.lr_positive, test.lr_negative
        elif row.witness:
            others.append(row.witness.right)
        else:
            grid += row.values.values()
    return {"the prior and likelihood boxes": grid, "the estimates, rates, counts and short forms": others}


def _has_too_many_operators(texts: list[str]) -> bool:
    if sum(map(len, texts)) <= limits.OPERATORS:
        return False
    return any(count > limits.OPERATORS for count in accumulate(map(operators_in, texts)))


def _refused(sheet: Worksheet, message: str) -> Solution:
    steps = tuple(Step(row, 1, None, None, None, None, None) for row in sheet.evidence)
    return Solution(sheet, {}, (Problem("", message),), None, steps, lambda: None, tuple)


def _one_to_a_box(problems: list[Problem]) -> tuple[Problem, ...]:
    first: dict[str, Problem] = {}
    for problem in problems:
        first.setdefault(problem.box, problem)
    return tuple(first.values())
