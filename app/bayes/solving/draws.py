"""Values drawn from ranges, at Sobol' points, so that they are even and the same on every load."""

import math
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from app.bayes.parsing.formula import Formula, Named, Range

Values = NDArray[np.float64]

POINTS = 2**14
_FEWEST_POINTS = 2**8
# Steps times points: about a second of powers, the slowest step.
_BUDGET = 2**26


class Draws:
    """Each range drawn takes the next dimension, so separate ranges are independent."""

    def __init__(self, points: int = POINTS) -> None:
        self.points = points
        # For each range drawn so far, the box it was typed in.
        self.boxes: list[str] = []
        self._known: dict[Named, Values] = {}

    def of(self, formula: Formula, box: str = "") -> Values:
        stack: list[Values | np.float64] = []
        with np.errstate(all="ignore"):
            for step in formula.steps:
                if isinstance(step, float):
                    stack.append(np.float64(step))
                elif isinstance(step, Range):
                    stack.append(_spread(step, self._positions(len(self.boxes))))
                    self.boxes.append(box)
                elif isinstance(step, Named):
                    stack.append(self._named(step))
                else:
                    stack[-2:] = [step(*stack[-2:])]
        return np.asarray(stack[0]) if stack else np.full(self.points, float(formula.middle))

    def keep_only_estimates(self) -> None:
        """Five thousand boxes' draws would not fit in memory, and only estimates outlive their row."""
        self._known = {name: values for name, values in self._known.items() if name.is_estimate}

    def _named(self, name: Named) -> Values:
        if name not in self._known:
            if name.is_estimate:
                self._draw_estimates_within(name)
            self._known[name] = self.of(name.formula, name.box)
            if name.is_estimate:
                self._known = {key: values for key, values in self._known.items() if not _within(key, name)}
        return self._known[name]

    def _draw_estimates_within(self, estimate: Named) -> None:
        """Innermost first, so that fifty estimates' half-drawn factors are never held at once."""
        for source in sorted(estimate.formula.sources, key=lambda name: name.depth):
            if source.is_estimate:
                self._named(source)

    def _positions(self, dimension: int) -> Values:
        return positions(dimension)[: self.points]


class Corners(Draws):
    """Half of these draws put every range at one end or the other, to find a formula's extremes."""

    def __init__(self) -> None:
        super().__init__(2 * _FEWEST_POINTS)

    def _positions(self, dimension: int) -> Values:
        inside = positions(dimension)[:_FEWEST_POINTS]
        return np.concatenate([inside, inside.round()])

    def bounds(self, formula: Formula) -> tuple[float, float]:
        values = self.of(formula)
        # A corner may be 0/0 where every draw has a value.
        if np.isnan(values[:_FEWEST_POINTS]).any():
            return -math.inf, math.inf
        middle = float(formula.middle)
        return min(middle, float(np.nanmin(values))), max(middle, float(np.nanmax(values)))


def affordable_points(steps: int) -> int:
    """All the points, unless a worksheet near the limits would take too long with them."""
    points = POINTS
    while points > _FEWEST_POINTS and points * steps > _BUDGET:
        points //= 2
    return points


def steps_in(formulas: list[Formula]) -> int:
    sources = set().union(*(formula.sources for formula in formulas))
    return sum(len(formula.steps) for formula in formulas) + sum(name.cost for name in sources)


def percentiles(values: Values) -> tuple[float, float]:
    """The 5th and the 95th."""
    tail = len(values) // 20
    ordered = np.sort(values)
    return float(ordered[tail]), float(ordered[-1 - tail])


@lru_cache(maxsize=48)
def positions(dimension: int) -> Values:
    """One coordinate of every point, strictly between 0 and 1. Any first 2ⁿ of them are even too."""
    table = _directions()
    first, *directions = table[dimension % len(table)]
    cells = np.array([first])
    for direction in directions:
        cells = np.concatenate([cells, cells ^ direction])
    return np.asarray((cells + 0.5) / POINTS)


@cache
def _directions() -> NDArray[np.int64]:
    # Kept as a table because importing scipy.stats takes a second.
    return np.loadtxt(Path(__file__).with_name("sobol.txt"), dtype=np.int64)


def _within(factor: Named, estimate: Named) -> bool:
    return factor.box.startswith(f"{estimate.box}.")


def _spread(range_: Range, at: Values) -> Values:
    low, high = _onto(range_, range_.low), _onto(range_, range_.high)
    values = at * (high - low)
    values += low
    if range_.guess is not None:
        bend = _onto(range_, range_.guess) - (low + high) / 2
        values += bend - np.abs(at - 0.5) * (2 * bend)
    if range_.scale == "linear":
        return values
    np.exp(values, out=values)
    return values if range_.scale == "logarithmic" else values / (1 + values)


def _onto(range_: Range, value: Fraction) -> float:
    if range_.scale == "linear":
        return float(value)
    against = value.denominator - value.numerator * (range_.scale == "log-odds")
    return min(math.log(value.numerator) - math.log(against), 700)
