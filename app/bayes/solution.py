"""What solving a worksheet gives. Anything costly is worked out when it is first asked for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from app.bayes.figures import number
from app.bayes.lazy import lazy
from app.bayes.odds import Odds, Residues
from app.bayes.precision import WIDE
from app.bayes.problems import Choice, Problem
from app.bayes.reading import Reading
from app.bayes.worksheet import Estimate, Row, Worksheet

__all__ = [
    "Choice",
    "Estimated",
    "Odds",
    "Pending",
    "Problem",
    "Reading",
    "Solution",
    "Step",
    "Textbook",
    "Uncertainty",
]


@dataclass(frozen=True)
class Step:
    """One evidence row's part in the working. `after` is `before` if the row is not counted."""

    row: Row
    times: int
    # One per hypothesis, as typed; None for a trials row or a row that can't be read.
    values: tuple[Reading, ...] | None
    # The row's effect if it happened once; for a pending row, if it were seen. None if it can't be read.
    once: Odds | None
    # The row's whole effect, repeats included, in unscaled terms. None if it is not counted.
    ratio: Odds | None
    before: Odds | None
    after: Odds | None
    # Hits and misses, for a trials row.
    trials: tuple[int, int] | None = None

    @property
    def counted(self) -> bool:
        return self.ratio is not None

    @property
    def observed(self) -> Sequence[Reading]:
        """The values, or their complements if it was looked for and not found."""
        return observed(self.row, self.values or ())

    @lazy
    def likelihoods(self) -> tuple[float, ...] | None:
        """The probability of what was observed, once, under each hypothesis."""
        return tuple(map(float, self.once.terms)) if self.once and self.row.kind != "ratio" else None


@dataclass(frozen=True)
class Pending:
    """A probability row not yet checked. An outcome that can't happen has no odds."""

    row: Row
    probability: float
    if_seen: Odds | None
    if_absent: Odds | None


@dataclass(frozen=True)
class Estimated:
    estimate: Estimate
    # From the middles.
    value: float
    # The 5th and 95th percentiles.
    low: float
    high: float
    # The worst case: every factor at its extreme.
    bounds: tuple[float, float]
    # Each factor's share of the spread, by its id. They add to 1, or are all 0 without ranges.
    shares: Mapping[str, float]


@dataclass(frozen=True)
class Uncertainty:
    """What the ranges do to the answer."""

    # Each hypothesis's odds against the others at the 5th and 95th percentiles, in decibels.
    decibels: tuple[tuple[float, float], ...]
    # The same as probabilities.
    ranges: tuple[tuple[float, float], ...]
    # The posterior with prior × likelihood averaged over the ranges.
    averaged: Odds
    # The box whose range moves a hypothesis's odds the most, given the hypothesis's position.
    widest_box: Callable[[int], str]


@dataclass(frozen=True)
class Textbook:
    """The probability form of the rule, ready to show: each column has a figure per hypothesis."""

    prior: tuple[str, ...]
    likelihood: tuple[str, ...]
    joint: tuple[str, ...]
    total: str
    posterior: tuple[str, ...]
    # Ratio rows leave the likelihoods, the joints and their total right only up to a common factor.
    relative: bool


@dataclass(frozen=True)
class Solution:
    sheet: Worksheet
    readings: Mapping[str, Reading]
    problems: tuple[Problem, ...]
    prior: Odds | None
    steps: tuple[Step, ...]
    sample_answer: Callable[[], Uncertainty | None]
    sample_estimates: Callable[[], tuple[Estimated, ...]]

    def problem_at(self, box: str) -> Problem | None:
        return self._problems_by_box.get(box)

    @lazy
    def _problems_by_box(self) -> dict[str, Problem]:
        return {problem.box: problem for problem in reversed(self.problems)}

    @property
    def complete(self) -> bool:
        return not self.problems

    @lazy
    def counted(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.counted)

    @property
    def posterior(self) -> Odds | None:
        """From the rows that could be counted."""
        return self.steps[-1].after if self.steps else self.prior

    @lazy
    def likelihood(self) -> Odds:
        """The effect of all the counted rows together."""
        size = len(self.sheet.hypotheses)
        product = Odds.of([1] * size)
        for step in self.steps:
            product = product * step.ratio if step.ratio else product
        return product

    @lazy
    def subject(self) -> int:
        """The hypothesis the answer speaks of: the one to act on, the first of two, or the likeliest."""
        ids = [hypothesis.id for hypothesis in self.sheet.hypotheses]
        if self.sheet.decision.about in ids:
            return ids.index(self.sheet.decision.about)
        return self.posterior.leaders[0] if self.posterior and len(ids) > 2 else 0

    @lazy
    def uncertainty(self) -> Uncertainty | None:
        """None unless a range bears on the answer."""
        return self.sample_answer()

    @property
    def ranges(self) -> tuple[tuple[float, float], ...] | None:
        return self.uncertainty.ranges if self.uncertainty else None

    @lazy
    def estimates(self) -> tuple[Estimated, ...]:
        """Those that can be worked out, in the worksheet's order."""
        return self.sample_estimates()

    @lazy
    def pending(self) -> tuple[Pending, ...]:
        return tuple(
            _pending(step.row, step.values, step.times, self.posterior)
            for step in self.steps
            if self.posterior
            and step.values
            and (step.row.kind, step.row.outcome) == ("probability", "pending")
        )

    @lazy
    def textbook(self) -> Textbook | None:
        if not self.prior or not self.posterior:
            return None
        joint = Odds(self.prior.shares) * self.likelihood
        return Textbook(
            prior=_figures(self.prior.shares),
            likelihood=_figures(self.likelihood.terms),
            joint=_figures(joint.terms),
            total=number(joint.total, 4),
            posterior=_figures(self.posterior.shares),
            relative=any(step.row.kind == "ratio" for step in self.counted),
        )


def observed(row: Row, values: Sequence[Reading]) -> Sequence[Reading]:
    return [value.complement for value in values] if row.outcome == "absent" else values


def odds_from(readings: Sequence[Reading]) -> Odds:
    exact = [reading.decimal for reading in readings if reading.is_exact]
    if len(exact) < len(readings):
        return Odds(tuple([reading.decimal for reading in readings]))
    return Odds(tuple(exact), Residues(lambda: [reading.residue for reading in readings]))


def _pending(row: Row, values: tuple[Reading, ...], times: int, now: Odds) -> Pending:
    seen = now * odds_from(values) ** times
    absent = now * odds_from([value.complement for value in values]) ** times
    probability = float(WIDE.divide(seen.total, now.total))
    return Pending(row, probability, seen if seen.total else None, absent if absent.total else None)


def _figures(values: tuple[Decimal, ...]) -> tuple[str, ...]:
    # Rounding must not turn nearly certain into certain.
    return tuple(">0.9999" if 0.9999 < value < 1 else number(value, 4) for value in values)
