"""Numbers as people read them."""

import math
from bisect import bisect_right
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache, lru_cache

from app.bayes.precision import ONE, WIDE, Number, to_decimal

_SIZES = ((12, "trillion"), (9, "billion"), (6, "million"))
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LEAST_SHOWN = Decimal("1e-8")
_ALL_BUT = Decimal("1e-5")
_HUNDREDTH = Decimal("0.01")
_JEFFREYS_CUTS = (5, 10, 15, 20)
_JEFFREYS_WORDS = ("barely worth mentioning", "substantial", "strong", "very strong", "decisive")


def number(x: Number, digits: int = 3) -> str:
    """To so many significant digits: "0.096", "13.3", "1,020", "3.6 million", "1.2 × 10⁻⁹"."""
    value = _rounded(to_decimal(x), digits)
    size = value.adjusted()
    if not value.is_finite():
        return "−∞" if value < 0 else "∞"
    if -6 <= size < 6:
        return f"{value:,f}".replace("-", "−")
    for zeros, word in _SIZES:
        if zeros <= size < zeros + 3:
            return f"{number(value.scaleb(-zeros), digits)} {word}"
    return f"{number(value.scaleb(-size, WIDE), digits)} × {power_of_ten(size)}".removeprefix("1 × ")


def power_of_ten(power: int) -> str:
    return "10" + str(power).translate(_RAISED)


def percent(p: Number, digits: int = 2, complement: Number | None = None) -> str:
    """Never 0% or 100% unless it is certain. Give `complement` where `p` is too near 1 to hold it."""
    share = to_decimal(p)
    rest = to_decimal(1 - p if complement is None else complement)
    if 0 < share < _LEAST_SHOWN:
        return "<0.000001%"
    if 0 < rest < _LEAST_SHOWN:
        return ">99.999999%"
    if 0 < rest < _HUNDREDTH:
        share = WIDE.subtract(ONE, _rounded(rest, digits))
    else:
        share = _rounded(share, digits if share < 0.9 else max(digits, 2))
    return f"{share.scaleb(2, WIDE):,f}%"


def percent_at(db: float, digits: int = 2) -> str:
    """The probability that odds of so many decibels stand for."""
    # Far enough to show as beyond the last figure, and short of certain.
    odds = 10 ** (-min(abs(db), 200) / 10) if math.isfinite(db) else 0
    less, more = odds / (1 + odds), 1 / (1 + odds)
    return percent(more, digits, less) if db > 0 else percent(less, digits, more)


def decibels(db: float) -> str:
    """Signed, as evidence adds up: "+7 dB", "−3.2 dB", "0 dB"."""
    if not db:
        return "0 dB"
    size = number(abs(db), 1) if abs(db) < 0.1 or math.isinf(db) else f"{abs(db):,.1f}".removesuffix(".0")
    return f"{'+' if db > 0 else '−'}{size} dB"


@lru_cache(maxsize=4_096, typed=True)
def in_counts(p: Number) -> str:
    """As people count: "1 in 5", "96 in 1,000", "about 1 in 44"."""
    if p in (0, 1):
        return "all" if p else "none"
    share, rest = to_decimal(p), to_decimal(1 - (p if isinstance(p, Fraction) else to_decimal(p)))
    if rest < _ALL_BUT:
        return f"all but {_one_in(rest)}"
    if share < _HUNDREDTH and not _is_whole(share.scaleb(3, WIDE)):
        return _one_in(share)
    for cases in (2, 3, 4, 5, 6, 7, 8, 9, 10, 100, 1000):
        if _is_whole(count := WIDE.multiply(share, cases)) and round(count) < cases:
            return f"{round(count)} in {cases:,}"
    return _one_in(share) if share < 0.1 or _is_whole(WIDE.divide(ONE, share)) else _most_of(share, rest)


def strength(db: float) -> str:
    """Jeffreys' word for evidence of this weight, in either direction."""
    return _JEFFREYS_WORDS[bisect_right(_JEFFREYS_CUTS, round(abs(db), 9))]


def typed(x: Number, digits: int = 12) -> str:
    """Text that any number box reads back as this number, without asking what it means."""
    value = _rounded(to_decimal(x), digits)
    if not -7 <= value.adjusted() < 15:
        return f"{value:e}".replace("+", "")
    # "1.125" could be thousands.
    return f"{value:f}" + "0" * (1 <= value < 1000 and value.as_tuple().exponent == -3)


def typed_percent(p: Number, digits: int = 12) -> str:
    """`typed` for a probability. One near 100% keeps its distance from 100%."""
    rest = to_decimal(1 - p)
    if 0 < rest < _LEAST_SHOWN:
        return f"100% - {typed(rest, digits)}"
    share = WIDE.subtract(ONE, _rounded(rest, digits)) if 0 < rest < _HUNDREDTH else None
    return f"{_digits((share or _rounded(to_decimal(p), digits)).scaleb(2, WIDE))}%"


def typed_exactly(x: Fraction, *, as_percent: bool = False) -> str:
    """`typed` with nothing lost: "0.15" or "15%" if that is exact, and otherwise "1 ÷ 3"."""
    if Fraction(_rounded(to_decimal(x), 12)) != x and max(x.numerator, x.denominator) < 10**40:
        # "3/97" could be odds.
        return f"{x.numerator} ÷ {x.denominator}" if x.numerator + x.denominator == 100 else str(x)
    return typed_percent(x, 50) if as_percent else typed(x, 50)


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves people's own capitals alone."""
    return words[:1].upper() + words[1:]


def quoted(name: str) -> str:
    return f"“{name}”"


def listed(names: list[str], most: int = 3) -> str:
    """Quoted names in a sentence: “A”, “B” and 4 others."""
    parts = [quoted(name) for name in names]
    if len(parts) > most:
        parts[most - 1 :] = [f"{len(parts) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _digits(value: Decimal) -> str:
    return f"{value:f}" if value.adjusted() >= -7 else f"{value:e}"


def _one_in(share: Decimal) -> str:
    cases = WIDE.divide(ONE, share)
    if cases < 10**6 and _is_whole(cases):
        return f"1 in {round(cases):,}"
    if _is_whole(cases.scaleb(2 - cases.adjusted(), WIDE)) and cases >= 10**6:
        return f"1 in {number(cases)}"
    return f"about 1 in {number(cases, 2)}"


def _most_of(share: Decimal, rest: Decimal) -> str:
    cases = 10 ** max(2, -rest.adjusted())
    count = WIDE.multiply(share, cases)
    return f"{'' if _is_whole(count) else 'about '}{round(count):,} in {cases:,}"


def _is_whole(value: Decimal) -> bool:
    return math.isclose(value, round(value), rel_tol=1e-12)


def _rounded(value: Decimal, digits: int) -> Decimal:
    return _rounding(digits).normalize(value)


@cache
def _rounding(digits: int) -> Context:
    return Context(prec=digits, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)
