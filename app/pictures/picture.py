"""A drawing with the words that say the same thing."""

from dataclasses import dataclass

from app.bayes.solution import Solution, Step
from app.bayes.worksheet import Worksheet
from app.pictures.drawing import Drawing
from app.pictures.groups import Group

TITLES = {
    "counts": "In counts",
    "tree": "In counts, as a tree",
    "square": "The square",
    "ruler": "Adding up evidence",
    "bars": "Before and after",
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


def nothing_to_draw(kind: str, why: str = "There is nothing to draw until the prior is filled in.") -> Picture:
    return Picture(kind, None, (), why)


def among(sheet: Worksheet) -> str:
    """What follows a probability in a sentence."""
    return "" if sheet.exhaustive else " among these"


def row_name(solution: Solution, step: Step) -> str:
    return solution.sheet.label(step.row) + (f", {step.times:,} times" if step.times != 1 else "")


def change(was: str, now: str) -> str:
    return f"stays at {now}" if was == now else f"goes from {was} to {now}"
