"""The update in whole counts: a population, split by hypothesis, then narrowed by each row."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce
from itertools import pairwise, product
from operator import mul

from app.bayes.figures import quoted
from app.bayes.odds import Odds
from app.bayes.precision import WIDE, level
from app.bayes.solution import Solution, Step
from app.pictures.groups import Group, grouped, place_of_subject, pooled, rival_of
from app.pictures.picture import ends, parts, row_name

LARGEST = 10**13
_LEVELS = 3
# Rounding may move a count by this much of itself, or a minor count by this much of its level.
_OF_ITSELF, _OF_LEVEL = 0.02, 0.005


class NoCountsError(Exception):
    """Its text says why counts would be made up."""


@dataclass(frozen=True)
class Count:
    whole: int
    is_rounded: bool

    @property
    def figure(self) -> str:
        return "<1" if self.is_rounded and not self.whole else f"{self.whole:,}"

    @property
    def words(self) -> str:
        if not self.whole:
            return "fewer than 1" if self.is_rounded else "none"
        return "about " * self.is_rounded + self.figure


@dataclass(frozen=True)
class Level:
    """How many in each group show this evidence, and all the evidence above it."""

    name: str
    mention: str
    counts: tuple[Count, ...]


@dataclass(frozen=True)
class Tally:
    population: int
    groups: tuple[Group, ...]
    start: tuple[Count, ...]
    levels: tuple[Level, ...]
    # The whole population already shows the earlier rows, since counting from the prior would need too many.
    is_from_last_row: bool

    @property
    def left(self) -> tuple[Count, ...]:
        return self.levels[-1].counts if self.levels else self.start

    @property
    def matching(self) -> Count:
        return Count(sum(count.whole for count in self.left), any(count.is_rounded for count in self.left))

    @property
    def small_print(self) -> list[str]:
        """What a drawing of these counts has to own up to."""
        counts = (*self.start, *(count for level in self.levels for count in level.counts))
        given = ["Counted among those that already show every row but the last"] * self.is_from_last_row
        return given + ["Counts are rounded"] * any(count.is_rounded for count in counts)


def tally(solution: Solution, most: int) -> Tally:
    """With the smallest round population whose whole counts tell the truth."""
    _refuse_ratios(solution)
    prior, posterior = ends(solution)
    groups = grouped(solution, prior, posterior, most)
    after, subject = pooled(posterior, groups), place_of_subject(solution, groups)
    # The answer's two sides must both be counted well. Failing that, one is "fewer than 1".
    principals = ({subject, rival_of(after, subject)}, {after.ranking[0]})
    for major, given in product(principals, sorted({0, max(len(solution.counted) - 1, 0)})):
        if found := _smallest(solution, groups, major, given):
            return found
    raise NoCountsError(
        "This exact evidence is so rare that counting it would take more than ten trillion cases. "
        "The decibel ruler shows it at any size."
    )


def _refuse_ratios(solution: Solution) -> None:
    for step in solution.counted:
        if step.row.kind == "ratio":
            raise NoCountsError(
                f"{quoted(solution.sheet.label(step.row))} is given as a ratio. That says how much likelier "
                "it is under one hypothesis than another, but not how often it happens, so it has no counts."
            )


def _smallest(solution: Solution, groups: tuple[Group, ...], major: set[int], given: int) -> Tally | None:
    steps = solution.counted[given:]
    start = parts(steps[0])[0] if steps else ends(solution)[0]
    runs = _runs(steps)
    joints = [Odds(start.shares)]
    for run in runs:
        joints.append(reduce(mul, (parts(step)[1] for step in run), joints[-1]))
    joints = [pooled(joint, groups) for joint in joints]
    for population in _populations(start):
        counts = _counted(population, joints)
        if all(_is_honest(population, *pair, major) for pair in zip(joints, counts, strict=True)):
            levels = tuple(_level(solution, *pair) for pair in zip(runs, counts[1:], strict=True))
            return Tally(population, groups, counts[0], levels, given > 0)
    return None


def _runs(steps: Sequence[Step]) -> list[Sequence[Step]]:
    """A level for each of the last rows, and one for all those before them."""
    together = max(len(steps) - _LEVELS + 1, 1)
    return [steps[:together], *([step] for step in steps[together:])] if steps else []


def _level(solution: Solution, run: Sequence[Step], counts: tuple[Count, ...]) -> Level:
    if len(run) > 1:
        return Level(f"All of the first {len(run)} rows", f"all of the first {len(run)} rows", counts)
    name = row_name(solution, run[0])
    return Level(name, quoted(name), counts)


def _populations(start: Odds) -> Iterator[int]:
    """Powers of ten, times whatever the prior needs to come out whole: 300 for three doors."""
    cases = sum(start.exact or (1,))
    awkward = cases // math.gcd(cases, 10**40)
    population = awkward if awkward < 50 else 1
    while population <= LARGEST:
        if population >= 100:
            yield population
        population *= 10


def _counted(population: int, joints: list[Odds]) -> list[tuple[Count, ...]]:
    """Each count comes from the one above it, so a reader can check it."""
    wholes = _apportioned(population, joints[0].probabilities)
    levels = [_marked(population, wholes, joints[0])]
    for above, joint in pairwise(joints):
        wholes = [
            round(WIDE.multiply(whole, WIDE.divide(part, term))) if whole else 0
            for whole, part, term in zip(wholes, joint.terms, above.terms, strict=True)
        ]
        levels.append(_marked(population, wholes, joint))
    return levels


def _apportioned(population: int, shares: Sequence[float]) -> list[int]:
    """The largest count absorbs the rounding, so that they add up."""
    wholes = [round(population * share) for share in shares]
    wholes[wholes.index(max(wholes))] += population - sum(wholes)
    return wholes


def _marked(population: int, wholes: list[int], joint: Odds) -> tuple[Count, ...]:
    return tuple(
        Count(whole, not level(WIDE.multiply(term, population), Decimal(whole)))
        for whole, term in zip(wholes, joint.terms, strict=True)
    )


def _is_honest(population: int, joint: Odds, counts: tuple[Count, ...], major: set[int]) -> bool:
    slack = _OF_LEVEL * population * float(joint.total)
    for place, (term, count) in enumerate(zip(joint.terms, counts, strict=True)):
        true = population * float(term)
        if place in major and term and not count.whole:
            return False
        if abs(count.whole - true) > max(_OF_ITSELF * true, 0 if place in major else slack):
            return False
    return True
