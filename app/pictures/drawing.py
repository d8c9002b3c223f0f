"""What every picture is made of: boxes, strokes and labels on a canvas as narrow as a phone.

Larger screens scale the whole drawing, so what fits here fits everywhere. Styles are in drawing.css.
"""

from dataclasses import dataclass

from app.bayes.worksheet import Worksheet
from app.pictures.groups import Group
from app.pictures.lettering import LINE, width_of, wrap

WIDTH = 360
BADGE = 18


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    style: str


@dataclass(frozen=True, slots=True)
class Stroke:
    path: str
    style: str


@dataclass(frozen=True, slots=True)
class Label:
    x: float
    baseline: float
    text: str
    style: str


@dataclass(frozen=True)
class Drawing:
    height: float
    boxes: tuple[Box, ...]
    strokes: tuple[Stroke, ...]
    labels: tuple[Label, ...]
    width: float = WIDTH


class Canvas:
    """A drawing in the making. Pictures work down it, and `y` is how far they have got."""

    def __init__(self) -> None:
        self.y = 0.0
        self._boxes: list[Box] = []
        self._strokes: list[Stroke] = []
        self._labels: list[Label] = []

    def finished(self, sheet: Worksheet) -> Drawing:
        # A picture travels without its page, so it carries this itself.
        if not sheet.exhaustive:
            self.y += 6
            self.paragraph("Among these hypotheses only", "faint")
        return Drawing(self.y + 2, tuple(self._boxes), tuple(self._strokes), tuple(self._labels))

    def box(self, x: float, y: float, width: float, height: float, style: str) -> None:
        self._boxes.append(Box(x, y, width, height, style))

    def stroke(self, path: str, style: str) -> None:
        self._strokes.append(Stroke(path, style))

    def line(self, *points: tuple[float, float], style: str = "line") -> None:
        self.stroke("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points), style)

    def label(self, x: float, top: float, text: str, style: str = "") -> None:
        """One line of text, which takes up `LINE` below `top`."""
        self._labels.append(Label(x, top + 14, text, style))

    def paragraph(self, text: str, style: str = "", lines: int = 2) -> None:
        """Text centred across the canvas."""
        for line in wrap(text, WIDTH - 16, lines):
            self.label(WIDTH / 2, self.y, line, f"mid {style}")
            self.y += LINE

    def badge(self, middle: float, top: float, group: Group) -> None:
        """A hypothesis's letter on its colour."""
        width = badge_width(group)
        self.box(middle - width / 2, top, width, BADGE, f"badge {group.colour}")
        self.label(middle, top, group.letter, "mid reversed")

    def key(self, group: Group, figures: str = "", lines: int = 2) -> None:
        """A hypothesis's badge and name, with its figures at the right."""
        width = badge_width(group)
        self.badge(width / 2, self.y, group)
        self.entry(group.name, figures, left=width + 6, lines=lines)

    def entry(self, name: str, figures: str, left: float = 0, lines: int = 2, style: str = "") -> None:
        """A name at the left and figures at the right, or under it if they would crowd it out."""
        beside = WIDTH - left - width_of(figures) - 8
        crowded = beside < min(width_of(name), WIDTH / 3)
        top = self.y
        for line in wrap(name, WIDTH - left if crowded else beside, 1 if crowded else lines):
            self.label(left, self.y, line, style)
            self.y += LINE
        if figures:
            self.label(WIDTH, self.y if crowded else top, figures, f"end {style}")
        self.y += LINE * crowded


def badge_width(group: Group) -> float:
    return max(BADGE, width_of(group.letter) + 4)
