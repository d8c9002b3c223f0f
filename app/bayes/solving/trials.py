"""Hits and misses, when each hypothesis names a rate or an interval that the rate lies in."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

import numpy as np

from app.bayes.odds import Odds
from app.bayes.precision import ONE, WIDE, ZERO, power, to_decimal, total
from app.bayes.reading import Reading
from app.bayes.solution import odds_from

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(24)
# In widths of the peak. The likelihood is log-concave, so beyond the last it is nothing.
_PANELS = np.array([0.0, 1, 2, 4, 8, 16, 32, 64, 128])


def chance_of(rates: list[Reading], counts: tuple[int, int], earlier: tuple[int, int]) -> Odds:
    """Of these hits and misses, in the order they came, given the earlier ones."""
    hits, misses = counts
    points = odds_from(rates) ** hits * odds_from([rate.complement for rate in rates]) ** misses
    terms = list(points.terms)
    for index, rate in enumerate(rates):
        if interval := rate.formula.range:
            pooled = _averaged(interval.low, interval.high, earlier[0] + hits, earlier[1] + misses)
            terms[index] = WIDE.divide(pooled, _averaged(interval.low, interval.high, *earlier))
    return Odds(tuple(terms), points.residues)


@lru_cache(maxsize=2**13)
def _averaged(low: Fraction, high: Fraction, hits: int, misses: int) -> Decimal:
    """The mean of rate^hits × (1 − rate)^misses over the interval.

    The height of the peak needs wide decimals. The shape around it is tame enough for floats.
    """
    if not hits and not misses:
        return ONE
    peak = min(max(Fraction(hits, hits + misses), low), high)
    rate, rest = to_decimal(peak), to_decimal(1 - peak)
    up, down = _over(hits, rate), _over(misses, rest)
    bend = WIDE.sqrt(WIDE.add(_over(up, rate), _over(down, rest)))
    width = WIDE.divide(ONE, WIDE.add(WIDE.subtract(up, down).copy_abs(), bend))
    areas = []
    for sign, side in ((-1, peak - low), (1, high - peak)):
        reach = min(to_decimal(side), WIDE.multiply(width, int(_PANELS[-1])))
        if reach:
            gain = sign * float(_over(reach, rate)) if hits else 0
            loss = sign * float(_over(reach, rest)) if misses else 0
            mean = _mean_height(hits, gain, misses, loss, float(WIDE.divide(reach, width)))
            areas.append(WIDE.multiply(reach, Decimal(mean)))
    height = WIDE.multiply(power(rate, hits), power(rest, misses))
    return WIDE.divide(WIDE.multiply(height, total(areas)), to_decimal(high - low))


def _over(top: Decimal | int, bottom: Decimal) -> Decimal:
    return WIDE.divide(top, bottom) if top else ZERO


def _mean_height(hits: int, gain: float, misses: int, loss: float, widths: float) -> float:
    """Of (1 + gain·t)^hits × (1 − loss·t)^misses for t from 0 to 1, by Gauss–Legendre panels."""
    edges = np.append(_PANELS[: max(1, np.searchsorted(_PANELS, widths))] / max(widths, 1), 1)
    halves = np.diff(edges)[:, None] / 2
    t = edges[:-1, None] + halves * (_NODES + 1)
    with np.errstate(divide="ignore", under="ignore"):
        heights = np.exp(hits * np.log1p(gain * t) + misses * np.log1p(-loss * t))
    return float((heights * halves * _WEIGHTS).sum())
