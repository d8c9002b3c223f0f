"""What would change my mind: how wrong one number would have to be, and which rows the answer hangs on."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from heapq import nlargest
from itertools import groupby

from app.bayes.analysis.levers import (
    NEPERS_PER_DECIBEL,
    Lever,
    log,
    log_add,
    nepers,
    prior_levers,
    typed_levers,
)
from app.bayes.analysis.turning import Lead, Threshold, TurningPoint, WhatIf
from app.bayes.boxes import text_in
from app.bayes.changes import describe_box
from app.bayes.figures import number, quoted
from app.bayes.lazy import lazy
from app.bayes.odds import Odds
from app.bayes.precision import WIDE, total
from app.bayes.solution import Solution, Step
from app.bayes.solving.priors import is_rest
from app.bayes.solving.reader import is_same

_ROUNDING = 1e-9
_SHORTLIST, _ALIKE = 12, 3


@dataclass(frozen=True)
class Swing:
    """Where the subject's log odds end up as one number goes to each of two values."""

    lever: Lever
    # The lever's levels, and the subject's log odds at each, lowest odds first.
    levels: tuple[float, float]
    ends: tuple[float, float]

    @property
    def size(self) -> float:
        return 0.0 if self.ends[0] == self.ends[1] else self.ends[1] - self.ends[0]


class Robustness(WhatIf):
    """Measured against the threshold for acting if there is one, and otherwise against the lead."""

    def __init__(self, solution: Solution, posterior: Odds, threshold: Threshold | None) -> None:
        super().__init__(solution, posterior, threshold or Lead())
        self.threshold = threshold
        self.subject = solution.subject
        self._pools: dict[object, tuple[bool, float, float]] = {}

    @lazy
    def levers(self) -> list[Lever]:
        return list(typed_levers(self.solution))

    @lazy
    def points(self) -> list[TurningPoint]:
        """Nearest first; numbers that are equally near keep the worksheet's order."""
        return sorted(self.turning_points(self.levers), key=_nearness)

    def shortlist(self) -> list[tuple[TurningPoint, int]]:
        """The nearest points, each with how many more that are just as near were left out after it.

        Every likelihood of one hypothesis tends to be equally near, and would crowd out all the others.
        """
        if len(self.points) <= _SHORTLIST:
            return [(point, 0) for point in self.points]
        listed: list[tuple[TurningPoint, int]] = []
        for _, points in groupby(self.points, key=_nearness):
            run = list(points)
            *first, last = run if len(run) <= _ALIKE + 1 else run[:_ALIKE]
            listed += [*((point, 0) for point in first), (last, len(run) - len(first) - 1)]
            if len(listed) >= _SHORTLIST:
                break
        return listed

    @lazy
    def nearest(self) -> TurningPoint:
        return min(self.turning_points(self.levers), key=_nearness)

    def survives(self, error: int) -> bool:
        """Whether the conclusion stands when any one number is off by this factor."""
        return self.nearest.error > math.log(error) + _ROUNDING

    @lazy
    def verdict(self) -> str:
        """Whether the conclusion survives any one number being off by 3× and by 10×."""
        if self.side is None:
            where = "on the threshold" if self.threshold else "a tie"
            return f"It is {where}, so the smallest error could decide it."
        sheet = self.solution.sheet
        if self.threshold:
            holds, falls = "The decision holds", "The decision can change"
        else:
            leader = quoted(sheet.names[self.side])
            holds, falls = f"{leader} keeps the lead", f"{leader} can lose the lead"
        # A rate is not a guess at a number: it is what its hypothesis says.
        one = "one prior or likelihood" if self.has_trials else "one number"
        if self.posterior.decibels[self.subject if self.threshold else self.side] is None:
            return f"{holds} if any {one} is off by 3× or 10×, but only if a 0 or 100% is exactly right."
        if self.survives(10):
            return f"{holds} if any {one} is off by 3×, or even by 10×."
        box = describe_box(sheet, self.nearest.lever.box)
        enough = f"An error of {factor(self.nearest.error)} in {box} is enough."
        if self.survives(3):
            return f"{holds} if any {one} is off by 3×, but not by 10×. {enough}"
        return f"{falls} if {one} is off by 3×. {enough}"

    @property
    def has_trials(self) -> bool:
        return any(step.trials for step in self.solution.counted)

    def as_typed(self, lever: Lever, level: float) -> str:
        """A number at some level, in the terms it was typed in. A prior's weight also gets its share."""
        reading, figure = self.solution.readings.get(lever.box), lever.figure_at(level)
        if lever.step or not reading or reading.is_probability or not self.solution.prior:
            return figure
        others = self.solution.prior.others[lever.group[0]]
        if not others or math.isinf(level):
            return figure
        return f"{number(WIDE.multiply(others, WIDE.exp(Decimal(level))))} ({figure})"

    @lazy
    def pivotal_rows(self) -> list[tuple[Step, Odds]]:
        """The rows without which the conclusion would differ, each with the posterior that would leave."""
        rows = ((step, self.without[step.row.id]) for step in self.solution.counted)
        return [(step, odds) for step, odds in rows if self.line.side(odds) != self.side]

    @property
    def log_odds(self) -> float:
        return nepers(self.posterior.terms[self.subject], self.posterior.others[self.subject])

    @property
    def line_log_odds(self) -> float | None:
        """Where the line lies on the subject's odds. Among three or more, a tie has no one place."""
        if self.threshold:
            return self.threshold.odds.between(0, 1) * NEPERS_PER_DECIBEL
        return 0.0 if len(self.posterior.terms) == 2 else None

    def swings(self, error: int | None, most: int) -> list[Swing]:
        """The numbers that move the subject most when off by this factor, or else across their own ranges."""
        if math.isinf(self.log_odds):
            return []
        spans = self._off_by(error) if error else self._ranges()
        swings = (self._swing(lever, levels) for lever, levels in spans)
        return [
            swing for swing in nlargest(most, swings, key=lambda swing: round(swing.size, 9)) if swing.size
        ]

    def _off_by(self, error: int) -> Iterator[tuple[Lever, tuple[float, float]]]:
        for lever in self.levers:
            if math.isfinite(lever.level):
                yield lever, (lever.off_by(1 / error), lever.off_by(error))

    def _ranges(self) -> Iterator[tuple[Lever, tuple[float, float]]]:
        solution = self.solution
        for lever in [*prior_levers(solution), *(lever for lever in self.levers if lever.step)]:
            reading = solution.readings.get(lever.box)
            if reading and reading.bounds and math.isfinite(lever.level) and self._is_own(lever.box):
                low, high = reading.bounds
                if lever.step or reading.is_probability:
                    yield lever, (lever.level_of(low), lever.level_of(high))
                else:
                    yield (
                        lever,
                        (lever.level + log(low / reading.value), lever.level + log(high / reading.value)),
                    )

    def _is_own(self, box: str) -> bool:
        """A box that only follows others has their range, not one of its own."""
        text = text_in(self.solution.sheet, box) or ""
        return bool(text.strip()) and not is_same(text) and not is_rest(text)

    def _swing(self, lever: Lever, levels: tuple[float, float]) -> Swing:
        ends = [self._log_odds_after(lever, (level - lever.level) * lever.times) for level in levels]
        order = 1 if ends[0] <= ends[1] else -1
        (first, second), (low, high) = levels[::order], ends[::order]
        return Swing(lever, (first, second), (low, high))

    def _log_odds_after(self, lever: Lever, shift: float) -> float:
        if lever.group not in self._pools:
            self._pools[lever.group] = self._pool(lever)
        is_moved, moved, still = self._pools[lever.group]
        # Odds are relative, so moving the subject's group up is moving all the others down.
        alike, apart = (moved, still) if is_moved else (still, moved)
        if apart == -math.inf or math.isnan(shift):
            return -alike
        return -log_add(alike, apart + (-shift if is_moved else shift))

    def _pool(self, lever: Lever) -> tuple[bool, float, float]:
        """Whether the subject moves, and its rivals that do and don't, as log multiples of it."""
        rivals = dict(enumerate(self.posterior.terms))
        own = rivals.pop(self.subject)
        moved = total(rivals.pop(index) for index in lever.group if index != self.subject)
        return self.subject in lever.group, nepers(moved, own), nepers(total(rivals.values()), own)


def factor(error: float) -> str:
    """An error's size, from its logarithm: "1.15×", "4.2×", "1,300×"."""
    if error >= math.log(2):
        return f"{number(WIDE.exp(Decimal(error)), 2)}×"
    # Near 1, the digits that matter come after the zeros.
    digits = 1 - math.floor(math.log10(math.expm1(error) or 1))
    return f"{number(math.exp(error), min(max(digits, 3), 15))}×"


def _nearness(point: TurningPoint) -> tuple[float, bool]:
    return round(point.error, 11), point.level is None
