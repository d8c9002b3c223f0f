"""A number that may be rough: its middle, its bounds, and the steps that draw a value for it."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from app.bayes import limits
from app.bayes.lazy import lazy
from app.bayes.precision import real_power, rounded, square_root
from app.bayes.problems import Unreadable

Scale = Literal["log-odds", "logarithmic", "linear"]
Operation = Callable[[Any, Any], Any]

_LARGEST = 10**limits.POWER_OF_TEN
_OUT_OF_SIZE = "The limit for a number, and for each step towards it, is 1e-300 to 1e300."
# Past this a fraction is rounded, since each further step would be slower than the last.
_EXACT_BITS = 2_400
_UNBOUNDED = (-math.inf, math.inf)


@dataclass(frozen=True)
class Range:
    low: Fraction
    high: Fraction
    scale: Scale
    guess: Fraction | None = None

    @property
    def middle(self) -> Fraction:
        if self.guess is not None:
            return self.guess
        if self.scale == "linear":
            return (self.low + self.high) / 2
        if self.scale == "logarithmic":
            return square_root(self.low * self.high)
        odds = square_root(self.low * self.high / ((1 - self.low) * (1 - self.high)))
        return odds / (1 + odds)


@dataclass(frozen=True, eq=False)
class Named:
    """A box or an estimate, which takes one value on each draw however often it is used."""

    box: str
    formula: "Formula"
    # The steps it takes to draw, with those of the names that only it uses.
    cost: int

    @lazy
    def is_estimate(self) -> bool:
        return self.box.startswith("estimates.") and not self.is_factor

    @lazy
    def depth(self) -> tuple[int, str]:
        """Sorts each estimate after those it uses, and the same way on every load."""
        return sum(source.is_estimate for source in self.formula.sources), self.box

    @lazy
    def is_factor(self) -> bool:
        return ".factors." in self.box


@dataclass(frozen=True)
class Formula:
    middle: Fraction
    is_exact: bool = True
    # The least and the most its ranges allow; None without ranges.
    bounds: tuple[float, float] | None = None
    # In postfix order; empty without ranges.
    steps: tuple[float | Range | Named | Operation, ...] = ()
    # The named values it draws on, however indirectly.
    sources: frozenset[Named] = frozenset()
    # A named value appears twice, so the bounds are wider than the truth.
    is_tangled: bool = False

    @classmethod
    def of(cls, value: Fraction | int, is_exact: bool = True) -> "Formula":
        top, bottom = abs(value.numerator), value.denominator
        size = max(top, bottom).bit_length()
        if size > 990 and top and (top > bottom * _LARGEST or bottom > top * _LARGEST):
            raise Unreadable(_OUT_OF_SIZE)
        if size > _EXACT_BITS:
            return cls(rounded(Fraction(value)), False)
        return cls(value if isinstance(value, Fraction) else Fraction(value), is_exact)

    @classmethod
    def spanning(cls, range_: Range) -> "Formula":
        return cls(range_.middle, False, (float(range_.low), float(range_.high)), (range_,))

    def named(self, box: str) -> "Formula":
        if not self.bounds:
            return self
        # An estimate's factors are its own affair. Thousands of boxes may each hold its sources.
        factors = {source for source in self.sources if source.is_factor}
        name = Named(box, self, len(self.steps) + sum(factor.cost for factor in factors))
        return replace(self, steps=(name,), sources=self.sources - factors | {name})

    @property
    def extremes(self) -> tuple[float, float]:
        return self.bounds or (float(self.middle),) * 2

    @property
    def range(self) -> Range | None:
        """The range that is the whole of it."""
        return self.steps[0] if len(self.steps) == 1 and isinstance(self.steps[0], Range) else None

    def __add__(self, other: "Formula") -> "Formula":
        return self._joined(operator.add, other, Formula.of(self.middle + other.middle))

    def __sub__(self, other: "Formula") -> "Formula":
        return self._joined(operator.sub, other, Formula.of(self.middle - other.middle))

    def __mul__(self, other: "Formula") -> "Formula":
        return self._joined(operator.mul, other, Formula.of(self.middle * other.middle))

    def __truediv__(self, other: "Formula") -> "Formula":
        if not other.middle:
            raise Unreadable("This divides by zero.")
        return self._joined(operator.truediv, other, Formula.of(self.middle / other.middle))

    def __pow__(self, other: "Formula") -> "Formula":
        return self._joined(operator.pow, other, _power(self.middle, other.middle))

    def _joined(self, operation: Operation, other: "Formula", result: "Formula") -> "Formula":
        if not self.bounds and not other.bounds:
            return result if self.is_exact and other.is_exact else Formula(result.middle, False)
        return Formula(
            result.middle,
            False,
            _bounds(operation, self.extremes, other.extremes),
            (*(self.steps or [float(self.middle)]), *(other.steps or [float(other.middle)]), operation),
            self.sources | other.sources if other.sources else self.sources,
            self.is_tangled or other.is_tangled or not self.sources.isdisjoint(other.sources),
        )


NOTHING, WHOLE = Formula.of(0), Formula.of(1)


def _power(base: Fraction, exponent: Fraction) -> Formula:
    if not base and exponent <= 0:
        raise Unreadable("This divides by zero." if exponent else "0^0 has no value.")
    if base in (0, 1):
        return Formula(base)
    whole = exponent.denominator == 1
    if base < 0 and not whole:
        raise Unreadable("A negative number has no fractional power.")
    if whole and abs(exponent) * max(abs(base.numerator), base.denominator).bit_length() <= 4 * _EXACT_BITS:
        return Formula.of(base**exponent.numerator)
    try:
        size = real_power(abs(base), exponent)
    except OverflowError:
        raise Unreadable(_OUT_OF_SIZE) from None
    return Formula.of(-size if base < 0 and exponent.numerator % 2 else size, False)


def _bounds(
    operation: Operation, left: tuple[float, float], right: tuple[float, float]
) -> tuple[float, float]:
    """Each operation is at its extremes where its operands are, unless one of them crosses zero."""
    if operation is operator.truediv and right[0] <= 0 <= right[1]:
        return _UNBOUNDED
    if operation is operator.pow and left[0] < 0 and (right[0] != right[1] or right[0] % 1 or right[0] < 0):
        return _UNBOUNDED
    through_zero = (0.0,) if operation is operator.pow and left[0] < 0 < left[1] else ()
    try:
        corners = [operation(a, b) for a in (*left, *through_zero) for b in right]
    except (OverflowError, ZeroDivisionError):
        return _UNBOUNDED
    return (min(corners), max(corners)) if all(abs(corner) <= 1e300 for corner in corners) else _UNBOUNDED
