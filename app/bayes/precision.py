"""Sixty-digit decimals that neither overflow nor underflow, and the ways in and out of them."""

import math
from collections.abc import Iterable
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import reduce

Number = float | Decimal | Fraction

# Named in every operation, since the ambient context belongs to the thread and keeps 28 digits.
WIDE = Context(prec=60, Emin=MIN_EMIN, Emax=MAX_EMAX)
ZERO, ONE = Decimal(0), Decimal(1)
# Bounds are floats, so 10% + 90% may come to a hair over 1.
SLACK = 1e-12
# Far above the rounding that the largest worksheet gathers, and far below what anyone types.
_NOISE = Decimal("1e-45")
_NEARLY_NOTHING = Decimal("1e-20")
_TRUSTED = Context(prec=50, Emin=MIN_EMIN, Emax=MAX_EMAX)


def to_decimal(number: Number) -> Decimal:
    if isinstance(number, Decimal):
        return number
    if isinstance(number, float):
        return Decimal(str(number))
    return WIDE.divide(number.numerator, number.denominator)


def total(terms: Iterable[Decimal]) -> Decimal:
    return reduce(WIDE.add, terms, ZERO)


def power(base: Decimal, times: int) -> Decimal:
    """What happens no times has no effect, even if it is impossible."""
    return WIDE.power(base, times) if times else ONE


def level(first: Decimal, second: Decimal) -> bool:
    """Whether two results are equal but for rounding."""
    return WIDE.subtract(first, second).copy_abs() <= WIDE.multiply(first, _NOISE)


def decibels_of(top: Decimal, bottom: Decimal) -> float:
    if level(top, bottom):
        return 0.0
    if not top or not bottom:
        return math.inf if top else -math.inf
    ratio = WIDE.divide(top, bottom)
    size = ratio.adjusted()
    if size in (-1, 0):
        return 10 * math.log1p(float(WIDE.subtract(ratio, ONE))) / math.log(10)
    return 10 * (size + math.log10(float(ratio.scaleb(-size, WIDE))))


def real_power(base: Fraction, exponent: Fraction) -> Fraction:
    """A positive base to any power. A result beside 1 keeps its distance from 1, for its complement."""
    gap = to_decimal(base - 1)
    logarithm = gap if gap.copy_abs() < _NEARLY_NOTHING else _logarithm(to_decimal(base))
    growth = WIDE.multiply(logarithm, to_decimal(exponent))
    if growth.copy_abs() > 1000:
        raise OverflowError
    if growth.copy_abs() < _NEARLY_NOTHING:
        return 1 + Fraction(growth)
    return Fraction(_TRUSTED.plus(WIDE.exp(growth)))


def _logarithm(value: Decimal) -> Decimal:
    """A float's, corrected. `Decimal.ln` takes several times as long, and a worksheet may need 40,000."""
    rough = Decimal(decibels_of(value, ONE) * math.log(10) / 10)
    error = WIDE.subtract(WIDE.multiply(value, WIDE.exp(rough.copy_negate())), ONE)
    # ln(1 + e) is e(6 + e)/(6 + 4e), but for e⁴/36.
    correction = WIDE.divide(WIDE.multiply(error, WIDE.add(error, 6)), WIDE.fma(error, 4, 6))
    return WIDE.add(rough, correction)


def square_root(value: Fraction) -> Fraction:
    return Fraction(_TRUSTED.sqrt(to_decimal(value)))


def rounded(value: Fraction) -> Fraction:
    """To fifty digits. A value beside 1 keeps its distance from 1."""
    if Fraction(1, 2) < value < 2:
        gap = _TRUSTED.plus(to_decimal(value - 1))
        return 1 + Fraction(gap) if gap.adjusted() > -600 else Fraction(1)
    return Fraction(_TRUSTED.plus(to_decimal(value)))
