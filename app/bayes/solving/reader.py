"""Reading a worksheet's boxes one by one, and keeping what came of each."""

import difflib
from collections.abc import Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from app.bayes.figures import quoted
from app.bayes.lazy import lazy
from app.bayes.parsing.formula import WHOLE, Formula, Range
from app.bayes.parsing.meaning import Kind
from app.bayes.parsing.spelling import REFERENCE, name_key
from app.bayes.parsing.understanding import understood, untangled
from app.bayes.problems import Choice, Problem, Unreadable
from app.bayes.reading import Reading
from app.bayes.solving.draws import Corners
from app.bayes.worksheet import Estimate, Factor

_SAME = frozenset(["same", "the same", "ditto"])


class Reader:
    def __init__(self, estimates: Sequence[Estimate]) -> None:
        self.readings: dict[str, Reading] = {}
        self.problems: list[Problem] = []
        self.ranges = 0
        self.corners = Corners()
        self._estimates = estimates
        # By id, for each estimate that can be worked out.
        self.products: dict[str, Formula] = {}
        self._has_read_estimates = not estimates

    def attempt(self, text: str, kind: Kind) -> Reading | Unreadable:
        return understood(text, kind, self._lookup, self.corners)

    def read(self, box: str, text: str, kind: Kind) -> Reading | None:
        result = understood(text, kind, self._lookup, self.corners)
        if isinstance(result, Unreadable):
            self.problems.append(result.at(box))
            return None
        if result.rough and kind != "rate":
            self.ranges += sum(isinstance(step, Range) for step in result.rough.steps)
            result = replace(result, rough=result.rough.named(box))
        self.readings[box] = result
        return result

    def read_row(self, boxes: Sequence[str], texts: Sequence[str], kind: Kind) -> list[Reading | None]:
        """Neighbouring boxes, where `same` takes the very value of the one before."""
        row: list[Reading | None] = []
        for box, text in zip(boxes, texts, strict=True):
            if row and not text[:1].isdigit() and is_same(text):
                row.append(self.note(box, row[-1]) if row[-1] else None)
            else:
                row.append(self.read(box, text, kind))
        return row

    def read_whole_row(self, boxes: list[str], terms: list[str], row: str) -> list[Reading] | None:
        """The terms of odds that were typed in the first box."""
        if len(terms) != len(boxes):
            message = f"This has {len(terms)} terms for {len(boxes)} hypotheses. Give one for each."
            self.refuse(row, message, code="unfinished" if len(terms) < len(boxes) else "")
            return None
        # Bracketed, since a term such as 30/70 can't be odds itself.
        inner = [f"({term})" if "/" in term else term for term in terms]
        for at, term in enumerate(inner):
            if isinstance(error := self.attempt(term, "quantity"), Unreadable):
                whole = [
                    (label, ":".join([*terms[:at], new, *terms[at + 1 :]])) for label, new in error.choices
                ]
                self.problems.append(Unreadable(error.message, whole, error.code).at(boxes[0]))
                return None
        return all_read(self.read_row(boxes, inner, "quantity"))

    def note(self, box: str, reading: Reading) -> Reading:
        self.readings[box] = reading
        return reading

    def refuse(self, box: str, message: str, *choices: Choice, code: str = "") -> None:
        self.problems.append(Problem(box, message, choices, code))

    def read_estimates(self) -> None:
        """Each after those it refers to."""
        if self._has_read_estimates:
            return
        self._has_read_estimates = True
        needs = {estimate.id: self._needs(estimate) for estimate in self._estimates}
        by_id = {estimate.id: estimate for estimate in self._estimates}
        for id_ in self._in_order(needs, by_id):
            self._read_estimate(by_id[id_])

    def _in_order(self, needs: dict[str, list[str]], by_id: dict[str, Estimate]) -> list[str]:
        while True:
            try:
                return list(TopologicalSorter(needs).static_order())
            except CycleError as error:
                circle = error.args[1][::-1]
            path = " → ".join(quoted(by_id[id_].name) for id_ in circle)
            self.refuse("estimates", f"These estimates refer to each other in a circle: {path}.")
            needs |= {id_: [] for id_ in circle}

    def _needs(self, estimate: Estimate) -> list[str]:
        names = (name for factor in estimate.factors for name in REFERENCE.findall(name_key(factor.value)))
        return [self._by_name[key].id for name in names if (key := name[1:-1].strip()) in self._by_name]

    def _read_estimate(self, estimate: Estimate) -> None:
        at = f"estimates.{estimate.id}"
        if self._by_name.get(name_key(estimate.name), estimate) is not estimate:
            self.refuse(f"{at}.name", f"Another estimate is called {quoted(estimate.name)}. Rename one.")
        factors = estimate.begun
        boxes = [factor_box(estimate, factor) for factor in factors]
        readings = self.read_row(boxes, [factor.value for factor in factors], "quantity")
        product: Formula | None = WHOLE if factors else None
        for box, factor, reading in zip(boxes, factors, readings, strict=True):
            product = self._times(product, reading.formula, factor, box) if product and reading else None
        if product:
            self.products[estimate.id] = product.named(at)

    def _times(self, product: Formula, value: Formula, factor: Factor, box: str) -> Formula | None:
        try:
            return untangled(product / value if factor.divide else product * value, self.corners)
        except Unreadable as error:
            self.problems.append(error.at(box))
            return None

    @lazy
    def _by_name(self) -> dict[str, Estimate]:
        return {key: estimate for estimate in reversed(self._estimates) if (key := name_key(estimate.name))}

    def _lookup(self, name: str) -> Formula:
        self.read_estimates()
        if not (estimate := self._by_name.get(name.strip())):
            # Looking for a near name is slow, and a worksheet may have thousands of wrong ones.
            close = len(self.problems) < 10 and difflib.get_close_matches(name, self._by_name, n=1)
            advice = f" Did you mean [{self._by_name[close[0]].name}]?" if close else ""
            raise Unreadable(f"There is no estimate called {quoted(name)}.{advice}")
        if estimate.id not in self.products:
            raise Unreadable(
                f"The estimate {quoted(estimate.name)} can’t be worked out: it is unfinished, has a box "
                "that can’t be read, or leads back to itself."
            )
        return self.products[estimate.id]


def all_read(readings: list[Reading | None]) -> list[Reading] | None:
    read = [reading for reading in readings if reading is not None]
    return read if len(read) == len(readings) else None


def factor_box(estimate: Estimate, factor: Factor) -> str:
    return f"estimates.{estimate.id}.factors.{factor.id}.value"


def is_same(text: str) -> bool:
    return name_key(text) in _SAME
