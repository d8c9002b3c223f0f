"""Spans on one logarithmic line: how far each number swings the answer, and how far an estimate spreads.

Places are percentages of the width, so the words around the bars stay ordinary text that wraps and links.
"""

import math
from dataclasses import dataclass

from app.bayes.analysis.levers import NEPERS_PER_DECIBEL, Lever, log
from app.bayes.analysis.robustness import Robustness
from app.bayes.figures import number, percent_at, power_of_ten
from app.bayes.solution import Estimated

_MOST_SWINGS = 10
_MOST_TICKS = 5
_MARGIN = 2


@dataclass(frozen=True)
class Span:
    start: float
    width: float


@dataclass(frozen=True)
class Axis:
    low: float
    high: float

    def place(self, x: float) -> float:
        """Anything beyond an end, such as infinity, is put at the edge."""
        across = _MARGIN + (100 - 2 * _MARGIN) * (x - self.low) / (self.high - self.low)
        return round(min(max(across, 0), 100), 2)

    def span(self, low: float, high: float) -> Span:
        return Span(self.place(low), round(self.place(high) - self.place(low), 2))


@dataclass(frozen=True)
class SwingBar:
    lever: Lever
    down: Span
    up: Span
    # For the low end and then the high: the number, and the answer that it gives.
    ends: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Tornado:
    bars: tuple[SwingBar, ...]
    now: float
    # None if the tie or the threshold is too far off to draw.
    line: float | None


@dataclass(frozen=True)
class Spread:
    worst: Span
    likely: Span
    middle: float
    ticks: tuple[tuple[float, str], ...]


def tornado(robustness: Robustness, error: int | None) -> Tornado | None:
    swings, now, line = robustness.swings(error, _MOST_SWINGS), robustness.log_odds, robustness.line_log_odds
    if not swings:
        return None
    ends = [now, *(end for swing in swings for end in swing.ends if math.isfinite(end))]
    reach = max(abs(end - now) for end in ends) or 1
    line = line if line is not None and abs(line - now) <= 3 * reach else None
    ends += [now - reach / 4, now + reach / 4, now if line is None else line]
    axis = Axis(min(ends), max(ends))
    bars = (
        SwingBar(
            swing.lever,
            axis.span(min(swing.ends[0], now), now),
            axis.span(now, max(swing.ends[1], now)),
            tuple(
                (robustness.as_typed(swing.lever, level), percent_at(end / NEPERS_PER_DECIBEL))
                for level, end in zip(swing.levels, swing.ends, strict=True)
            ),
        )
        for swing in swings
    )
    return Tornado(tuple(bars), axis.place(now), None if line is None else axis.place(line))


def spread(estimated: Estimated) -> Spread | None:
    """None if the estimate has no spread to draw."""
    least, low, middle, high, most = (
        log(value) / math.log(10)
        for value in (
            estimated.bounds[0],
            estimated.low,
            estimated.value,
            estimated.high,
            estimated.bounds[1],
        )
    )
    if not -math.inf < low < high:
        return None
    first = math.floor(1e-9 + (least if math.isfinite(least) else low - 1))
    last = max(first + 1, math.ceil(-1e-9 + (most if math.isfinite(most) else high + 1)))
    step = math.ceil((last - first) / (_MOST_TICKS - 1))
    powers = range(first, last + step, step)
    axis = Axis(first, powers[-1])
    ticks = tuple((axis.place(power), _tick_text(power)) for power in powers)
    return Spread(axis.span(least, most), axis.span(low, high), axis.place(middle), ticks)


def _tick_text(power: int) -> str:
    return number(10.0**power) if abs(power) <= 3 else power_of_ten(power)
