"""Sharing out the gap between two answers among its causes, so that the shares add up to it.

The gap is the change in one hypothesis's decibels against all the others. With one rival, each factor's share
is simply how much its ratio changed. With several, the rivals' changes are averaged with the weights of the
Sato-Vartia index, the weights that make the shares add up exactly whatever the order of the factors. A rival
that only one side has, or that only one side rules out, is a cause of its own.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from app.bayes.analysis.levers import NEPERS_PER_DECIBEL
from app.bayes.lazy import lazy

# A factor is the prior or a row. Both it and a hypothesis are numbered alike on the two sides.
Cause = tuple[Literal["factor", "hypothesis"], int]


@dataclass(frozen=True)
class Case:
    """One side's argument: for each factor, its term for each hypothesis in decibels, -inf for zero."""

    factors: Sequence[Mapping[int, float]]

    @lazy
    def levels(self) -> dict[int, float]:
        """The posterior term of each hypothesis that isn't ruled out."""
        totals = {key: math.fsum(factor[key] for factor in self.factors) for key in self.factors[0]}
        return {key: total for key, total in totals.items() if total > -math.inf}

    def rivals(self, focus: int) -> set[int]:
        return self.levels.keys() - {focus}

    def total(self, keys: Iterable[int]) -> float:
        return _decibel_sum([self.levels[key] for key in keys])

    def decibels(self, focus: int) -> float:
        return self.levels[focus] - self.total(self.rivals(focus)) if focus in self.levels else -math.inf

    def why_not(self, key: int) -> list[Cause]:
        """Each reason that this side gives a hypothesis no weight."""
        if key not in self.factors[0]:
            return [("hypothesis", key)]
        return [("factor", index) for index, factor in enumerate(self.factors) if factor[key] == -math.inf]


def gap_between(first: Case, second: Case, focus: int) -> float:
    before, after = first.decibels(focus), second.decibels(focus)
    return 0.0 if before == after else after - before


def shares_of_gap(first: Case, second: Case, focus: int) -> dict[Cause, float]:
    common = first.rivals(focus) & second.rivals(focus)
    if not common or focus not in first.levels or focus not in second.levels:
        return _without_common_ground(first, second, focus)
    shares: dict[Cause, float] = defaultdict(float)
    weights = _weights(first, second, common)
    for index, (before, after) in enumerate(zip(first.factors, second.factors, strict=True)):
        shares["factor", index] = math.fsum(
            weight * ((after[focus] - after[key]) - (before[focus] - before[key]))
            for key, weight in weights.items()
        )
    for side, other, sign in ((first, second, 1), (second, first, -1)):
        extra = side.rivals(focus) - common
        dilution = side.total(common | extra) - side.total(common)
        for key, part in _proportions({key: side.levels[key] for key in extra}).items():
            for cause in (causes := other.why_not(key)):
                shares[cause] += sign * dilution * part / len(causes)
    return shares


def _without_common_ground(first: Case, second: Case, focus: int) -> dict[Cause, float]:
    """One side is certain, or the two share no rival. Whatever brought that about is the whole gap."""
    if not (gap := gap_between(first, second, focus)):
        return {}
    sides = ((first, second), (second, first))
    missing = [(side, focus) for side, _ in sides if focus not in side.levels] or [
        (side, key)
        for side, other in sides
        if math.isfinite(gap) or not side.rivals(focus)
        for key in other.rivals(focus)
    ]
    causes = {cause for side, key in missing for cause in side.why_not(key)}
    return dict.fromkeys(causes, gap / len(causes))


def _weights(first: Case, second: Case, rivals: set[int]) -> dict[int, float]:
    """Each rival's weight: the logarithmic mean of its part of the rivals' total on the two sides."""
    before, after = first.total(rivals), second.total(rivals)
    return _proportions(
        {key: _logarithmic_mean(first.levels[key] - before, second.levels[key] - after) for key in rivals}
    )


def _logarithmic_mean(one: float, other: float) -> float:
    """(a - b) / (ln a - ln b), with all three in decibels."""
    distance = abs(one - other) * NEPERS_PER_DECIBEL
    return max(one, other) + (10 * math.log10(-math.expm1(-distance) / distance) if distance else 0)


def _proportions(levels: Mapping[int, float]) -> dict[int, float]:
    top = max(levels.values(), default=0)
    sizes = {key: 10 ** ((level - top) / 10) for key, level in levels.items()}
    total = math.fsum(sizes.values())
    return {key: size / total for key, size in sizes.items()}


def _decibel_sum(levels: list[float]) -> float:
    if not levels:
        return -math.inf
    top = max(levels)
    return top + 10 * math.log10(math.fsum(10 ** ((level - top) / 10) for level in levels))
