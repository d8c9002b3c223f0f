"""Turning points: the value at which one number, all else fixed, brings the answer to a line.

The line is a tie for the lead, or the threshold for acting.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain
from typing import NamedTuple, Protocol

from app.bayes.analysis.levers import Lever, Shape, cell_levers, nepers, prior_levers
from app.bayes.lazy import lazy
from app.bayes.odds import Odds
from app.bayes.precision import ONE, WIDE, ZERO, power, total
from app.bayes.solution import Solution

Terms = Sequence[Decimal]


class Line(Protocol):
    def side(self, odds: Odds) -> int | None:
        """Where these odds fall: two odds lead to the same conclusion if this is equal. None on the line."""

    def shift(self, terms: Terms, group: Sequence[int]) -> float | None:
        """The logarithm of the factor on the group's terms that reaches the line, if any does."""


class Lead:
    """The line at which the leader is tied."""

    def side(self, odds: Odds) -> int | None:
        return odds.leader

    def shift(self, terms: Terms, group: Sequence[int]) -> float | None:
        moved, still = _parted(terms, group)
        return _log_ratio(max(still.values(), default=ZERO), max(moved.values()))


@dataclass(frozen=True)
class Threshold:
    """The line above which the person would act on one hypothesis."""

    about: int
    # For the hypothesis, and against it.
    odds: Odds

    def margin(self, odds: Odds) -> float:
        """How far these odds are above the line, as the logarithm of a ratio of odds."""
        return nepers(*self._weighed(odds.terms[self.about], odds.others[self.about]))

    def side(self, odds: Odds) -> int | None:
        margin = self.margin(odds)
        return int(margin > 0) if margin else None

    def shift(self, terms: Terms, group: Sequence[int]) -> float | None:
        moved, still = map(self._surplus, _parted(terms, group))
        opposed = moved.is_signed() != still.is_signed()
        return _log_ratio(still.copy_abs(), moved.copy_abs()) if opposed else None

    def _surplus(self, terms: dict[int, Decimal]) -> Decimal:
        """What some of the terms contribute towards passing the line. Those of all add to 0 on it."""
        own = terms.pop(self.about, ZERO)
        towards, against = self._weighed(own, total(terms.values()))
        return WIDE.subtract(towards, against) if nepers(towards, against) else ZERO

    def _weighed(self, own: Decimal, others: Decimal) -> tuple[Decimal, Decimal]:
        return WIDE.multiply(own, self.odds.terms[1]), WIDE.multiply(others, self.odds.terms[0])


class TurningPoint(NamedTuple):
    lever: Lever
    # None if no value of the box reaches the line.
    level: float | None

    @property
    def value(self) -> float | None:
        return None if self.level is None else self.lever.value_at(self.level)

    @property
    def error(self) -> float:
        """The logarithm of the factor by which the number would have to be off."""
        return math.inf if self.level is None else self.lever.error_to(self.level)


class WhatIf:
    """Questions about one solution and one line."""

    def __init__(self, solution: Solution, posterior: Odds, line: Line) -> None:
        self.solution, self.posterior, self.line = solution, posterior, line
        self.side = line.side(posterior)
        # Every row has a box for each hypothesis, so few groups are distinct.
        self._shifts: dict[Sequence[int], float | None] = {}

    def turning_points(self, levers: Iterable[Lever]) -> Iterator[TurningPoint]:
        return (TurningPoint(lever, self._turning_level(lever)) for lever in levers)

    @lazy
    def without(self) -> dict[str, Odds]:
        """The posterior with each counted row left out, by row id. Dividing it out would fail on a zero."""
        later, without = Odds((ONE,) * len(self.posterior.terms)), {}
        for step in reversed(self.solution.counted):
            if step.before and step.ratio:
                without[step.row.id] = step.before * later
                later *= step.ratio
        return without

    def _turning_level(self, lever: Lever) -> float | None:
        if self.side is None:
            return lever.level
        if math.isfinite(lever.level):
            if lever.group not in self._shifts:
                self._shifts[lever.group] = self.line.shift(self.posterior.terms, lever.group)
            start, shift = lever.level, self._shifts[lever.group]
        else:
            terms = self._at_level_zero(lever)
            start, shift = 0.0, self.line.shift(terms, lever.group) if terms else None
        if shift is None or not lever.times:
            return None
        level = start + shift / lever.times
        return level if lever.allows(level) else None

    def _at_level_zero(self, lever: Lever) -> Terms | None:
        """The posterior's terms with a 0 or 100% taken back, or None if that revives nothing."""
        if lever.step is None:
            return self._with_even_prior(lever.group[0])
        without = self.without[lever.step.row.id].terms
        if lever.shape is Shape.ODDS:
            # A witness's mistakes are spread over the other hypotheses.
            terms, factor = list(without), power(Decimal(len(without) - 1), lever.times)
        elif any(without[index] for index in lever.group):
            terms, factor = list(self.posterior.terms), ONE
        else:
            return None
        for index in lever.group:
            terms[index] = WIDE.multiply(without[index], factor)
        return terms

    def _with_even_prior(self, index: int) -> Terms | None:
        prior, likelihood = self.solution.prior, self.solution.likelihood.terms
        if len(likelihood) == 2:
            return likelihood
        if not prior or not prior.others[index]:
            return None
        terms = list(self.posterior.terms)
        terms[index] = WIDE.multiply(prior.others[index], likelihood[index])
        return terms


def turning_points(solution: Solution) -> dict[str, float | None]:
    """For each prior and counted likelihood box, the nearest value at which the leader would be tied."""
    if not solution.posterior:
        return {}
    levers = chain(prior_levers(solution), *(cell_levers(solution, step) for step in solution.counted))
    points = WhatIf(solution, solution.posterior, Lead()).turning_points(levers)
    return {point.lever.box: point.value for point in points}


def _parted(terms: Terms, group: Sequence[int]) -> tuple[dict[int, Decimal], dict[int, Decimal]]:
    """The terms that a lever moves, and those that it doesn't."""
    still = dict(enumerate(terms))
    return {index: still.pop(index) for index in group}, still


def _log_ratio(top: Decimal, bottom: Decimal) -> float | None:
    return nepers(top, bottom) if top and bottom else None
