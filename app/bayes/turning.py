"""Turning points: the value at which one box, all else fixed, would change the verdict."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from app.bayes.boxes import prior_box, value_box
from app.bayes.odds import Odds
from app.bayes.precision import ONE, WIDE, ZERO, Number, to_decimal, total
from app.bayes.reader import is_same
from app.bayes.solution import Solution, Step

_SMALLEST, _LARGEST = Decimal("1e-300"), Decimal("1e300")
_HAIR = Decimal("1e-40")


class Threshold(NamedTuple):
    """A probability, strictly between 0 and 1, for the hypothesis at a position."""

    hypothesis: int
    probability: Number


def turning_points(solution: Solution, threshold: Threshold | None = None) -> dict[str, float | None]:
    """For each prior and counted likelihood box, where the leader is tied, or the threshold is met.

    A prior's is a probability, with the other priors keeping their ratio. Boxes that say `same` move
    with the box they follow.
    """
    if not solution.prior or not solution.posterior:
        return {}
    goal = _Goal(solution.posterior, threshold)
    points = dict(_of_priors(solution, solution.prior, goal))
    ratios = [Odds(step.ratio.terms) for step in solution.counted if step.ratio]
    # Products of the later rows, since dividing a row out fails at a zero.
    later = list(accumulate(reversed(ratios), mul, initial=Odds((ONE,) * len(solution.prior.terms))))[-2::-1]
    for step, after in zip(solution.counted, later, strict=True):
        if step.values and step.before:
            points |= _of_row(solution, step, (step.before * after).terms, goal)
    return points


class _Goal(NamedTuple):
    posterior: Odds
    threshold: Threshold | None

    @property
    def is_met(self) -> bool:
        return self.threshold is None and len(self.posterior.leaders) > 1

    def factor(self, moving: dict[int, Decimal]) -> Decimal | None:
        """What to multiply these terms by, in place of the posterior's own, to meet the goal."""
        terms = self.posterior.terms
        if self.threshold is None:
            fixed = next((terms[index] for index in self.posterior.ranking if index not in moving), ZERO)
            return WIDE.divide(fixed, top) if fixed and (top := max(moving.values())) else None
        about, probability = self.threshold
        odds = WIDE.divide(to_decimal(probability), to_decimal(1 - probability))
        rivals = WIDE.multiply(odds, total(term for index, term in moving.items() if index != about))
        others = total(term for index, term in enumerate(terms) if index not in moving and index != about)
        others = WIDE.multiply(odds, others)
        if about in moving:
            needed, each = others, WIDE.subtract(moving[about], rivals)
        else:
            needed, each = WIDE.subtract(terms[about], others), rivals
        return WIDE.divide(needed, each) if needed > 0 and each > 0 else None


def _of_priors(solution: Solution, prior: Odds, goal: _Goal) -> Iterator[tuple[str, float | None]]:
    likelihoods = solution.likelihood.terms
    for index, hypothesis in enumerate(solution.sheet.hypotheses):
        others, aim = prior.others[index], goal
        if not others and len(likelihoods) == 2:
            # Beside a certainty, the one other hypothesis takes whatever is given up.
            others, aim = ONE, goal._replace(posterior=solution.likelihood)
        odds = aim.factor({index: WIDE.multiply(likelihoods[index], others)})
        point = None if odds is None else WIDE.divide(odds, WIDE.add(odds, ONE))
        yield prior_box(hypothesis), prior.probabilities[index] if goal.is_met else _typeable(point)


def _of_row(
    solution: Solution, step: Step, without: Sequence[Decimal], goal: _Goal
) -> dict[str, float | None]:
    hypotheses, row = solution.sheet.hypotheses, step.row
    follows = [is_same(row.values.get(hypothesis.id, "")) for hypothesis in hypotheses] + [False]
    points: dict[str, float | None] = {}
    for index, (hypothesis, value) in enumerate(zip(hypotheses, step.values or (), strict=True)):
        moving = {other: without[other] for other in range(index, follows.index(False, index + 1))}
        point = _value_for(goal.factor(moving), step)
        points[value_box(row, hypothesis)] = value.value if goal.is_met else _typeable(point)
    return points


def _value_for(factor: Decimal | None, step: Step) -> Decimal | None:
    if factor is None or not step.times:
        return None
    value = factor if step.times == 1 else WIDE.power(factor, WIDE.divide(ONE, step.times))
    if step.row.kind == "ratio":
        return value
    if WIDE.subtract(value, ONE).copy_abs() < _HAIR:
        value = ONE
    if value > 1:
        return None
    return WIDE.subtract(ONE, value) if step.row.outcome == "absent" else value


def _typeable(point: Decimal | None) -> float | None:
    return float(point) if point is not None and (not point or _SMALLEST <= point <= _LARGEST) else None
