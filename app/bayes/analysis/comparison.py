"""Two worksheets side by side, and how much of the gap between their answers each difference explains."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.bayes.analysis.gap import Case, Cause, gap_between, shares_of_gap
from app.bayes.analysis.pairing import Known, Pair, paired
from app.bayes.boxes import prior_box
from app.bayes.figures import number, percent
from app.bayes.lazy import lazy
from app.bayes.odds import Odds
from app.bayes.precision import decibels_of
from app.bayes.reading import Reading
from app.bayes.solution import Solution, Step
from app.bayes.working import Line, brief_lines, leading_columns

# Decibels are rounded to this many places, so that 1 : 2 and 2 : 4 differ by nothing.
_PLACES = 9
_LEADING = 8


class Term(NamedTuple):
    figure: str
    # The ends of its range, if it has one.
    span: str = ""


@dataclass(frozen=True)
class Version:
    """What one worksheet says of the prior, a row or a hypothesis."""

    label: str
    # By the hypothesis's position in the comparison.
    terms: dict[int, Term]
    remark: str = ""
    note: str = ""
    # How a row counts: whether at all, its repeats, and its hits and misses.
    counting: tuple[object, ...] = ()


@dataclass(frozen=True)
class Difference:
    kind: Literal["prior", "row", "hypothesis"]
    # None where a worksheet lacks it.
    first: Version | None
    second: Version | None
    # Its share of the gap.
    decibels: float

    @property
    def label(self) -> str:
        return next(version.label for version in (self.second, self.first) if version)

    @property
    def agreed(self) -> bool:
        """A hypothesis that only one worksheet has is a difference of its own, and is not counted again."""
        first, second = self.first, self.second
        if self.decibels or not first or not second:
            return False
        return (first.label, first.counting, first.note) == (
            second.label,
            second.counting,
            second.note,
        ) and all(second.terms.get(place, term) == term for place, term in first.terms.items())


@dataclass(frozen=True)
class Side:
    solution: Solution
    # For each hypothesis and each row of the comparison, its position in this worksheet.
    columns: Sequence[int | None]
    rows: Sequence[int | None]

    @lazy
    def places(self) -> dict[int, int]:
        return {place: column for place, column in enumerate(self.columns) if column is not None}

    @lazy
    def names(self) -> dict[int, str]:
        names = self.solution.sheet.names
        return {place: names[column] for place, column in self.places.items()}

    @lazy
    def case(self) -> Case:
        ratios = [None if index is None else self.solution.steps[index].ratio for index in self.rows]
        return Case([self._levels(odds) for odds in (self.solution.prior, *ratios)])

    @lazy
    def factors(self) -> list[Version | None]:
        prior, *lines = brief_lines(self.solution, range(len(self.places)))
        rows = list(map(self._row, self.solution.steps, lines))
        return [self._prior(prior), *(None if index is None else rows[index] for index in self.rows)]

    def hypothesis(self, place: int) -> Version | None:
        return Version(self.names[place], {}) if place in self.places else None

    def _levels(self, odds: Odds | None) -> dict[int, float]:
        if not odds:
            return dict.fromkeys(self.places, 0.0)
        top = max(odds.terms)
        return {place: decibels_of(odds.terms[column], top) for place, column in self.places.items()}

    def _prior(self, line: Line) -> Version:
        hypotheses = self.solution.sheet.hypotheses
        readings = [self.solution.readings.get(prior_box(hypothesis)) for hypothesis in hypotheses]
        read = [reading for reading in readings if reading]
        terms = list(map(_term, read) if all(readings) else map(Term, line.terms))
        note = "\n".join(hypothesis.note for hypothesis in hypotheses if hypothesis.note)
        return Version(line.label, self._placed(terms), note=note)

    def _row(self, step: Step, line: Line) -> Version:
        terms = list(map(Term, line.terms))
        if step.values and any(value.bounds for value in step.values):
            absent = step.row.outcome == "absent"
            terms = [_term(value.complement if absent else value) for value in step.values]
        remark = ", ".join(filter(None, [line.remark, "" if step.counted else "not counted"]))
        return Version(
            line.label, self._placed(terms), remark, step.row.note, (step.counted, step.times, step.trials)
        )

    def _placed(self, terms: Sequence[Term]) -> dict[int, Term]:
        return {place: terms[column] for place, column in self.places.items()} if terms else {}


@dataclass(frozen=True)
class Comparison:
    first: Side
    second: Side
    # The hypothesis asked about, if any.
    asked: int | None = None

    @lazy
    def names(self) -> list[str]:
        names = self.first.names | self.second.names
        return [names[place] for place in range(len(names))]

    @lazy
    def shared(self) -> list[int]:
        return [place for place in self.second.places if place in self.first.places]

    @lazy
    def focus(self) -> int | None:
        """The hypothesis whose gap is explained. None if they share none, or either has no answer."""
        before, after = self.first.solution.posterior, self.second.solution.posterior
        if not (self.shared and before and after):
            return None
        if self.asked in self.shared:
            return self.asked
        if len(self.names) == 2 or self.second.solution.sheet.decision.about:
            return (
                self.second.solution.subject
                if self.second.solution.subject in self.shared
                else self.shared[0]
            )
        return max(
            self.shared,
            key=lambda place: abs(after.shares[place] - before.shares[self.first.places[place]]),
        )

    @lazy
    def leading(self) -> list[int]:
        """The focus and each side's likeliest: the hypotheses to show where there are many."""
        places = {self.focus} if self.focus is not None else set()
        for side in (self.first, self.second):
            likeliest = set(leading_columns(side.solution, _LEADING, by_result=True))
            places |= {place for place, column in side.places.items() if column in likeliest}
        return sorted(places)

    @lazy
    def gap(self) -> float:
        """From the first to the second, in decibels of the focus against all the others."""
        if self.focus is None:
            return 0.0
        return round(gap_between(self.first.case, self.second.case, self.focus), _PLACES)

    @lazy
    def differences(self) -> list[Difference]:
        """Largest share first. The shares add up to the gap."""
        found = [difference for difference in self._everything if not difference.agreed]
        return sorted(found, key=lambda difference: -abs(difference.decibels))

    @lazy
    def agreed(self) -> list[Difference]:
        return [item for item in self._everything if item.agreed and item.kind != "hypothesis"]

    def disputed(self, difference: Difference) -> list[int]:
        """The focus, and the hypotheses whose numbers differ."""
        first, second, places = difference.first, difference.second, list(range(len(self.names)))
        if not first or not second:
            return places
        return [at for at in places if at == self.focus or first.terms.get(at) != second.terms.get(at)]

    def columns(self, difference: Difference) -> list[int]:
        """The hypotheses to show its numbers for."""
        return self.disputed(difference) if len(self.names) > _LEADING else list(range(len(self.names)))

    def reach(self, difference: Difference) -> float:
        """Its share as a part of the largest, from -1 to 1."""
        if math.isinf(difference.decibels):
            return math.copysign(1, difference.decibels)
        return difference.decibels and difference.decibels / abs(self.differences[0].decibels)

    @lazy
    def _everything(self) -> list[Difference]:
        if not self.first.solution.prior or not self.second.solution.prior:
            return []
        focus = self.focus
        shares = {} if focus is None else shares_of_gap(self.first.case, self.second.case, focus)
        return list(self._each({cause: round(share, _PLACES) for cause, share in shares.items()}))

    def _each(self, shares: dict[Cause, float]) -> Iterator[Difference]:
        for index, (first, second) in enumerate(zip(self.first.factors, self.second.factors, strict=True)):
            yield Difference("row" if index else "prior", first, second, shares.get(("factor", index), 0))
        for place in range(len(self.names)):
            first, second = self.first.hypothesis(place), self.second.hypothesis(place)
            yield Difference("hypothesis", first, second, shares.get(("hypothesis", place), 0))


def compare(
    first: Solution, second: Solution, *, asked: int | None = None, copied: bool = False
) -> Comparison:
    """`copied` says that one began as a copy of the other. So, most likely, does asking the same question."""
    related = copied or first.sheet.question == second.sheet.question != ""
    columns = paired(_hypotheses(first), _hypotheses(second), related=related)
    rows = paired(_rows(first), _rows(second), related=related)
    return Comparison(_side(first, 0, columns, rows), _side(second, 1, columns, rows), asked)


def _side(solution: Solution, which: int, columns: list[Pair], rows: list[Pair]) -> Side:
    return Side(solution, [pair[which] for pair in columns], [pair[which] for pair in rows])


def _hypotheses(solution: Solution) -> list[Known]:
    sheet = solution.sheet
    return [(hypothesis.id, name) for hypothesis, name in zip(sheet.hypotheses, sheet.names, strict=True)]


def _rows(solution: Solution) -> list[Known]:
    return [(row.id, row.name) for row in solution.sheet.evidence]


def _term(reading: Reading) -> Term:
    shown = percent if reading.is_probability else number
    return Term(reading.figure, " to ".join(shown(bound, 3) for bound in reading.bounds or ()))
