"""What a box was understood to say."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from app.bayes.figures import in_counts, number, percent, typed_exactly, typed_percent
from app.bayes.lazy import lazy
from app.bayes.odds import residue_of
from app.bayes.parsing.formula import WHOLE, Formula
from app.bayes.precision import to_decimal


@dataclass(frozen=True)
class Reading:
    # The value, or the middle of a range. It is right to at least 19 digits even when it is not exact.
    fraction: Fraction
    is_exact: bool
    is_probability: bool
    # The least and the most that its ranges allow.
    bounds: tuple[float, float] | None = None
    # What to call `fraction` beside the bounds.
    centre: str = "middle"
    # How to draw a value for it, if it has ranges.
    rough: Formula | None = field(default=None, compare=False, repr=False)
    decimal: Decimal = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        # Not lazy, since every update needs it and a plain attribute is quicker to read.
        object.__setattr__(self, "decimal", to_decimal(self.fraction))

    @classmethod
    def of(cls, formula: Formula, is_probability: bool) -> "Reading":
        if not formula.bounds:
            return cls(formula.middle, formula.is_exact, is_probability)
        centre = "best guess" if formula.range and formula.range.guess is not None else "middle"
        return cls(formula.middle, False, is_probability, formula.bounds, centre, formula)

    @property
    def formula(self) -> Formula:
        return self.rough or Formula(self.fraction, self.is_exact)

    @lazy
    def value(self) -> float:
        return float(self.fraction)

    @property
    def exact(self) -> Fraction | None:
        return self.fraction if self.is_exact else None

    @lazy
    def residue(self) -> int:
        return residue_of(self.fraction)

    @lazy
    def complement(self) -> "Reading":
        bounds = self.bounds and (1 - self.bounds[1], 1 - self.bounds[0])
        rough = self.rough and WHOLE - self.rough
        return Reading(1 - self.fraction, self.is_exact, True, bounds, self.centre, rough)

    @lazy
    def figure(self) -> str:
        """The value alone, as the working shows it: "9.6%", "3,000"."""
        return self._shown(self.fraction, 4 if self.is_exact else 3 - self.is_probability)

    @lazy
    def words(self) -> str:
        """The read-back: "20%: 1 in 5", "certain", "between 1% and 5%; middle 2.3%"."""
        if self.bounds:
            low, high = (self._shown(bound, 3) for bound in self.bounds)
            return f"between {low} and {high}" + (f"; {self.centre} {self.figure}" if self.centre else "")
        if not self.is_probability:
            return self.figure
        if self.fraction in (0, 1):
            return "certain" if self.fraction else "impossible"
        return f"{self.figure}: {in_counts(self.fraction)}"

    @property
    def in_percent(self) -> str:
        """A probability as text for a box."""
        if not self.bounds:
            return typed_exactly(self.fraction, as_percent=True)
        low, high = map(typed_percent, self.bounds)
        return f"{typed_percent(self.fraction)} ({low} to {high})"

    def _shown(self, value: Fraction | float, digits: int) -> str:
        if self.is_probability:
            return percent(value, digits)
        # What was typed in full, such as 1,250.5, is shown in full.
        return number(value, 8 if value < 10**6 and (value * 100) % 1 == 0 else digits)
