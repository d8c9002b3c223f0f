"""A factor asked for in three boxes: ridiculously low, ridiculously high, and a pick in between.

They are a short form. The factor's `value` is what counts, and the two are kept in step.
"""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from app.bayes.notation import read
from app.bayes.problems import Choice, Problem, Unreadable
from app.bayes.worksheet import Estimate, Factor, Worksheet

_RANGE = r"(?:between |from )?\(?(?P<low>[^()]+?)\)? (?:to|and) (?P<high>[^()]+)"
_SHAPES = (re.compile(rf"(?P<pick>[^()]*[^()×x ]) *\({_RANGE}\)"), re.compile(f"(?P<pick>){_RANGE}"))


def in_step(before: Worksheet, after: Worksheet) -> Worksheet:
    """Whichever of a factor's value and its three boxes was edited rewrites the other."""
    earlier = {(item.id, factor.id): factor for item in before.estimates for factor in item.factors}

    def follow(estimate: Estimate, factor: Factor) -> Factor:
        was = earlier.get((estimate.id, factor.id), factor)
        if _parts(was) != _parts(factor):
            return factor.but(value=_joined(*_parts(factor)))
        return factor if was.value == factor.value else _parted(factor)

    return _with_factors(after, follow)


def with_parts(sheet: Worksheet, estimate_id: str) -> Worksheet:
    """Fills in the three boxes of factors that came as one value, as from a file."""
    return _with_factors(sheet, lambda item, factor: _parted(factor) if item.id == estimate_id else factor)


def part_problems(sheet: Worksheet, estimate: Estimate, factor: Factor) -> Iterator[Problem]:
    """For a factor whose value can't be read: the same trouble, at the box to mend."""
    at, values = f"estimates.{estimate.id}.factors.{factor.id}", {}
    if not (factor.low.strip() or factor.high.strip()):
        return
    for part, text in zip(("low", "high", "pick"), _parts(factor), strict=True):
        if text.strip():
            try:
                values[part] = read(text, "quantity", sheet).fraction
            except Unreadable as error:
                yield error.at(f"{at}.{part}")
        elif part != "pick":
            yield Problem(f"{at}.{part}", f"Give the {part} end too, or only a pick.", code="unfinished")
    if values.keys() >= {"low", "high"} and values["low"] > values["high"]:
        swap = Choice("Swap them", {f"{at}.low": factor.high, f"{at}.high": factor.low})
        yield Problem(f"{at}.high", "The high end is below the low end.", (swap,), code="unfinished")
    elif len(values) == 3 and not values["low"] <= values["pick"] <= values["high"]:
        yield Problem(f"{at}.pick", "Pick between the two ends, or widen them.", code="unfinished")


def _with_factors(sheet: Worksheet, change: Callable[[Estimate, Factor], Factor]) -> Worksheet:
    estimates = tuple(
        item
        if (factors := tuple(change(item, f) for f in item.factors)) == item.factors
        else item.but(factors=factors)
        for item in sheet.estimates
    )
    return sheet if estimates == sheet.estimates else sheet.but(estimates=estimates)


def _parts(factor: Factor) -> tuple[str, str, str]:
    return factor.low, factor.high, factor.pick


def _joined(low: str, high: str, pick: str) -> str:
    low, high, pick = low.strip(), high.strip(), pick.strip()
    if not (low or high):
        return pick
    # In one box, "1 to 5 million" starts at a million. In two, it starts at 1.
    if _meaning(f"{low} to {high}") != _meaning(f"({low}) to {high}"):
        low = f"({low})"
    return f"{pick} ({low} to {high})" if pick else f"{low} to {high}"


def _parted(factor: Factor) -> Factor:
    """A value that would mean something else in three boxes stays whole, in the pick."""
    if _joined(*_parts(factor)) == factor.value:
        return factor
    for shape in _SHAPES:
        found = shape.fullmatch(factor.value.strip())
        parts = found.groupdict() if found else {}
        is_readable = parts and all(_meaning(text) for text in parts.values() if text)
        if is_readable and _meaning(_joined(**parts)) == _meaning(factor.value):
            return factor.but(**parts)
    return factor.but(low="", high="", pick=factor.value)


def _meaning(text: str) -> tuple[Fraction, tuple[float, float] | None] | None:
    try:
        reading = read(text, "quantity")
    except Unreadable:
        return None
    return reading.fraction, reading.bounds
