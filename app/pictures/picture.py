"""A drawing with the words that say the same thing."""

from dataclasses import dataclass

from app.bayes.figures import number
from app.bayes.odds import Odds
from app.bayes.precision import ONE, WIDE
from app.bayes.solution import Solution, Step
from app.pictures.drawing import Drawing
from app.pictures.groups import Group

TITLES = {
    "counts": "In counts",
    "tree": "Tree",
    "square": "Square",
    "ruler": "Decibels",
    "bars": "Bars",
}


@dataclass(frozen=True)
class Sentence:
    text: str
    about: Group | None = None


@dataclass(frozen=True)
class Picture:
    kind: str
    # None when there is nothing honest to draw. The words then say why.
    drawing: Drawing | None
    words: tuple[Sentence, ...]
    conclusion: str

    @property
    def title(self) -> str:
        return TITLES[self.kind]

    @property
    def text(self) -> str:
        return " ".join(filter(None, [*(sentence.text for sentence in self.words), self.conclusion]))


def nothing_to_draw(kind: str, why: str) -> Picture:
    return Picture(kind, None, (), why)


def ends(solution: Solution) -> tuple[Odds, Odds]:
    """The prior and the posterior. Only a solution that has them can be drawn."""
    assert solution.prior
    assert solution.posterior
    return solution.prior, solution.posterior


def parts(step: Step) -> tuple[Odds, Odds, Odds]:
    """The odds before a counted row, its effect, and the odds after it."""
    assert step.before
    assert step.ratio
    assert step.after
    return step.before, step.ratio, step.after


def row_name(solution: Solution, step: Step) -> str:
    name = solution.sheet.label(step.row)
    if step.trials:
        hits, misses = step.trials
        return f"{name}: {hits:,} of {hits + misses:,}" + (", in that order" if hits and misses else "")
    return name + (f", {step.times:,} times" if step.times != 1 else "")


def chances(odds: Odds) -> tuple[str, ...]:
    """Percentages, except where one is too small to show that it has moved."""
    return tuple(
        f"1 in {number(WIDE.divide(ONE, share), 2)}" if figure.startswith("<") else figure
        for figure, share in zip(odds.percents, odds.shares, strict=True)
    )


def change(was: str, now: str) -> str:
    return f"stays at {now}" if was == now else f"goes from {was} to {now}"
