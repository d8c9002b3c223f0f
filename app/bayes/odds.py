"""Odds: one relative term per hypothesis."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from fractions import Fraction
from operator import mul

from app.bayes.figures import number, percent
from app.bayes.lazy import lazy
from app.bayes.precision import WIDE, decibels_of, level, power, to_decimal, total

_PRIME = 999_999_937
_WHOLE_TERMS_BELOW = 10**12
_SHORT_TERMS_BELOW = 10**6


def residue_of(fraction: Fraction) -> int:
    return fraction.numerator * pow(fraction.denominator, _PRIME - 2, _PRIME) % _PRIME


class Residues:
    """Remainders, worked out when first asked for: only odds that look whole need them."""

    def __init__(self, compute: Callable[[], Sequence[int]]) -> None:
        self._compute = compute
        self._values: Sequence[int] = ()

    def get(self) -> Sequence[int]:
        if not self._values:
            self._values = self._compute()
        return self._values


@dataclass(frozen=True)
class Odds:
    """At least one term is above zero, except in a row that rules out every hypothesis.

    Exact fractions take minutes at a million repeats, so the terms are wide decimals. Whole terms are
    recovered from them, and checked against the true terms' remainders on division by a prime.
    """

    terms: tuple[Decimal, ...]
    # None when the terms are not exact.
    residues: Residues | None = field(default=None, compare=False)

    @classmethod
    def of(cls, terms: Sequence[Fraction | int]) -> "Odds":
        fractions = [Fraction(term) for term in terms]
        return cls(tuple(map(to_decimal, fractions)), Residues(lambda: list(map(residue_of, fractions))))

    def __mul__(self, other: "Odds") -> "Odds":
        # The solver's inner loop, where the operator is quicker than `WIDE.multiply`.
        with localcontext(WIDE):
            terms = tuple(map(mul, self.terms, other.terms))
        if not (ours := self.residues) or not (theirs := other.residues):
            return Odds(terms)
        return Odds(
            terms, Residues(lambda: [a * b % _PRIME for a, b in zip(ours.get(), theirs.get(), strict=True)])
        )

    def __pow__(self, times: int) -> "Odds":
        if times == 1:
            return self
        terms = tuple(power(term, times) for term in self.terms)
        return self._derived(terms, lambda residues: [pow(residue, times, _PRIME) for residue in residues])

    def _derived(
        self, terms: tuple[Decimal, ...], change: Callable[[Sequence[int]], Sequence[int]]
    ) -> "Odds":
        """New terms, whose residues follow from ours in the same way."""
        ours = self.residues
        return Odds(terms, Residues(lambda: change(ours.get())) if ours else None)

    @lazy
    def total(self) -> Decimal:
        return total(self.terms)

    @lazy
    def others(self) -> tuple[Decimal, ...]:
        """For each term, the sum of all the others."""
        sums = [WIDE.subtract(self.total, term) for term in self.terms]
        # The largest term may have swallowed the rest.
        top = self.ranking[0]
        sums[top] = total(self.terms[:top] + self.terms[top + 1 :])
        return tuple(sums)

    @lazy
    def shares(self) -> tuple[Decimal, ...]:
        """The probabilities, however small."""
        return tuple([WIDE.divide(term, self.total) for term in self.terms])

    @lazy
    def probabilities(self) -> tuple[float, ...]:
        return tuple(map(float, self.shares))

    @lazy
    def percents(self) -> tuple[str, ...]:
        return tuple(self.percent(index) for index in range(len(self.terms)))

    def percent(self, index: int, digits: int = 2) -> str:
        return percent(self.shares[index], digits, WIDE.divide(self.others[index], self.total))

    @lazy
    def decibels(self) -> tuple[float | None, ...]:
        """Each hypothesis against all the others; None where it is ruled out or certain."""
        pairs = zip(self.terms, self.others, strict=True)
        return tuple(decibels_of(term, rest) if term and rest else None for term, rest in pairs)

    @lazy
    def ranking(self) -> tuple[int, ...]:
        """The hypotheses' positions, likeliest first."""
        return tuple(sorted(range(len(self.terms)), key=self.terms.__getitem__, reverse=True))

    @lazy
    def leaders(self) -> tuple[int, ...]:
        top = max(self.terms)
        return tuple(index for index, term in enumerate(self.terms) if level(top, term))

    @property
    def leader(self) -> int | None:
        return self.leaders[0] if len(self.leaders) == 1 else None

    @property
    def is_even(self) -> bool:
        return len(self.leaders) == len(self.terms)

    def between(self, first: int, second: int) -> float:
        """Decibels of the first against the second; 0 if both are ruled out."""
        return decibels_of(self.terms[first], self.terms[second])

    def pair(self, first: int, second: int) -> "Odds":
        terms = self.terms[first], self.terms[second]
        return self._derived(terms, lambda residues: (residues[first], residues[second]))

    def against_rest(self, index: int) -> "Odds":
        terms = self.terms[index], self.others[index]
        return self._derived(terms, lambda residues: (residues[index], sum(residues) - residues[index]))

    @lazy
    def exact(self) -> tuple[int, ...] | None:
        """Lowest whole terms, if there are any below 10¹²."""
        if not self.residues or not (whole := _whole_terms(self.terms)):
            return None
        top, residues = self.ranking[0], self.residues.get()
        pairs = zip(whole, residues, strict=True)
        agree = all((term * residues[top] - residue * whole[top]) % _PRIME == 0 for term, residue in pairs)
        return whole if agree else None

    @lazy
    def rounded_terms(self) -> tuple[str, ...]:
        """With the smallest term that is not zero as 1."""
        least = min(filter(None, self.terms), default=1)
        ratios = [WIDE.divide(term, least) for term in self.terms]
        return tuple(number(ratio, 3 if ratio < 1.1 or 100 <= ratio < 1000 else 2) for ratio in ratios)

    @lazy
    def text_terms(self) -> tuple[str, ...]:
        if self.exact and max(self.exact) < _SHORT_TERMS_BELOW:
            return tuple(f"{term:,}" for term in self.exact)
        return self.rounded_terms

    @property
    def rounded(self) -> str:
        return " : ".join(self.rounded_terms)

    @property
    def text(self) -> str:
        return " : ".join(self.text_terms)


def _whole_terms(terms: tuple[Decimal, ...]) -> tuple[int, ...] | None:
    top = max(terms)
    if not top:
        return None
    ratios = [WIDE.divide(term, top) for term in terms]
    scale = 1
    for ratio in filter(None, ratios):
        scale = math.lcm(scale, _denominator(ratio))
        if scale >= _WHOLE_TERMS_BELOW:
            return None
    return tuple(round(WIDE.multiply(ratio, scale)) for ratio in ratios)


def _denominator(ratio: Decimal) -> int:
    """Of the simplest fraction that matches to 45 places, by continued fractions; or one too large."""
    if ratio.adjusted() < -12:
        return _WHOLE_TERMS_BELOW
    top, bottom = 10**60, int(ratio.scaleb(60, WIDE))
    previous, denominator = 0, 1
    while bottom > 10**15 * denominator and denominator < _WHOLE_TERMS_BELOW:
        previous, denominator = denominator, top // bottom * denominator + previous
        top, bottom = bottom, top % bottom
    return denominator
