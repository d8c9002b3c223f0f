"""Which hypotheses a picture draws one by one, and which it pools because there are too many."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.bayes.figures import quoted
from app.bayes.odds import Odds
from app.bayes.precision import total
from app.bayes.solution import Solution
from app.bayes.worksheet import letter

COLOURS = 8


@dataclass(frozen=True)
class Group:
    """One hypothesis, or several drawn as one."""

    members: tuple[int, ...]
    letter: str
    name: str
    colour: str

    @property
    def is_pooled(self) -> bool:
        return len(self.members) > 1

    @property
    def mention(self) -> str:
        """What a sentence calls it."""
        return f"one of the {self.name}" if self.is_pooled else quoted(self.name)

    @property
    def opener(self) -> str:
        """What a sentence about its size begins with."""
        return f"The pool of {self.name}" if self.is_pooled else quoted(self.name)


def alone(names: list[str], index: int) -> Group:
    return Group((index,), letter(index), names[index], f"h{index % COLOURS}")


def gathered(names: list[str], ranked: Sequence[int], most: int) -> tuple[Group, ...]:
    """At most `most` groups, in the worksheet's order. Those ranked last are pooled."""
    if len(names) <= most:
        return tuple(alone(names, index) for index in range(len(names)))
    rest = tuple(sorted(ranked[most - 1 :]))
    others = Group(rest, "+", f"{len(rest)} others", "others")
    return *(alone(names, index) for index in sorted(ranked[: most - 1])), others


def grouped(solution: Solution, before: Odds, after: Odds, most: int) -> tuple[Group, ...]:
    """The subject stands alone, as do those likeliest before or after."""

    def importance(index: int) -> tuple[bool, float, float]:
        was, now = before.probabilities[index], after.probabilities[index]
        return index == solution.subject, max(was, now), now

    names = solution.sheet.names
    return gathered(names, sorted(range(len(names)), key=importance, reverse=True), most)


def pooled(odds: Odds, groups: Sequence[Group]) -> Odds:
    """The same odds, with a term per group."""
    if len(groups) == len(odds.terms):
        return odds
    return Odds(tuple(total(odds.terms[index] for index in group.members) for group in groups))


def place_of_subject(solution: Solution, groups: Sequence[Group]) -> int:
    return [group.members for group in groups].index((solution.subject,))


def rival_of(odds: Odds, index: int) -> int:
    """The likeliest of the others."""
    return next(other for other in odds.ranking if other != index)
