"""The numbers that the answer rests on, and how each one bears on it.

Changing one number multiplies some hypotheses' terms by a common factor and leaves the others alone. So any
"what if" is answered from the solution in hand, without solving again.
"""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from app.bayes.boxes import prior_box, value_box
from app.bayes.editing.edits import index_of
from app.bayes.figures import number, percent
from app.bayes.precision import ONE, decibels_of
from app.bayes.solution import Reading, Solution, Step
from app.bayes.solving.reader import is_same

NEPERS_PER_DECIBEL = math.log(10) / 10
# A box holds nothing beyond 1e±300.
_FARTHEST = 300 * math.log(10)
_ROUNDING = 1e-12


class Shape(Enum):
    """What a number v multiplies its hypotheses by. The logarithm of that is the number's level."""

    RATIO = "v"
    SEEN = "v, at most 1"
    ABSENT = "1 - v"
    ODDS = "v / (1 - v)"


class Lever(NamedTuple):
    box: str
    shape: Shape
    level: float
    # The hypotheses whose terms it multiplies, by position.
    group: Sequence[int]
    # None for a prior.
    step: Step | None = None

    @property
    def times(self) -> int:
        return self.step.times if self.step else 1

    def allows(self, level: float) -> bool:
        """Whether the box could be given this level."""
        most = _ROUNDING if self.shape in (Shape.SEEN, Shape.ABSENT) else _FARTHEST
        return -_FARTHEST <= level <= most

    def value_at(self, level: float) -> float:
        return self._value_and_rest(level)[0]

    def figure_at(self, level: float, digits: int = 3) -> str:
        value, rest = self._value_and_rest(level)
        return number(value, digits) if self.shape is Shape.RATIO else percent(value, digits, rest)

    def level_of(self, value: float) -> float:
        match self.shape:
            case Shape.ABSENT:
                return math.log1p(-value) if value < 1 else -math.inf
            case Shape.ODDS:
                return log(value) - log(1 - value)
        return log(value)

    def error_to(self, level: float) -> float:
        """The logarithm of the factor by which the number would be off, if that level were right."""
        return 0.0 if level == self.level else abs(self._gauge(level) - self._gauge(self.level))

    def off_by(self, factor: float) -> float:
        """The level if the number were so many times larger. A probability stops at 100%."""
        gauge = self._gauge(self.level) + math.log(factor)
        if self.shape is Shape.ABSENT:
            return -log_add(0, gauge)
        return min(gauge, 0) if self.shape is Shape.SEEN else gauge

    def _gauge(self, level: float) -> float:
        """Errors in what was absent are measured in odds: else 40% × 3 would rule a hypothesis out."""
        return log(-math.expm1(min(level, 0))) - level if self.shape is Shape.ABSENT else level

    def _value_and_rest(self, level: float) -> tuple[float, float]:
        if self.shape is Shape.RATIO:
            return math.exp(level), 0.0
        if self.shape is Shape.ODDS:
            return math.exp(-log_add(0, -level)), math.exp(-log_add(0, level))
        effect, rest = math.exp(min(level, 0)), abs(math.expm1(min(level, 0)))
        return (effect, rest) if self.shape is Shape.SEEN else (rest, effect)


def log(value: float) -> float:
    return math.log(value) if value > 0 else -math.inf


def log_add(first: float, second: float) -> float:
    """The logarithm of a sum, from the logarithms of its two parts."""
    low, high = (first, second) if first < second else (second, first)
    return high if math.isinf(high) else high + math.log1p(math.exp(low - high))


def nepers(top: Decimal, bottom: Decimal) -> float:
    """The natural logarithm of a ratio of terms, however large they are."""
    return decibels_of(top, bottom) * NEPERS_PER_DECIBEL


def prior_levers(solution: Solution) -> Iterator[Lever]:
    """Each prior as a probability, the others keeping their ratio."""
    if prior := solution.prior:
        for index, hypothesis in enumerate(solution.sheet.hypotheses):
            level = nepers(prior.terms[index], prior.others[index])
            yield Lever(prior_box(hypothesis), Shape.ODDS, level, range(index, index + 1))


def cell_levers(solution: Solution, step: Step) -> Iterator[Lever]:
    """A row's likelihoods. Boxes that say `same` move with the one they copy."""
    row, hypotheses = step.row, solution.sheet.hypotheses
    shape = Shape.RATIO if row.kind == "ratio" else Shape.ABSENT if row.outcome == "absent" else Shape.SEEN
    ends = list(range(1, len(hypotheses) + 1))
    for index in range(len(hypotheses) - 1, 0, -1):
        if is_same(row.values.get(hypotheses[index].id, "")):
            ends[index - 1] = ends[index]
    for index, reading in enumerate(step.values or ()):
        box = value_box(row, hypotheses[index])
        yield Lever(box, shape, _level(shape, reading), range(index, ends[index]), step)


def typed_levers(solution: Solution) -> Iterator[Lever]:
    """The numbers as the person gave them: a test's own figures, and only one of two priors."""
    priors = list(prior_levers(solution))
    yield from [priors[solution.subject]] if len(priors) == 2 else priors
    for step in solution.counted:
        # What a witness did not say is no simple multiple of how often they are right.
        is_short = step.row.test or (step.row.witness and step.row.outcome == "seen")
        yield from _short_form_levers(solution, step) if is_short else cell_levers(solution, step)


def _short_form_levers(solution: Solution, step: Step) -> Iterator[Lever]:
    for field, shape, group in _short_form_boxes(solution, step):
        box = f"evidence.{step.row.id}.{field}"
        yield Lever(box, shape, _level(shape, solution.readings[box]), group, step)


def _short_form_boxes(solution: Solution, step: Step) -> Iterator[tuple[str, Shape, Sequence[int]]]:
    hypotheses, test, witness = solution.sheet.hypotheses, step.row.test, step.row.witness
    if witness:
        yield "witness.right", Shape.ODDS, (index_of(hypotheses, witness.says) or 0,)
    elif test:
        target = index_of(hypotheses, test.detects) or 0
        if test.given_as == "ratios":
            yield f"test.lr_{test.result}", Shape.RATIO, (target,)
            return
        shapes = (Shape.SEEN, Shape.ABSENT) if test.result == "positive" else (Shape.ABSENT, Shape.SEEN)
        yield "test.sensitivity", shapes[0], (target,)
        yield (
            "test.specificity",
            shapes[1],
            tuple(index for index in range(len(hypotheses)) if index != target),
        )


def _level(shape: Shape, reading: Reading) -> float:
    if shape in (Shape.RATIO, Shape.SEEN):
        return log(reading.value)
    rest = reading.complement.decimal
    return nepers(rest, ONE) if shape is Shape.ABSENT else nepers(reading.decimal, rest)
